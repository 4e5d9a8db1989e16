// An informational distance is 0 just where a node has the query's pattern: two of its values share a bin if and only
// if the query's do. Short rows nearly always have such a node, and comparing bins finds it without any entropy.

import { EDGES } from "./entropy";
import { leastBits, leastOf } from "./lanes";
import { Net } from "./net";
import { TERM, termsEnd, VALUE } from "./query";

/** With more terms than this, nodes of the query's pattern are too rare to look for first. */
export const MOST_TERMS = 5;

/** For each term: the lowest bins of 16 nodes or boxes, a byte each, then their highest, then the query's bin. */
const BINS = memory.data(48 * MOST_TERMS, 16);

/** Minus the bins of four values. */
@inline function binQuad(values: v128): v128 {
  const low = i32x4.add(f32x4.ge(values, v128.load32_splat(EDGES)), f32x4.ge(values, v128.load32_splat(EDGES + 4)));
  const high = i32x4.add(f32x4.ge(values, v128.load32_splat(EDGES + 8)), f32x4.ge(values, v128.load32_splat(EDGES + 12)));
  return i32x4.add(low, high);
}

@inline function binsOf(at: usize): v128 {
  const low = i16x8.narrow_i32x4_s(binQuad(v128.load(at)), binQuad(v128.load(at, 16)));
  return i8x16.abs(i8x16.narrow_i16x8_s(low, i16x8.narrow_i32x4_s(binQuad(v128.load(at, 32)), binQuad(v128.load(at, 48)))));
}

/** Notes the query's bins. */
export function notePattern(net: Net): void {
  for (let term = net.terms, at = BINS; term < termsEnd; term += TERM, at += 48) {
    v128.store(at, i8x16.splat(i8(popcnt(i32x4.bitmask(f32x4.ge(v128.load32_splat(term, VALUE), v128.load(EDGES)))))), 32);
  }
}

/**
 * Sets to NaN the `scores` of those of 16 nodes, or boxes, from `planes` on that cannot have the query's pattern, and
 * returns the least that is left.
 */
@inline export function keepPattern(boxes: bool, net: Net, planes: usize, scores: usize): v128 {
  let wrong = i8x16.splat(0);
  for (let term = net.terms, at = BINS; term < termsEnd; term += TERM, at += 48) {
    const plane = planes + load<usize>(term), low = binsOf(plane), high = boxes ? binsOf(plane + 64) : low;
    v128.store(at, low), v128.store(at, high, 16);
    for (let other = BINS; other < at; other += 48) {
      const otherLow = v128.load(other), otherHigh = v128.load(other, 16);
      const apart = v128.or(i8x16.gt_s(low, otherHigh), i8x16.gt_s(otherLow, high));
      const together = v128.and(i8x16.eq(low, otherHigh), i8x16.eq(otherLow, high));
      wrong = v128.or(wrong, v128.bitselect(apart, together, i8x16.eq(v128.load(at, 32), v128.load(other, 32))));
    }
  }
  const first = i16x8.extend_low_i8x16_s(wrong), second = i16x8.extend_high_i8x16_s(wrong);
  const a = v128.or(v128.load(scores), i32x4.extend_low_i16x8_s(first));
  const b = v128.or(v128.load(scores, 16), i32x4.extend_high_i16x8_s(first));
  const c = v128.or(v128.load(scores, 32), i32x4.extend_low_i16x8_s(second));
  const d = v128.or(v128.load(scores, 48), i32x4.extend_high_i16x8_s(second));
  v128.store(scores, a), v128.store(scores, b, 16), v128.store(scores, c, 32), v128.store(scores, d, 48);
  return leastBits(leastOf(a, b, c, d));
}
