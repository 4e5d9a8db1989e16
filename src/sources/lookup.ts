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
