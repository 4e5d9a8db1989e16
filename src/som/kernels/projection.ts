// Projects wide vectors onto the few axes along which a map's nodes differ most, for summaries.ts.
//
// A vector is `vectorBytes` of float32, padded with zeros. Any orthonormal axes keep the search exact, so they are
// only roughly the principal ones: one round of subspace iteration over a sample of the nodes.

import { total } from "./lanes";

export const MOST_AXES = 24;
const MOST_SAMPLES = 384;

/** The last vector projected: a coordinate for each axis, with room for four more numbers. */
export const COORDINATES = memory.data(4 * MOST_AXES + 16, 16);

export let axisCount = 0;
export let vectorBytes: usize = 0;

let mean: usize = 0;
let centered: usize = 0;
let axes: usize = 0;
/** The axes in float64, while they are being worked out. */
let drafts: usize = 0;

/** Places the arrays from `at` on, and returns the address at which they end. */
export function placeAxes(at: usize, dimensions: i32): usize {
  axisCount = dimensions < 160 ? 16 : MOST_AXES;
  vectorBytes = (4 * dimensions + 63) & ~63;
  mean = at;
  centered = mean + vectorBytes;
  axes = centered + vectorBytes;
  drafts = axes + vectorBytes * axisCount;
  return drafts + 2 * vectorBytes * axisCount;
}

@inline function addProduct(sum: v128, values: v128, axis: v128): v128 {
  return f32x4.add(sum, f32x4.mul(values, axis));
}

/** The sums of four vectors' lanes. */
@inline function totals(a: v128, b: v128, c: v128, d: v128): v128 {
  const ab = f32x4.add(v128.shuffle<f32>(a, b, 0, 4, 1, 5), v128.shuffle<f32>(a, b, 2, 6, 3, 7));
  const cd = f32x4.add(v128.shuffle<f32>(c, d, 0, 4, 1, 5), v128.shuffle<f32>(c, d, 2, 6, 3, 7));
  return f32x4.add(v128.shuffle<f32>(ab, cd, 0, 1, 4, 5), v128.shuffle<f32>(ab, cd, 2, 3, 6, 7));
}

/** Subtracts the mean from a vector, and returns the squared length of the result. */
function center(vector: usize): f32 {
  let even = f32x4.splat(0), odd = even;
  for (let at: usize = 0, from = mean, to = centered, end = vectorBytes; at < end; at += 32) {
    const a = f32x4.sub(v128.load(vector + at), v128.load(from + at));
    const b = f32x4.sub(v128.load(vector + at, 16), v128.load(from + at, 16));
    v128.store(to + at, a), v128.store(to + at, b, 16);
    even = f32x4.add(even, f32x4.mul(a, a)), odd = f32x4.add(odd, f32x4.mul(b, b));
  }
  return total(f32x4.add(even, odd));
}

/** Fills COORDINATES for a vector, and returns its squared distance from the mean. */
export function project(vector: usize): f32 {
  const squared = center(vector), first = centered, end = first + vectorBytes;
  // The axes lie in blocks of eight, interleaved four dimensions at a time.
  for (let out = COORDINATES, axis = axes; out < COORDINATES + 4 * axisCount; out += 32) {
    let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    let at = first;
    do {
      const values = v128.load(at);
      s0 = addProduct(s0, values, v128.load(axis)), s1 = addProduct(s1, values, v128.load(axis, 16));
      s2 = addProduct(s2, values, v128.load(axis, 32)), s3 = addProduct(s3, values, v128.load(axis, 48));
      s4 = addProduct(s4, values, v128.load(axis, 64)), s5 = addProduct(s5, values, v128.load(axis, 80));
      s6 = addProduct(s6, values, v128.load(axis, 96)), s7 = addProduct(s7, values, v128.load(axis, 112));
      axis += 128, at += 16;
    } while (at < end);
    v128.store(out, totals(s0, s1, s2, s3));
    v128.store(out, totals(s4, s5, s6, s7), 16);
  }
  return squared;
}

@inline function draftOf(axis: i32): usize {
  return drafts + 2 * vectorBytes * axis;
}

/** Adds a multiple of the vector last centered to a draft. */
function addCentered(draft: usize, factor: f64): void {
  const factors = f64x2.splat(factor);
  for (let at = centered, end = at + vectorBytes; at < end; at += 8, draft += 16) {
    v128.store(draft, f64x2.add(v128.load(draft), f64x2.mul(factors, f64x2.promote_low_f32x4(v128.load64_zero(at)))));
  }
}

function dot(a: usize, b: usize): f64 {
  let even = f64x2.splat(0), odd = even;
  for (let at: usize = 0, end = vectorBytes << 1; at < end; at += 32) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + at), v128.load(b + at)));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + at, 16), v128.load(b + at, 16)));
  }
  const sum = f64x2.add(even, odd);
  return f64x2.extract_lane(sum, 0) + f64x2.extract_lane(sum, 1);
}

/** Sets `a` to `keep` times itself, less `share` times `b`. */
function combine(a: usize, keep: f64, b: usize, share: f64): void {
  const keeps = f64x2.splat(keep), shares = f64x2.splat(share);
  for (let at: usize = 0, end = vectorBytes << 1; at < end; at += 16) {
    v128.store(a + at, f64x2.sub(f64x2.mul(keeps, v128.load(a + at)), f64x2.mul(shares, v128.load(b + at))));
  }
}

/** Makes the drafts the axes, by Gram and Schmidt. One that adds no new direction becomes 0, which is harmless. */
function orthonormalize(): void {
  for (let axis = 0; axis < axisCount; axis++) {
    const draft = draftOf(axis), before = dot(draft, draft);
    // The second pass removes what rounding left of the first.
    for (let i = 0; i < 2 * axis; i++) combine(draft, 1, draftOf(i % axis), dot(draft, draftOf(i % axis)));
    const after = dot(draft, draft);
    combine(draft, after > 1e-16 * before ? 1 / sqrt(after) : 0, draft, 0);
    const out = axes + vectorBytes * (axis & ~7) + 16 * (axis & 7);
    for (let d: usize = 0; d < vectorBytes >> 2; d++) store<f32>(out + 32 * (d & ~3) + 4 * (d & 3), f32(load<f64>(draft + 8 * d)));
  }
  memory.fill(drafts, 0, 2 * vectorBytes * axisCount);
}

/** The `i`th of some vectors in an order that is spread evenly from its start, by the golden ratio. */
@inline function sample(vectors: usize, count: i32, i: i32): usize {
  return vectors + vectorBytes * usize((u64(u32(i) * 0x9e3779b9) * u64(count)) >> 32);
}

/** Fits the mean and the axes to some vectors. */
export function fitAxes(vectors: usize, count: i32): void {
  const samples = min(count, MOST_SAMPLES);
  memory.fill(mean, 0, draftOf(axisCount) - mean);
  for (let i = 0; i < samples; i++) center(sample(vectors, count, i)), addCentered(drafts, 1.0 / samples);
  for (let d: usize = 0; d < vectorBytes; d += 4) store<f32>(mean + d, f32(load<f64>(drafts + 2 * d)));
  memory.fill(drafts, 0, 2 * vectorBytes);
  for (let axis = 0; axis < axisCount; axis++) center(sample(vectors, count, axis)), addCentered(draftOf(axis), 1);
  orthonormalize();
  for (let i = 0; i < samples; i++) {
    project(sample(vectors, count, i));
    for (let axis = 0; axis < axisCount; axis++) addCentered(draftOf(axis), load<f32>(COORDINATES + 4 * axis));
  }
  orthonormalize();
}
