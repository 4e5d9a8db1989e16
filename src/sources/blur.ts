/** Averages each row over a sliding window, and writes it as a column. Edge cells repeat. */
function boxTransposed(from: Float32Array, to: Float32Array, width: number, radius: number): void {
  const height = from.length / width;
  const share = 1 / (2 * radius + 1);
  for (let y = 0, row = 0; y < height; y++, row += width) {
    let sum = (radius + 1) * from[row];
    for (let x = 1; x <= radius; x++) sum += from[row + Math.min(x, width - 1)];
    for (let x = 0; x < width; x++) {
      to[x * height + y] = sum * share;
      sum += from[row + Math.min(x + radius + 1, width - 1)] - from[row + Math.max(x - radius, 0)];
    }
  }
}

/** A blurred copy of a grid: two box filters each way, which take the same time at any whole `radius`. */
export function blur(cells: Float32Array, width: number, radius: number): Float32Array {
  const turned = new Float32Array(cells.length);
  const blurred = new Float32Array(cells.length);
  for (const from of [cells, blurred]) {
    boxTransposed(from, turned, width, radius);
    boxTransposed(turned, blurred, cells.length / width, radius);
  }
  return blurred;
}
