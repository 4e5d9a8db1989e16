import type { Data } from "./options.ts";
import type { Rows } from "./rows.ts";

/** Smaller values are never refused, so a sketch may train on a flat color or on a few pixel positions. */
const LARGE = 4096;
/** Data that spans less than this share of its magnitude has under 512 float32 levels, too few to order a map. */
const LEAST_SPAN = 1 / 32_768;

/** Refuses rows that lie so far from 0, for their spread, that rounding to float32 would tangle a map of them. */
export function checkPrecision(
  data: Data,
  { count, low, high }: Rows,
  dimensions: number,
  featureWeights?: readonly number[],
): void {
  if (Math.max(-low, high) <= LARGE) return;
  // The data as given, since its float32 copy may have lost the whole spread.
  const lows = new Float64Array(dimensions).fill(Infinity);
  const highs = new Float64Array(dimensions).fill(-Infinity);
  const flat = typeof data[0] === "number";
  for (let i = 0; i < count; i++) {
    const row = (flat ? data : data[i]) as ArrayLike<number>;
    for (let d = 0, at = flat ? i * dimensions : 0; d < dimensions; d++, at++) {
      if (row[at] < lows[d]) lows[d] = row[at];
      if (row[at] > highs[d]) highs[d] = row[at];
    }
  }
  const scale = (d: number): number => Math.sqrt(featureWeights?.[d] ?? 1);
  const span = lows.reduce((widest, least, d) => Math.max(widest, (highs[d] - least) * scale(d) || 0), 0);
  const column = lows.findIndex((least, d) => {
    const magnitude = Math.max(-least, highs[d]);
    return span > 0 && magnitude > LARGE && magnitude * scale(d) * LEAST_SPAN > span;
  });
  if (column < 0) return;
  throw new RangeError(
    `Column ${column} (counting from 0) runs from ${lows[column]} to ${highs[column]}, too far from 0 for ` +
      `float32 to tell the rows apart. Subtract ${lows[column]} from it first.`,
  );
}
