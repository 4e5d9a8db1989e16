import { Random } from "../math/random.ts";
import type { Rows } from "./rows.ts";

/** A start needs the axes only roughly, so a long table is read at this many rows. */
const MOST_ROWS = 4096;
const MOST_ROUNDS = 40;

/** Each column's mean over the values that are present, or 0. */
export function columnMeans({ values }: Rows, dimensions: number): Float64Array {
  const sums = new Float64Array(dimensions);
  const counts = new Float64Array(dimensions);
  for (let i = 0; i < values.length; i += dimensions) {
    for (let d = 0; d < dimensions; d++) {
      if (Number.isNaN(values[i + d])) continue;
      sums[d] += values[i + d];
      counts[d]++;
    }
  }
  return sums.map((sum, d) => sum / Math.max(counts[d], 1));
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let d = 0; d < a.length; d++) sum += a[d] * b[d];
  return sum;
}

function addScaled(to: Float64Array, from: Float64Array, factor: number): void {
  for (let d = 0; d < to.length; d++) to[d] += factor * from[d];
}

/**
 * The data's first principal axes, each one standard deviation long, by power iteration with deflation.
 * A missing value counts as its column's mean.
 */
export function principalAxes(
  rows: Rows,
  means: Float64Array,
  count: number,
  featureWeights?: readonly number[],
): Float64Array[] {
  // Its own generator, so that the same rows always give the same axes.
  const random = new Random(0);
  const centered = Array.from({ length: Math.min(rows.count, MOST_ROWS) }, (_, i) => {
    const at = (rows.count > MOST_ROWS ? random.int(rows.count) : i) * means.length;
    return means.map((mean, d) => rows.values[at + d] - mean || 0);
  });
  return Array.from({ length: count }, () => {
    let axis = means.map(() => random.range(0.5, 1));
    let scores = centered.map(() => 0);
    for (let round = 0, change = 1; round < MOST_ROUNDS && change > 1e-14; round++) {
      const weighted = axis.map((value, d) => value * (featureWeights?.[d] ?? 1));
      scores = centered.map((row) => dot(row, weighted));
      const deviation = Math.sqrt(scores.reduce((sum, score) => sum + score * score, 0) / scores.length);
      scores = scores.map((score) => score / (deviation || 1));
      const next = new Float64Array(means.length);
      centered.forEach((row, i) => addScaled(next, row, scores[i] / scores.length));
      addScaled(axis, next, -1);
      change = dot(axis, axis) / dot(next, next);
      axis = next;
    }
    centered.forEach((row, i) => addScaled(row, axis, -scores[i]));
    return axis;
  });
}
