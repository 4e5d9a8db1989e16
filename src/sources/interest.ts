import { exp } from "../math/portable.ts";
import { smoothstep } from "../math/scalar.ts";
import { blur } from "./blur.ts";
import { pixelSize } from "./bounds.ts";
import { alphasAt, colorsAt, meanColor } from "./lookup.ts";
import type { Source } from "./source.ts";

/** The cells along a source's long side. */
const CELLS = 72;

/** How much each of a grid of points over a source draws the eye. */
export interface Interest {
  /** x and y, point after point. */
  readonly points: Float32Array;
  readonly scores: Float32Array;
}

/** From 0 to 1: how like skin, of any shade, an OKLab color is. */
function skinOf(lightness: number, a: number, b: number): number {
  const chroma = Math.sqrt(a * a + b * b) / (lightness + 0.05);
  const hue = smoothstep(0.5, 0.9, b / (a + 1e-6)) * smoothstep(3.4, 2.4, b / (a + 1e-6)) * Number(a > 0);
  return (
    hue * smoothstep(0.03, 0.05, chroma) * smoothstep(0.17, 0.12, chroma) * smoothstep(0.25, 0.4, lightness)
  );
}

/** Scores fine detail, most where its color stands out or is that of skin, and more toward the upper middle. */
export function interestOf(source: Source): Interest {
  const { bounds } = source;
  const { width, height } = pixelSize(bounds, CELLS);
  const points = new Float32Array(2 * width * height).map((_, i) =>
    i % 2
      ? bounds.top + (bounds.height * (Math.floor((i >> 1) / width) + 0.5)) / height
      : bounds.left + (bounds.width * (((i >> 1) % width) + 0.5)) / width,
  );
  const [colors, alphas, mean] = [colorsAt(source, points), alphasAt(source, points), meanColor(source)];
  const [detail, standing] = [0, 1].map(() => new Float32Array(alphas.length));
  for (let i = 0; i < alphas.length; i++) {
    const [lightness, a, b] = [colors[3 * i], colors[3 * i + 1], colors[3 * i + 2]];
    const [before, above] = [i % width > 0 ? i - 1 : i, i >= width ? i - width : i];
    const step = Math.abs(lightness - colors[3 * before]) + Math.abs(lightness - colors[3 * above]);
    detail[i] = alphas[i] * Math.sqrt(step);
    const [tone, tint] = [Math.abs(lightness - mean[0]), Math.abs(a - mean[1]) + Math.abs(b - mean[2])];
    standing[i] = alphas[i] * (0.15 + 0.4 * tone + 2.5 * tint + 1.5 * skinOf(lightness, a, b));
  }
  const [near, around] = [blur(detail, width, 2), blur(standing, width, 2)];
  const scores = near.map((amount, i) => {
    const [x, y] = [((i % width) + 0.5) / width - 0.5, (Math.floor(i / width) + 0.5) / height - 0.4];
    return (amount + 1e-4) * (around[i] + 1e-4) * exp(-4 * (x * x + y * y));
  });
  return { points, scores };
}
