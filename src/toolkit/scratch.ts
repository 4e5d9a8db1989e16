const pool: Float32Array[] = [];
/** How many of the pool's arrays this drawing has taken. Outside a drawing there is no count. */
let taken: number | undefined;

/**
 * So many zeros, or a copy of some numbers, for use in one call of `draw`. The next call reuses the memory, which is
 * much quicker than a new array. Outside `draw` it is a new array.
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

/** Runs a sketch's `draw`, whose scratch arrays are free again afterward. */
export function withScratch(draw: () => void): void {
  taken = 0;
  try {
    draw();
  } finally {
    taken = undefined;
  }
}
