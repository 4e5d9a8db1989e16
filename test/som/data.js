import { Random } from "somscape";

/** Rows of uniform float32 values from 0 to 1. */
export function randomRows(count, dimensions, seed = 1) {
  const random = new Random(seed);
  return Array.from({ length: count }, () =>
    Array.from({ length: dimensions }, () => Math.fround(random.next())),
  );
}

/** A map's weights as an array of nodes. */
export function nodesOf(som) {
  const weights = som.weights();
  return Array.from({ length: som.size }, (_, i) => [
    ...weights.subarray(i * som.dimensions, (i + 1) * som.dimensions),
  ]);
}

export function largestGap(actual, expected) {
  const flat = Array.from(expected).flat();
  if (actual.length !== flat.length) return Infinity;
  return flat.reduce((most, value, i) => Math.max(most, Math.abs(value - actual[i])), 0);
}

export const sameBytes = (a, b) => Buffer.compare(a, b) === 0;
