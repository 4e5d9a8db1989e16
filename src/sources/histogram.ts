// Tone curves that are worked out from a histogram. A curve holds one value from 0 to 1 for each bin.

import { log, pow } from "../math/portable.ts";
import { clamp, lerp } from "../math/scalar.ts";

const sum = (values: Float64Array): number => values.reduce((total, value) => total + value, 0);

/** The first bin at which a histogram's running total passes a share of the whole. */
export function quantile(counts: Float64Array, share: number): number {
  let left = share * sum(counts);
  const bin = counts.findIndex((count) => (left -= count) < 0);
  return bin < 0 ? counts.length - 1 : bin;
}

/**
 * The curve that spreads the bins from `low` to `high` over the whole range, and gives more room to the fuller ones:
 * contrast-limited histogram equalization (Pizer and others). No bin counts for more than `limit` times the mean.
 */
export function equalize(counts: Float64Array, low: number, high: number, limit: number): Float64Array {
  const mean = sum(counts) / (high - low);
  const curve = new Float64Array(counts.length);
  for (let bin = low + 1; bin < curve.length; bin++) {
    const count = (counts[bin - 1] + counts[bin]) / 2;
    // The mean is added to every bin, so that an empty one keeps some room and its neighbors stay apart.
    curve[bin] = curve[bin - 1] + (bin > high ? 0 : mean + Math.min(count, limit * mean));
  }
  return curve.map((total) => total / curve[high]);
}

/** A curve raised to the power that brings the mean tone between `least` and `most`, as far as `reach` allows. */
export function center(
  curve: Float64Array,
  counts: Float64Array,
  [least, most]: readonly [number, number],
  reach: number,
): Float64Array {
  const mean = clamp(sum(curve.map((tone, bin) => tone * counts[bin])) / sum(counts), 0.01, 0.99);
  const power = clamp(log(clamp(mean, least, most)) / log(mean), 1 / reach, reach);
  return curve.map((tone) => pow(tone, power));
}

/** A curve's value at a place from 0 to 1, between its bins. */
export function along(curve: Float64Array, place: number): number {
  const at = clamp(place) * (curve.length - 1);
  const bin = Math.min(at | 0, curve.length - 2);
  return lerp(curve[bin], curve[bin + 1], at - bin);
}
