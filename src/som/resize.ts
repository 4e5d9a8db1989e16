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
  const along = (y: number, place: number, d: number): number => {
    const x = place - shift(y);
    const left = Math.floor(x);
    const a = weights[(y * from.width + hold(left, from.width)) * dimensions + d];
    const b = weights[(y * from.width + hold(left + 1, from.width)) * dimensions + d];
    return lerp(a, b, x - left);
  };

  const resized = new Float32Array(to.width * to.height * dimensions);
  for (let y = 0, at = 0; y < to.height; y++) {
    const down = rescale(y, to.height, from.height, wrap);
    const above = Math.floor(down);
    const below = hold(above + 1, from.height);
    for (let x = 0; x < to.width; x++) {
      const across = rescale(x + shift(y), to.width, from.width, wrap);
      for (let d = 0; d < dimensions; d++) {
        resized[at++] = lerp(along(above, across, d), along(below, across, d), down - above);
      }
    }
  }
  return resized;
}
