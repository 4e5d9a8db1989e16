// The neighborhood h(d, r), four distances at a time.

import { Neighborhood } from "./net";

/** Below this a radius reaches no other node; holding it here avoids dividing by zero. */
const LEAST_RADIUS: f64 = 1e-3;

/** log2(e), 1.5 · 2²³, ln 2, 1, and a minimax polynomial for (eˣ − 1 − x) / x² within ±ln 2 / 2. */
const CONSTANTS = memory.data<f32>([1.44269504, 12582912, 0.69314718, 1, 0.49999994, 0.16666516, 0.04166839, 0.00836871, 0.00138146]);
const STEPS = memory.data<f32>([0, 1, 2, 3], 16);

@inline function constant(index: usize): v128 {
  return v128.load32_splat(CONSTANTS + 4 * index);
}

/** eˣ for x from −80 to 0, to about 1 part in 10⁶. */
@inline function exp(x: v128): v128 {
  // Adding 1.5 · 2²³ rounds to a whole number and leaves it in the low bits.
  const rounded = f32x4.add(f32x4.mul(x, constant(0)), constant(1));
  const rest = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, constant(1)), constant(2)));
  const square = f32x4.mul(rest, rest);
  const low = f32x4.add(constant(4), f32x4.mul(rest, constant(5)));
  const high = f32x4.add(f32x4.add(constant(6), f32x4.mul(rest, constant(7))), f32x4.mul(square, constant(8)));
  const tail = f32x4.mul(square, f32x4.add(low, f32x4.mul(square, high)));
  return i32x4.add(f32x4.add(f32x4.add(rest, constant(3)), tail), i32x4.shl(rounded, 23));
}

export let radiusSquared: f32 = 0;
/** −1 / 2r² */
let falloff: f32 = 0;
/** The squared lattice distance past which |h| is under 1e-4. */
export let reachSquared: f32 = 0;

export function setRadius(kind: Neighborhood, radius: f64): void {
  const held = min(max(radius, LEAST_RADIUS), 1e15);
  radiusSquared = f32(held * held);
  falloff = -0.5 / radiusSquared;
  reachSquared = radiusSquared * (kind == Neighborhood.Gaussian ? 18.43 : kind == Neighborhood.MexicanHat ? 21.5 : 1);
}

/** The Gaussian of squared distances, which is the product of its values along each axis. */
@inline export function bell(squared: v128): v128 {
  const near = f32x4.le(squared, f32x4.splat(reachSquared));
  return v128.and(near, exp(f32x4.mul(v128.and(near, squared), f32x4.splat(falloff))));
}

/** h, given the squared distance and its `bell`. */
@inline export function shape(kind: Neighborhood, squared: v128, gaussian: v128): v128 {
  const one = constant(3);
  if (kind == Neighborhood.Gaussian) return gaussian;
  if (kind == Neighborhood.Bubble) return v128.and(one, f32x4.le(squared, f32x4.splat(radiusSquared)));
  const ratio = f32x4.div(squared, f32x4.splat(radiusSquared));
  if (kind == Neighborhood.Triangle) return f32x4.pmax(f32x4.splat(0), f32x4.sub(one, f32x4.sqrt(ratio)));
  // The Mexican hat turns negative at 2r. Any nearer and it would push a sheet of nodes apart more than it pulls.
  return f32x4.mul(f32x4.sub(one, f32x4.mul(ratio, f32x4.splat(0.25))), gaussian);
}

export function influence(kind: i32, distance: f64, radius: f64): f32 {
  setRadius(kind, radius);
  const squared = f32x4.splat(f32(distance * distance));
  return f32x4.extract_lane(shape(kind, squared, bell(squared)), 0);
}

/** The distances to four positions, `stride` apart from `first` on, the short way round a `period`. */
@inline export function gaps(first: f32, stride: f32, period: f32): v128 {
  const gap = f32x4.abs(f32x4.add(f32x4.splat(first), f32x4.mul(f32x4.splat(stride), v128.load(STEPS))));
  return f32x4.pmin(gap, f32x4.abs(f32x4.sub(f32x4.splat(period), gap)));
}

/** Squared distances from `center` to four positions from `first` on. */
@inline export function squares(first: i32, center: f32, period: f32): v128 {
  const gap = gaps(f32(first) - center, 1, period);
  return f32x4.mul(gap, gap);
}
