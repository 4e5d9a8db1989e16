import type { Source } from "./source.ts";

/** Points read along each side of a patch. */
const SIDE = 8;
/** Gram's polynomials: level, slope, bend and wave, orthogonal over the points read and each of deviation 1. */
const TERMS = 4;
const BASIS = Float64Array.from({ length: TERMS * SIDE }, (_, i) => {
  const t = (2 * (i % SIDE) + 1) / SIDE - 1;
  return [1, 1.74574 * t, 3.49149 * t * t - 1.14564, 7.4262 * t * t * t - 4.29327 * t][Math.floor(i / SIDE)];
});

/** GLSL for `vec4 terms(t)`, the four polynomials of a patch's form at `t` from -1 to 1, and for their slopes. */
export const PATCH_GLSL = `
vec4 terms(float t) {
  return vec4(1, 1.74574 * t, 3.49149 * t * t - 1.14564, (7.4262 * t * t - 4.29327) * t);
}

vec4 termSlopes(float t) {
  return vec4(0, 1.74574, 6.98298 * t, 22.2786 * t * t - 4.29327);
}`;

/** A square of a source, summed up. */
export interface Patch {
  /**
   * Its light and dark as a sum: `form[4 * j + i]` times the `i`th polynomial across and the `j`th down.
   * The first, its mean, is left at 0.
   */
  readonly form: Float32Array;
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
  const numbers = new Float32Array(TERMS * TERMS + 6);
  const form = numbers.subarray(6);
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
      first += lighter * BASIS[SIDE + x];
      second += lighter * BASIS[2 * SIDE + x];
      third += lighter * BASIS[3 * SIDE + x];
    }
    for (let j = 0; j < TERMS; j++) {
      const share = BASIS[j * SIDE + y] / (SIDE * SIDE);
      form[TERMS * j] += share * flat;
      form[TERMS * j + 1] += share * first;
      form[TERMS * j + 2] += share * second;
      form[TERMS * j + 3] += share * third;
    }
  }
  form[0] = 0;
  const deviation = Math.sqrt(Math.max(contrast[0], 1e-10));
  for (let i = 0; i < 3; i++) contrast[i] /= deviation;
  return { form, color, contrast, cover: total / (SIDE * SIDE) };
}
