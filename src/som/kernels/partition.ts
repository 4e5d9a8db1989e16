// Sorts points into the leaves of a k-d tree, 32 to a leaf, so that a box around each leaf is small.

/** The axis along which some points vary most. A list holds their addresses, and a point is `bytes` of float32. */
function widestAxis(first: usize, end: usize, bytes: usize): usize {
  let widest: usize = 0, most: f32 = -1;
  const share = f32x4.splat(4 / f32(end - first));
  for (let axis: usize = 0; axis < bytes; axis += 16) {
    let sum = f32x4.splat(0), squares = sum;
    for (let at = first; at < end; at += 4) {
      const values = v128.load(load<usize>(at) + axis);
      sum = f32x4.add(sum, values), squares = f32x4.add(squares, f32x4.mul(values, values));
    }
    let spreads = f32x4.sub(squares, f32x4.mul(f32x4.mul(sum, share), sum));
    for (let lane: usize = 0; lane < 16; lane += 4, spreads = v128.shuffle<f32>(spreads, spreads, 1, 2, 3, 0)) {
      if (f32x4.extract_lane(spreads, 0) > most) (most = f32x4.extract_lane(spreads, 0)), (widest = axis + lane);
    }
  }
  return widest;
}

/** Hoare's quickselect: no point before `middle` is left further along an axis than any from there on. */
function select(first: usize, middle: usize, last: usize, axis: usize): void {
  while (first < last) {
    const pivot = load<f32>(load<usize>(middle) + axis);
    let low = first, high = last;
    while (low <= high) {
      while (load<f32>(load<usize>(low) + axis) < pivot) low += 4;
      while (load<f32>(load<usize>(high) + axis) > pivot) high -= 4;
      if (low > high) break;
      const point = load<usize>(low);
      store<usize>(low, load<usize>(high)), store<usize>(high, point);
      low += 4, high -= 4;
    }
    if (high < middle) first = low;
    if (middle < low) last = high;
  }
}

/** Reorders a list of `count` points' addresses so that each 32 are a leaf. `bytes` is a multiple of 16. */
export function partition(list: usize, count: i32, bytes: usize): void {
  if (count <= 32) return;
  const half = ((count + 63) >> 6) << 5, end = list + 4 * count;
  select(list, list + 4 * half, end - 4, widestAxis(list, end, bytes));
  partition(list, half, bytes);
  partition(list + 4 * half, count - half, bytes);
}
