import { lerp, smoothstep } from "../math/scalar.ts";
import { blur } from "./blur.ts";
import { along, center, equalize, quantile } from "./histogram.ts";
import type { Tones } from "./tones.ts";

/** Texture finer than this share of the picture's long side is too fine for a map to follow. */
const GRAIN = 1 / 220;

/** How much of the tones' deviation is fine texture: about 0.2 in a portrait, and over 0.5 in a pointillist painting. */
function busyness(values: Float32Array, smooth: Float32Array): number {
  let [sum, squares, texture] = [0, 0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    squares += values[i] * values[i];
    texture += (values[i] - smooth[i]) * (values[i] - smooth[i]);
  }
  return Math.sqrt(texture / Math.max(squares - (sum * sum) / values.length, 1e-9));
}

/**
 * Tones that show a picture's large shapes, whatever its key: a busy picture's texture is calmed, and the tones are
 * spread out around the middle of their range. `amount` runs from 0, which leaves them, to 1.
 */
export function fitTones(tones: Tones, amount: number): Tones {
  if (amount === 0) return tones;
  const { width, height, values, alphas } = tones;
  const smooth = blur(values, width, Math.max(1, Math.round(GRAIN * Math.max(width, height))));
  const calm = 0.85 * smoothstep(0.35, 0.6, busyness(values, smooth));
  const counts = new Float64Array(256);
  for (let i = 0; i < values.length; i++) {
    smooth[i] = lerp(values[i], smooth[i], calm);
    counts[(255 * smooth[i] + 0.5) | 0] += alphas[i];
  }
  const [low, high] = [quantile(counts, 0.01), quantile(counts, 0.99)];
  if (high - low < 8) return tones;
  const curve = center(equalize(counts, low, high, 3), counts, [0.32, 0.57], 2.5);
  for (let i = 0; i < values.length; i++) smooth[i] = lerp(values[i], along(curve, smooth[i]), amount);
  return { ...tones, values: smooth };
}
