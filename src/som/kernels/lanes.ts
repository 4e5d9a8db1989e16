// Reductions across a vector's four lanes; each leaves its answer in every lane.

@inline export function leastBits(v: v128): v128 {
  const half = i32x4.min_u(v, v128.shuffle<u32>(v, v, 2, 3, 0, 1));
  return i32x4.min_u(half, v128.shuffle<u32>(half, half, 1, 0, 3, 2));
}

@inline export function least(v: v128): v128 {
  const half = f32x4.pmin(v, v128.shuffle<u32>(v, v, 2, 3, 0, 1));
  return f32x4.pmin(half, v128.shuffle<u32>(half, half, 1, 0, 3, 2));
}

@inline export function greatest(v: v128): v128 {
  const half = f32x4.pmax(v, v128.shuffle<u32>(v, v, 2, 3, 0, 1));
  return f32x4.pmax(half, v128.shuffle<u32>(half, half, 1, 0, 3, 2));
}

@inline export function greatestBits(v: v128): v128 {
  const half = i32x4.max_u(v, v128.shuffle<u32>(v, v, 2, 3, 0, 1));
  return i32x4.max_u(half, v128.shuffle<u32>(half, half, 1, 0, 3, 2));
}

/** The lanewise least bits of four vectors. */
@inline export function leastOf(a: v128, b: v128, c: v128, d: v128): v128 {
  return i32x4.min_u(i32x4.min_u(a, b), i32x4.min_u(c, d));
}

/** The sum of a vector's lanes, as a number. */
@inline export function total(v: v128): f32 {
  const half = f32x4.add(v, v128.shuffle<u32>(v, v, 2, 3, 0, 1));
  return f32x4.extract_lane(half, 0) + f32x4.extract_lane(half, 1);
}
