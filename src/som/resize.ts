import { clamp, lerp } from "../math/scalar.ts";
import type { Config } from "./config.ts";

/** Where a place on a side of `to` nodes falls on one of `from`: ends stay ends, and a circle stays a circle. */
function rescale(at: number, to: number, from: number, wrap: boolean): number {
  if (wrap) return (at * from) / to;
  return to === 1 ? (from - 1) / 2 : (at * (from - 1)) / (to - 1);
}

/** The weights of a map of another size, interpolated bilinearly. */
export function resizeWeights(weights: Float32Array, from: Config, to: Config): Float32Array {
  const { dimensions, wrap } = from;
  const hold = (at: number, length: number): number =>
    wrap ? (at + length) % length : clamp(at, 0, length - 1);
  const shift = (y: number): number => (from.topology === "hex" ? (y % 2) / 2 : 0);
  // A cache of rows at the new width, by their index plus their hex shift. Each serves many rows of a larger map.
  const stretched = new Map<number, Float64Array>();
  const stretch = (y: number, aside: number): Float64Array => {
    const known = stretched.get(y + aside);
    if (known) return known;
    const row = new Float64Array(to.width * dimensions);
    for (let x = 0, at = 0; x < to.width; x++) {
      const across = rescale(x + aside, to.width, from.width, wrap) - shift(y);
      const left = Math.floor(across);
      const a = (y * from.width + hold(left, from.width)) * dimensions;
      const b = (y * from.width + hold(left + 1, from.width)) * dimensions;
      for (let d = 0; d < dimensions; d++) row[at++] = lerp(weights[a + d], weights[b + d], across - left);
    }
    if (stretched.size === 4) stretched.delete(stretched.keys().next().value!);
    stretched.set(y + aside, row);
    return row;
  };

  const resized = new Float32Array(to.width * to.height * dimensions);
  for (let y = 0, at = 0; y < to.height; y++) {
    const down = rescale(y, to.height, from.height, wrap);
    const above = Math.floor(down);
    const [upper, lower] = [stretch(above, shift(y)), stretch(hold(above + 1, from.height), shift(y))];
    for (let i = 0; i < upper.length; i++) resized[at++] = lerp(upper[i], lower[i], down - above);
  }
  return resized;
}
