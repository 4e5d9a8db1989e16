// The innermost loop of training: w += pull · (x − w) over one tile, which gets its new box on the way.

import { storeBox } from "./boxes";
import { greatestBits, leastBits } from "./lanes";
import { INFINITIES, PLANE } from "./net";

export const enum Boxing {
  None,
  Floats,
  /** For a full tile with no negative weight, whose bits sort as its numbers do: integer units share the work. */
  Bits,
}

@inline function moved(weight: v128, value: v128, pull: v128): v128 {
  return f32x4.add(weight, f32x4.mul(pull, f32x4.sub(value, weight)));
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
      let w = moved(v128.load(plane), value, p0);
      v128.store(plane, w);
      // A NaN is passed over only as the second operand.
      let low = boxing == Boxing.Floats ? f32x4.pmin(v128.load(INFINITIES), w) : w;
      let high = boxing == Boxing.Floats ? f32x4.pmax(v128.load(INFINITIES, 16), w) : w;
      v128.store(plane, (w = moved(v128.load(plane, 16), value, p1)), 16);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 32), value, p2)), 32);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 48), value, p3)), 48);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 64), value, p4)), 64);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 80), value, p5)), 80);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 96), value, p6)), 96);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      v128.store(plane, (w = moved(v128.load(plane, 112), value, p7)), 112);
      low = lower(boxing, low, w), high = higher(boxing, high, w);
      if (boxing == Boxing.Floats) storeBox(box, low, high);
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
