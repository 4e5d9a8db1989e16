import { cos } from "../math/portable.ts";
import type { Source } from "./source.ts";

/** Points read along each side of a patch. */
const SIDE = 8;
/** Waves kept along each side. */
const WAVES = 4;
const COSINES = Float64Array.from({ length: WAVES * SIDE }, (_, i) =>
  cos((Math.PI * Math.floor(i / SIDE) * ((i % SIDE) + 0.5)) / SIDE),
);

/** A square of a source, summed up. */
export interface Patch {
  /**
   * Its light and dark as a sum of cosines: `waves[4 * j + i]` times cos(πiu) cos(πjv), with u and v from 0 to 1
   * across it. The first, its mean, is left at 0.
   */
  readonly waves: Float32Array;
  /** Its mean OKLab color. */
  readonly color: Float32Array;
  /** How its color differs from the mean, where it is lighter by one deviation. */
  readonly contrast: Float32Array;
  /** The share of it that is not clear. */
  readonly cover: number;
}

const colors = new Float64Array(3 * SIDE * SIDE);
const alphas = new Float64Array(SIDE * SIDE);

/** Reads the square of a source that has this top left corner and side. Clear pixels count as its mean. */
export function readPatch(source: Source, left: number, top: number, side: number): Patch {
  const numbers = new Float32Array(WAVES * WAVES + 6);
  const waves = numbers.subarray(6);
  const color = numbers.subarray(0, 3);
  const contrast = numbers.subarray(3, 6);
  let total = 1e-9;
  for (let point = 0; point < SIDE * SIDE; point++) {
    const x = left + (side * ((point % SIDE) + 0.5)) / SIDE;
    const y = top + (side * (Math.floor(point / SIDE) + 0.5)) / SIDE;
    source.colorAt(x, y, colors, 3 * point);
    total += alphas[point] = source.alphaAt(x, y);
    for (let i = 0; i < 3; i++) color[i] += alphas[point] * colors[3 * point + i];
  }
  for (let i = 0; i < 3; i++) color[i] /= total;

  for (let y = 0, point = 0; y < SIDE; y++) {
    let [flat, first, second, third] = [0, 0, 0, 0];
    for (let x = 0; x < SIDE; x++, point++) {
      const lighter = alphas[point] * (colors[3 * point] - color[0]);
      for (let i = 0; i < 3; i++) contrast[i] += (lighter * (colors[3 * point + i] - color[i])) / total;
      flat += lighter;
      first += 2 * lighter * COSINES[SIDE + x];
      second += 2 * lighter * COSINES[2 * SIDE + x];
      third += 2 * lighter * COSINES[3 * SIDE + x];
    }
    for (let j = 0; j < WAVES; j++) {
      const share = (COSINES[j * SIDE + y] * (j > 0 ? 2 : 1)) / (SIDE * SIDE);
      waves[WAVES * j] += share * flat;
      waves[WAVES * j + 1] += share * first;
      waves[WAVES * j + 2] += share * second;
      waves[WAVES * j + 3] += share * third;
    }
  }
  waves[0] = 0;
  const deviation = Math.sqrt(Math.max(contrast[0], 1e-10));
  for (let i = 0; i < 3; i++) contrast[i] /= deviation;
  return { waves, color, contrast, cover: total / (SIDE * SIDE) };
}
