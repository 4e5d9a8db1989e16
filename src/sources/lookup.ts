import type { Lab } from "../math/color.ts";
import type { Source } from "./source.ts";

/** A source's OKLab color at each of some points. */
export function colorsAt(source: Source, points: Float32Array): Float32Array {
  const colors = new Float32Array((points.length / 2) * 3);
  for (let i = 0; i < points.length / 2; i++) source.colorAt(points[2 * i], points[2 * i + 1], colors, 3 * i);
  return colors;
}

/** A source's opacity at each of some points. */
export function alphasAt(source: Source, points: Float32Array): Float32Array {
  const alphas = new Float32Array(points.length / 2);
  for (let i = 0; i < alphas.length; i++) alphas[i] = source.alphaAt(points[2 * i], points[2 * i + 1]);
  return alphas;
}

/** The opacity of a source's clearest corner: 1 for a whole picture, 0 for a cut-out. */
export function cornerAlpha(source: Source): number {
  const { left, top, width, height } = source.bounds;
  const [right, bottom] = [left + width, top + height];
  return Math.min(...alphasAt(source, Float32Array.of(left, top, right, top, left, bottom, right, bottom)));
}

const means = new WeakMap<Source, Lab>();

/** A source's mean OKLab color, from a grid of points. Clear ones do not count. */
export function meanColor(source: Source): Lab {
  const known = means.get(source);
  if (known) return [...known];
  const { left, top, width, height } = source.bounds;
  const points = new Float32Array(2 * 256).map((_, i) =>
    i % 2 ? top + (height * ((i >> 5) + 0.5)) / 16 : left + (width * (((i >> 1) & 15) + 0.5)) / 16,
  );
  const alphas = alphasAt(source, points);
  const total = alphas.reduce((sum, alpha) => sum + alpha, 1e-9);
  const mean: Lab = [0, 0, 0];
  colorsAt(source, points).forEach((channel, i) => (mean[i % 3] += (channel * alphas[(i / 3) | 0]) / total));
  means.set(source, mean);
  return [...mean];
}
