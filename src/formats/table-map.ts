import { fromBase64, toBase64 } from "@exodus/bytes/base64.js";
import * as z from "zod/mini";
import { Som } from "../som/index.ts";
import type { Column } from "../sources/table/scaling.ts";
import type { TextColumn } from "../sources/table/table.ts";

/** A map that has learned a table, with what it takes to place new rows on it. */
export interface TableMap {
  /** It learns scaled rows, and holds its nodes' labels. */
  readonly som: Som;
  readonly columns: readonly Column[];
  /** Whether the columns' names came from a header. */
  readonly named: boolean;
}

const FORMAT = "somscape-map";
const VERSION = 1;

const header = z.object({ format: z.literal(FORMAT), version: z.number() });
const body = z.object({
  columns: z.array(z.object({ name: z.string(), min: z.number(), max: z.number() })),
  named: z.boolean(),
  som: z.string(),
});

/** Gives each node the commonest label among the scaled rows that it wins. */
export function labelNodes(som: Som, rows: Float32Array, labels: TextColumn | undefined): void {
  if (labels)
    som.label(
      rows,
      Array.from(labels.codes, (code) => labels.values[code]),
    );
}

/** The radius over a run that is asked to start at `radius`, which is lowered to half the grid. */
export function radiusRange(
  { width, height }: Pick<Som, "width" | "height">,
  radius: number,
): [from: number, to: number] {
  const from = Math.min(radius, Math.max(width, height) / 2);
  return [from, Math.min(from, 0.5)];
}

/** The rate over a run that starts at `rate`. */
export const rateRange = (rate: number): [from: number, to: number] => [rate, rate / 10];

/** A map file: JSON, with the map as `Som.save` gives it in base64. */
export function encodeTableMap({ som, columns, named }: TableMap): Uint8Array<ArrayBuffer> {
  const file = { format: FORMAT, version: VERSION, named, columns, som: toBase64(som.save()) };
  return new TextEncoder().encode(`${JSON.stringify(file, null, 2)}\n`);
}

/** The map in a map file. */
export function decodeTableMap(bytes: Uint8Array): TableMap {
  const json: unknown = explain(
    "This is not a map file, or it is cut short. `somscape train TABLE -o MAP` writes one.",
    () => {
      const parsed: unknown = JSON.parse(new TextDecoder().decode(bytes));
      header.parse(parsed);
      return parsed;
    },
  );
  const { version } = header.parse(json);
  if (version !== VERSION) {
    throw new Error(
      `This map is in format ${version}, but this somscape reads format ${VERSION}. Update somscape.`,
    );
  }
  return explain("This map file is damaged. Use another copy, or train the map again.", () => {
    const { columns, named, som: saved } = body.parse(json);
    const som = Som.load(fromBase64(saved));
    if (columns.length !== som.dimensions || columns.some(({ min, max }) => min > max)) {
      throw new Error("Its columns do not fit its map.");
    }
    return { som, columns, named };
  });
}

function explain<Result>(message: string, attempt: () => Result): Result {
  try {
    return attempt();
  } catch (cause) {
    throw new Error(message, { cause });
  }
}
