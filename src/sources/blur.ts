/** Averages each row over a sliding window. Edge cells repeat. */
function boxAcross(from: Float32Array, to: Float32Array, width: number, radius: number): void {
  const share = 1 / (2 * radius + 1);
  for (let row = 0; row < from.length; row += width) {
    const end = row + width - 1;
    let sum = 0;
    for (let i = row - radius; i <= row + radius; i++) sum += from[Math.min(Math.max(i, row), end)];
    for (let i = row; i <= end; i++) {
      to[i] = sum * share;
      sum += from[i + radius < end ? i + radius + 1 : end] - from[i - radius > row ? i - radius : row];
    }
  }
}

/** The same down the columns, all of them at once so that memory is read in order. */
function boxDown(from: Float32Array, to: Float32Array, width: number, radius: number): void {
  const share = 1 / (2 * radius + 1);
  const height = from.length / width;
  const rowAt = (y: number): number => Math.min(Math.max(y, 0), height - 1) * width;
  const sums = new Float64Array(width);
  for (let y = -radius; y <= radius; y++)
    for (let x = 0, row = rowAt(y); x < width; x++) sums[x] += from[row + x];
  for (let y = 0; y < height; y++) {
    const [row, coming, going] = [y * width, rowAt(y + radius + 1), rowAt(y - radius)];
    for (let x = 0; x < width; x++) {
      to[row + x] = sums[x] * share;
      sums[x] += from[coming + x] - from[going + x];
    }
  }
}

/** A blurred copy of a grid: two box filters each way, which take the same time at any whole `radius`. */
export function blur(cells: Float32Array, width: number, radius: number): Float32Array {
  const half = new Float32Array(cells.length);
  const blurred = new Float32Array(cells.length);
  for (const from of [cells, blurred]) {
    boxAcross(from, half, width, radius);
    boxDown(half, blurred, width, radius);
  }
  return blurred;
}
