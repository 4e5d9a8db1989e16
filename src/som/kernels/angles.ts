// While a cosine map's keys are lazy (directions.ts), its boxes hold the weights, which follow training as cheaply as
// for any other metric. This bounds the angle between the query and anything in a box.
//
// Let n lead from the query's ray to the box's center, at the nearest point. Everything in the box is at least
// |n| − Σ halfSide · |n's component| / |n| from that ray. Over the box's greatest length, that is at most the sine of
// the angle, and a key's distance from the query is never under that sine.

import { tagScores } from "./measure";
import { Net, PLANE } from "./net";
import { SCALE, TERM, termsEnd, VALUE } from "./query";

/** Several times the rounding that each term adds to a sum, as a share of the box's squared length. */
const ROUNDING: f32 = 5e-7;
/** Keeps squares that have underflowed from counting, and divisors from being 0. */
const TINY: f32 = 1e-30;

/** The least score in each of four boxes, or NaN for a lane with no child. Centers and sides are doubled. */
@inline function boundQuad(boxes: usize, first: usize, end: usize, margin: v128): v128 {
  const zero = f32x4.splat(0), tiny = f32x4.splat(TINY);
  let along = zero, longest = tiny, term = first;
  do {
    const box = boxes + load<usize>(term), scale = v128.load32_splat(term, SCALE);
    const low = v128.load(box), high = v128.load(box, 64), center = f32x4.add(low, high);
    const far = f32x4.add(f32x4.abs(center), f32x4.sub(high, low));
    along = f32x4.add(along, f32x4.mul(f32x4.mul(center, scale), v128.load32_splat(term, VALUE)));
    longest = f32x4.add(longest, f32x4.mul(f32x4.mul(far, scale), far));
  } while ((term += TERM) < end);
  along = f32x4.pmax(along, zero);
  let squared = zero, width = f32x4.add(f32x4.mul(longest, margin), tiny);
  term = first;
  do {
    const box = boxes + load<usize>(term), low = v128.load(box), high = v128.load(box, 64);
    const aside = f32x4.abs(f32x4.sub(f32x4.add(low, high), f32x4.mul(along, v128.load32_splat(term, VALUE))));
    const scaled = f32x4.mul(aside, v128.load32_splat(term, SCALE));
    squared = f32x4.add(squared, f32x4.mul(scaled, aside));
    width = f32x4.add(width, f32x4.mul(scaled, f32x4.sub(high, low)));
  } while ((term += TERM) < end);
  const gap = f32x4.pmax(f32x4.sub(squared, width), zero);
  return f32x4.mul(f32x4.div(gap, longest), f32x4.div(gap, f32x4.add(squared, tiny)));
}

/** As `scoreGroup` in measure.ts, for a query that is a unit vector. */
export function scoreAngles(net: Net, group: usize, wins: usize, out: usize): v128 {
  // The last term is the extra axis, which has no box.
  const first = net.terms, end = termsEnd - TERM, boxes = group + PLANE;
  const margin = f32x4.splat(ROUNDING * f32(net.dimensions + 4));
  return tagScores(
    boundQuad(boxes, first, end, margin), boundQuad(boxes + 16, first, end, margin),
    boundQuad(boxes + 32, first, end, margin), boundQuad(boxes + 48, first, end, margin), wins, out,
  );
}
