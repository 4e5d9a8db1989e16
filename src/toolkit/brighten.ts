import { lerp } from "../math/scalar.ts";

/** Lifts OKLab colors' middle tones and enriches pale ones, in place, to make up for the dark between marks. */
export function brighten(colors: Float32Array, amount: number): void {
  if (amount === 0) return;
  for (let at = 0; at < colors.length; at += 3) {
    // Strong colors gain the least, since they would only clip.
    const scale = 1 + (0.5 * amount) / (1 + 14 * (Math.abs(colors[at + 1]) + Math.abs(colors[at + 2])));
    colors[at] += 0.5 * amount * colors[at] * colors[at] * (1 - colors[at]);
    colors[at + 1] *= scale;
    colors[at + 2] *= scale;
  }
}

/** Moves OKLab colors, in place, toward light and vivid ones of the same hue, which show as a lattice opens. */
export function saturate(colors: Float32Array, amount: number): void {
  if (amount === 0) return;
  for (let at = 0; at < colors.length; at += 3) {
    const scale = lerp(1, 0.2 / (Math.abs(colors[at + 1]) + Math.abs(colors[at + 2]) + 0.03), amount);
    colors[at] = lerp(colors[at], 0.6 + 0.3 * colors[at], amount);
    colors[at + 1] *= scale;
    colors[at + 2] *= scale;
  }
}
