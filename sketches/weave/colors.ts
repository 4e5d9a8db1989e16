import { alphasAt, colorsAt, type Som, type Source } from "somscape";

/** The picture under the cloth is read in this many bands. */
const BANDS = 12;

/** Scales the colors that a map has learned. They would flash if color came to count for more or less without this. */
export function rescaleColors(som: Som, ratio: number): void {
  const { dimensions } = som;
  const weights = som.weights();
  for (let at = 0; at < weights.length; at += dimensions) {
    for (let i = 2; i < dimensions; i++) weights[at + i] *= ratio;
  }
  som.setWeights(weights);
}

/** Reads the source's color and opacity under one band of the points, and the next band at the next tick. */
export function lookUnder(
  points: Float32Array,
  source: Source,
  tick: number,
  under: Record<"colors" | "alphas", Float32Array>,
): void {
  const count = under.alphas.length;
  const first = Math.floor((count * (tick % BANDS)) / BANDS);
  const band = points.subarray(2 * first, 2 * (first + Math.ceil(count / BANDS)));
  under.colors.set(colorsAt(source, band), 3 * first);
  under.alphas.set(alphasAt(source, band), first);
}
