import { d } from "typegpu";
import type { Config } from "../config.ts";
import type { Rows } from "../rows.ts";
import type { Tape } from "../tape.ts";
import { measureBand, toBand } from "./bands.ts";
import type { Kernel } from "./device.ts";
import type { Resident } from "./resident.ts";
import { findWinners } from "./search.ts";
import { accumulate, accumulateLayout } from "./shaders/accumulate.ts";
import { blend, blendLayout } from "./shaders/blend.ts";
import { blur, blurLayout } from "./shaders/blur.ts";
import { LINE, SQUARE, Update } from "./shaders/job.ts";

const ACCUMULATE: Kernel = { layout: accumulateLayout, make: accumulate };
const BLUR: Kernel = { layout: blurLayout, make: blur };
const BLEND: Kernel = { layout: blendLayout, make: blend };

/** The whole number that the greatest value is summed as: all that a float holds. */
const PRECISION = 0x100_0000;

/** One update: the first `count` loaded rows are summed in cells `side` nodes wide, and spread by the radius. */
export interface Move {
  readonly count: number;
  readonly radius: number;
  readonly side: number;
  readonly rate: number;
  readonly budget: number;
}

/** The sizes in bytes of the buffers that a move needs. */
export function needsOf(
  { width, height, dimensions, wrap }: Config,
  { radius, side }: Pick<Move, "radius" | "side">,
): Record<"sums" | "lines" | "across" | "down", number> {
  const [across, down] = [width, height].map((length) => measureBand(length, wrap, radius, side));
  return {
    sums: 4 * across.cells * down.cells * (2 * dimensions + 1),
    lines: 4 * width * down.cells * (dimensions + 1),
    across: 4 * width * (across.taps + 2),
    down: 4 * height * (down.taps + 2),
  };
}

/** Finds winners, accumulates, blurs and blends. The rows' values lie within `range`. */
export function moveMap(map: Resident, move: Move, range: Pick<Rows, "low" | "high">, tape?: Tape): void {
  const { station, config, shape, weights } = map;
  const { device } = station;
  const { width, height, dimensions, wrap } = config;
  const { count } = move;
  const known = tape?.play?.(count);
  const winners = known ? device.write("winners", known) : findWinners(map, count, move.budget);

  const needs = needsOf(config, move);
  const [across, down] = [width, height].map((length) => toBand(length, wrap, move.radius, move.side));
  const bindings = {
    shape,
    weights,
    winners,
    rows: device.buffer("rows", 0),
    sums: device.buffer("sums", needs.sums),
    lines: device.buffer("lines", needs.lines),
    across: device.write("across", across.table),
    down: device.write("down", down.table),
    update: device.uniform("update", Update, {
      cells: d.vec2u(across.cells, down.cells),
      taps: d.vec2u(across.taps, down.taps),
      count,
      low: range.low,
      scale: PRECISION / Math.max(range.high - range.low, 1e-30),
      rate: move.rate,
    }),
  };
  const from = (first: number) => ({ ...bindings, first: device.uniform("first", d.u32, first) });
  const sweep = (kernel: Kernel, lines: number, taps: number): void =>
    device.inTurns(lines, width * taps * (dimensions + 1), SQUARE, (first, some) =>
      device.run(kernel, dimensions, from(first), width / SQUARE, some / SQUARE),
    );

  device.commands.clearBuffer(bindings.sums, 0, needs.sums);
  device.inTurns(count, dimensions, LINE, (first, rows) =>
    device.run(ACCUMULATE, dimensions, from(first), rows / LINE),
  );
  sweep(BLUR, down.cells, across.taps);
  sweep(BLEND, height, down.taps);
  tape?.record?.(device.readLater(winners, 4 * count).then((bytes) => new Uint32Array(bytes)));
}
