// The innermost loop of training: w += pull · (x − w) over one tile, which gets its new box on the way.

import { storeBox } from "./boxes";
import { greatestBits, leastBits } from "./lanes";
import { INFINITIES, PLANE } from "./net";

export const enum Boxing {
  None,
  /** For a full tile with no negative weight, whose bits sort as its numbers do: integer units share the work. */
  Bits,
  Floats,
  /** As Floats, but the weights are first clamped to BOUNDS. */
  Clamped,
}

/** The least and the greatest weight allowed. */
export const BOUNDS = memory.data(8, 4);

@inline export function moved(weight: v128, value: v128, pull: v128): v128 {
  return f32x4.add(weight, f32x4.mul(pull, f32x4.sub(value, weight)));
}

@inline function moveQuad(boxing: Boxing, at: usize, value: v128, pull: v128, floor: v128, roof: v128): v128 {
  let weight = moved(v128.load(at), value, pull);
  if (boxing == Boxing.Clamped) weight = f32x4.pmax(f32x4.pmin(weight, roof), floor);
  v128.store(at, weight);
  return weight;
}

@inline function lower(boxing: Boxing, a: v128, b: v128): v128 {
  return boxing == Boxing.Bits ? i32x4.min_u(a, b) : f32x4.pmin(a, b);
}

@inline function higher(boxing: Boxing, a: v128, b: v128): v128 {
  return boxing == Boxing.Bits ? i32x4.max_u(a, b) : f32x4.pmax(a, b);
}

/** Moves the planes from `plane` on toward the values from `row` to `end`, which may be NaN only if `gaps`. */
@inline export function moveTile(
  boxing: Boxing, gaps: bool, plane: usize, box: usize, row: usize, end: usize,
  p0: v128, p1: v128, p2: v128, p3: v128, p4: v128, p5: v128, p6: v128, p7: v128,
): void {
  do {
    if (!gaps || load<f32>(row) == load<f32>(row)) {
      const value = v128.load32_splat(row);
      const floor = boxing == Boxing.Clamped ? v128.load32_splat(BOUNDS) : value;
      const roof = boxing == Boxing.Clamped ? v128.load32_splat(BOUNDS, 4) : value;
      let w = moveQuad(boxing, plane, value, p0, floor, roof);
      // A NaN is passed over only as the second operand.
      let low = boxing >= Boxing.Floats ? f32x4.pmin(v128.load(INFINITIES), w) : w;
      let high = boxing >= Boxing.Floats ? f32x4.pmax(v128.load(INFINITIES, 16), w) : w;
      w = moveQuad(boxing, plane + 16, value, p1, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 32, value, p2, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 48, value, p3, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 64, value, p4, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 80, value, p5, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 96, value, p6, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      w = moveQuad(boxing, plane + 112, value, p7, floor, roof);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      if (boxing >= Boxing.Floats) storeBox(box, low, high);
      if (boxing == Boxing.Bits) {
        store<f32>(box, f32x4.extract_lane(leastBits(low), 0));
        store<f32>(box, f32x4.extract_lane(greatestBits(high), 0), 64);
      }
    }
    plane += PLANE;
    box += PLANE;
    row += 4;
  } while (row < end);
}
