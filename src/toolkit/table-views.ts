// How a table's map is shown, in the studio and in a plot alike. Each view is four numbers a node:
// its tile's OKLab color and its size, from 0 to 1.

import { gradient, type Lab, toLab, writeLab } from "../math/color.ts";
import { cos, sin } from "../math/portable.ts";
import { clamp } from "../math/scalar.ts";
import type { TextColumn } from "../sources/table/table.ts";

/** From low to high, rising evenly in lightness. */
export const RAMPS = {
  distance: ["#141a2e", "#25406b", "#3f7f97", "#9cc7b8", "#fbf4d9"],
  value: ["#1d1533", "#5b2a6b", "#b5426a", "#f0854f", "#fde9a4"],
} as const;

const INKS = [
  "#f2b134",
  "#3fa7c4",
  "#e5604d",
  "#7fbf7b",
  "#a58ae0",
  "#ef9bc0",
  "#4f74d9",
  "#c9c15a",
  "#b9784a",
  "#6fd6c2",
].map(toLab);
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The tile of a node that wins no row. */
const VACANT = [0.55, 0, -0.01, 0.12];

/** The color of the label with this code. */
export function labelColor(code: number): Lab {
  return (
    INKS[code] ?? [0.68 + 0.06 * (code % 3), 0.11 * cos(code * GOLDEN_ANGLE), 0.11 * sin(code * GOLDEN_ANGLE)]
  );
}

/** Each node's first three weights as red, green and blue. One dimension is gray, and two have half blue. */
export function colorTiles(weights: Float32Array, dimensions: number): Float32Array {
  const tiles = new Float32Array((4 * weights.length) / dimensions).fill(1);
  for (let node = 0; 4 * node < tiles.length; node++) {
    const level = (channel: number): number =>
      Math.round(
        255 *
          clamp(
            dimensions === 1
              ? weights[node]
              : channel < dimensions
                ? weights[node * dimensions + channel]
                : 0.5,
          ),
      );
    writeLab(level(0), level(1), level(2), tiles, 4 * node);
  }
  return tiles;
}

/** The color that `colorTiles` gives each of the first dimensions, for a key. */
export const channelColors = (dimensions: number): string[] =>
  dimensions === 1 ? ["#bbbbbb"] : ["#f0524a", "#58c765", "#4f7dff"];

/** The least and the greatest of some numbers. */
export function extent(values: Iterable<number>): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) {
    low = Math.min(low, value);
    high = Math.max(high, value);
  }
  return [low, high];
}

const ramps = { distance: gradient(RAMPS.distance), value: gradient(RAMPS.value) };

/** One value a node, colored along a ramp from `low` to `high`. */
export function rampTiles(
  values: ArrayLike<number>,
  ramp: keyof typeof RAMPS,
  [low, high]: readonly number[],
): Float32Array {
  const tiles = new Float32Array(4 * values.length).fill(1);
  for (let node = 0; node < values.length; node++)
    ramps[ramp]((values[node] - low) / (high - low || 1), tiles, 4 * node);
  return tiles;
}

/** Tiles whose areas are in proportion to the rows that their nodes win. */
export function hitTiles(hits: Uint32Array): Float32Array {
  const [, most] = extent(hits);
  const tiles = rampTiles(hits, "value", [-1.1 * most, most]);
  hits.forEach((hit, node) =>
    hit > 0 ? (tiles[4 * node + 3] = Math.sqrt(hit / most)) : tiles.set(VACANT, 4 * node),
  );
  return tiles;
}

/** The code of each node's label, or -1. */
export function labelCodes(nodeLabels: readonly (string | undefined)[], { values }: TextColumn): Int32Array {
  const codes = new Map(values.map((value, code) => [value, code]));
  return Int32Array.from(nodeLabels, (label) => codes.get(label ?? "") ?? -1);
}

/** Tiles in the colors of their nodes' labels. */
export function labelTiles(codes: Int32Array): Float32Array {
  const tiles = new Float32Array(4 * codes.length);
  codes.forEach((code, node) => tiles.set(code < 0 ? VACANT : [...labelColor(code), 1], 4 * node));
  return tiles;
}

const SHORT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** A number to three digits or so, for a caption. */
export function briefly(value: number): string {
  const size = Math.abs(value);
  if (size !== 0 && (size >= 1e7 || size < 1e-4)) return value.toExponential(2);
  return (size >= 1000 ? WHOLE : SHORT).format(value);
}
