import { extname } from "node:path";
import type { Slice } from "../../render/shot.ts";
import { GAMMA, MAX_COLUMNS, MAX_ROWS } from "../../render/slice.ts";

/** The flags that cut a render into the slices of a wall. */
export interface SliceOptions {
  /** As typed: `3` or `3x2`. */
  readonly slices?: string;
  readonly slice?: number;
  readonly overlap?: number;
  readonly gamma?: number;
  readonly hardEdges?: boolean;
}

export const SLICE_FLAGS = ["slices", "slice", "overlap", "gamma", "hardEdges"] as const;

/** The slice that the flags describe, if they cut the picture. */
export function readSlice(options: SliceOptions): Slice | undefined {
  const { slices, slice: number = 1, overlap = 0, gamma = GAMMA.usual, hardEdges } = options;
  if (slices === undefined) {
    if (SLICE_FLAGS.every((flag) => options[flag] === undefined)) return undefined;
    throw new Error("--slice, --overlap, --gamma and --hard-edges need --slices.");
  }
  const [, across, down = "1"] = /^\s*(\d+)\s*(?:[x×]\s*(\d+)\s*)?$/i.exec(slices) ?? [];
  const [columns, rows] = [Number(across), Number(down)];
  if (!(columns >= 1 && columns <= MAX_COLUMNS && rows >= 1 && rows <= MAX_ROWS))
    throw new Error(
      `--slices takes columns, or columns and rows such as 3x2, up to ${MAX_COLUMNS}x${MAX_ROWS}, not "${slices}".`,
    );
  if (number > columns * rows)
    throw new Error(`There is no slice ${number}: ${slices} has ${columns * rows}.`);
  return { number, columns, rows, overlap, gamma: hardEdges ? undefined : gamma };
}

/** The flags of each render that is to be made: one for each slice, with its number in the output's name. */
export function eachSlice<Options extends SliceOptions & { output: string }>(options: Options): Options[] {
  const wall = readSlice(options);
  if (!wall) return [options];
  const extension = extname(options.output);
  const stem = options.output.slice(0, -extension.length);
  const numbers = options.slice
    ? [options.slice]
    : Array.from({ length: wall.columns * wall.rows }, (_, i) => i + 1);
  return numbers.map((slice) => ({ ...options, slice, output: `${stem}-${slice}${extension}` }));
}
