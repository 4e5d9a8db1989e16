import type { Som } from "../som/index.ts";

const pool: Float32Array[] = [];
/** How many of the pool's arrays are in use. Outside `withScratch` there is no count. */
let taken: number | undefined;

/**
 * So many zeros, or a copy of some numbers, for use in one call of `draw` or `withWeights`. The next call reuses the
 * memory, which is much quicker than a new array. Anywhere else it is a new array.
 */
export function scratch(from: number | Float32Array): Float32Array {
  if (taken === undefined) return typeof from === "number" ? new Float32Array(from) : from.slice();
  const length = typeof from === "number" ? from : from.length;
  const slot = taken++;
  if (!(pool[slot]?.length >= length)) pool[slot] = new Float32Array(1.25 * length);
  const array = pool[slot].subarray(0, length);
  if (typeof from === "number") array.fill(0);
  else array.set(from);
  return array;
}

/** Runs some work, such as a sketch's `draw`, whose scratch arrays are free again afterward. */
export function withScratch(work: () => void): void {
  const before = taken;
  taken ??= 0;
  try {
    work();
  } finally {
    taken = before;
  }
}

/** Calls `use` with a `scratch` copy of a map's weights, so that reading them on every tick makes no garbage. */
export function withWeights(som: Som, use: (weights: Float32Array) => void): void {
  withScratch(() => use(som.weights(scratch(som.size * som.dimensions))));
}
