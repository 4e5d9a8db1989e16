// Scores the query against a tile's nodes or a group's boxes. A score grows with distance: it is the squared
// distance, or the Manhattan or Chebyshev distance itself.
//
// A box is scored in the same operations and order as a node, at its point nearest the query. Rounding never
// reverses an order, so no node scores under its box and pruning is exact to the bit.

import { keyAt } from "./directions";
import { binQuery, measureInformation, INFORMATION, toBits } from "./entropy";
import { leastBits, leastOf } from "./lanes";
import { Metric, Net, PLANE } from "./net";
import { zeroQuery, incomplete, SCALE, TERM, termsEnd, VALUE } from "./query";

export const enum Form {
  Squares,
  ScaledSquares,
  Sum,
  Greatest,
}

/** The 32 scores of the tile last measured. */
export const SCORES = memory.data(128, 16);

const TAGS = memory.data<i32>([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, ~15, ~15, ~15, ~15], 16);

/** With a conscience, a score is multiplied by `lenience + severity * wins`. */
let lenience: f32 = 1;
export let severity: f32 = 0;

@inline export function setConscience(net: Net, conscience: f64): void {
  lenience = f32(1 - conscience);
  severity = f32(conscience / net.fairShare);
}

@inline export function handicap(score: v128, wins: usize): v128 {
  return f32x4.mul(score, f32x4.add(f32x4.splat(lenience), f32x4.mul(f32x4.splat(severity), v128.load(wins))));
}

@inline export function formOf(net: Net): Form {
  if (net.metric == Metric.Manhattan) return Form.Sum;
  if (net.metric == Metric.Chebyshev) return Form.Greatest;
  return net.scaled ? Form.ScaledSquares : Form.Squares;
}

@inline export function add(form: Form, score: v128, key: v128, value: v128, scale: v128): v128 {
  const gap = f32x4.sub(key, value);
  if (form == Form.Squares) return f32x4.add(score, f32x4.mul(gap, gap));
  if (form == Form.ScaledSquares) return f32x4.add(score, f32x4.mul(f32x4.mul(gap, gap), scale));
  const length = f32x4.mul(f32x4.abs(gap), scale);
  return form == Form.Sum ? f32x4.add(score, length) : f32x4.pmax(length, score);
}

/** Fills SCORES for the tile whose keys are at `keys`, and returns the least of them. */
@inline export function scoreTile(form: Form, terms: usize, end: usize, keys: usize): v128 {
  let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
  do {
    const plane = keys + load<usize>(terms);
    const value = v128.load32_splat(terms + VALUE);
    const scale = form == Form.Squares ? value : v128.load32_splat(terms, SCALE);
    s0 = add(form, s0, v128.load(plane), value, scale);
    s1 = add(form, s1, v128.load(plane, 16), value, scale);
    s2 = add(form, s2, v128.load(plane, 32), value, scale);
    s3 = add(form, s3, v128.load(plane, 48), value, scale);
    s4 = add(form, s4, v128.load(plane, 64), value, scale);
    s5 = add(form, s5, v128.load(plane, 80), value, scale);
    s6 = add(form, s6, v128.load(plane, 96), value, scale);
    s7 = add(form, s7, v128.load(plane, 112), value, scale);
    terms += TERM;
  } while (terms < end);
  v128.store(SCORES, s0);
  v128.store(SCORES, s1, 16);
  v128.store(SCORES, s2, 32);
  v128.store(SCORES, s3, 48);
  v128.store(SCORES, s4, 64);
  v128.store(SCORES, s5, 80);
  v128.store(SCORES, s6, 96);
  v128.store(SCORES, s7, 112);
  return leastBits(i32x4.min_u(leastOf(s0, s1, s2, s3), leastOf(s4, s5, s6, s7)));
}

@inline function within(value: v128, low: v128, high: v128): v128 {
  return f32x4.pmin(high, f32x4.pmax(low, value));
}

/**
 * Writes the 16 scores of a group's boxes at `out`, and returns the least. Each is rounded down to make room for its
 * lane in its four lowest bits, so that one minimum finds both.
 */
@inline export function tagScores(s0: v128, s1: v128, s2: v128, s3: v128, wins: usize, out: usize): v128 {
  if (wins) {
    s0 = handicap(s0, wins), s1 = handicap(s1, wins + 16), s2 = handicap(s2, wins + 32), s3 = handicap(s3, wins + 48);
  }
  const mask = v128.load(TAGS, 64);
  v128.store(out, (s0 = v128.or(v128.and(s0, mask), v128.load(TAGS))));
  v128.store(out, (s1 = v128.or(v128.and(s1, mask), v128.load(TAGS, 16))), 16);
  v128.store(out, (s2 = v128.or(v128.and(s2, mask), v128.load(TAGS, 32))), 32);
  v128.store(out, (s3 = v128.or(v128.and(s3, mask), v128.load(TAGS, 48))), 48);
  return leastBits(leastOf(s0, s1, s2, s3));
}

/** Scores a group's boxes, and gives them to `tagScores`. A lane with no child scores Infinity. */
@inline export function scoreGroup(form: Form, terms: usize, end: usize, group: usize, wins: usize, out: usize): v128 {
  let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0;
  do {
    const box = group + PLANE + load<usize>(terms);
    const value = v128.load32_splat(terms + VALUE);
    const scale = form == Form.Squares ? value : v128.load32_splat(terms, SCALE);
    s0 = add(form, s0, within(value, v128.load(box), v128.load(box, 64)), value, scale);
    s1 = add(form, s1, within(value, v128.load(box, 16), v128.load(box, 80)), value, scale);
    s2 = add(form, s2, within(value, v128.load(box, 32), v128.load(box, 96)), value, scale);
    s3 = add(form, s3, within(value, v128.load(box, 48), v128.load(box, 112)), value, scale);
    terms += TERM;
  } while (terms < end);
  return tagScores(s0, s1, s2, s3, wins, out);
}

/** The cosine score of four nodes for a query with missing values: each is made a unit vector again without them. */
export function scoreIncomplete(net: Net, keys: usize): v128 {
  const last = termsEnd - TERM;
  let sum = f32x4.splat(0);
  for (let term = net.terms; term < last; term += TERM) {
    const key = v128.load(keys + load<usize>(term));
    sum = add(Form.ScaledSquares, sum, key, f32x4.splat(0), v128.load32_splat(term, SCALE));
  }
  const zero = v128.and(f32x4.eq(sum, f32x4.splat(0)), f32x4.splat(1));
  const length = f32x4.add(f32x4.sqrt(sum), zero);
  // Adding 0 · length keeps the NaN of a lane past the edge.
  if (zeroQuery) return f32x4.add(v128.andnot(f32x4.splat(2), f32x4.eq(sum, f32x4.splat(0))), f32x4.mul(length, f32x4.splat(0)));
  let score = zero;
  for (let term = net.terms; term < last; term += TERM) {
    const key = f32x4.div(v128.load(keys + load<usize>(term)), length);
    score = add(Form.ScaledSquares, score, key, v128.load32_splat(term, VALUE), v128.load32_splat(term, SCALE));
  }
  return score;
}

@inline export function distanceOf(net: Net, score: f32): f32 {
  return net.metric == Metric.Euclidean ? sqrt(score) : net.metric == Metric.Cosine ? score / 2 : score;
}

/** The distance from the query to one node, by the map's metric. */
export function distanceTo(net: Net, place: i32): f64 {
  const key = keyAt(net, place);
  if (net.metric == Metric.Informational) {
    binQuery(net);
    measureInformation(net, key);
    return toBits(net, load<i64>(INFORMATION));
  }
  let score = f32x4.splat(0);
  if (net.metric == Metric.Cosine && incomplete) {
    score = scoreIncomplete(net, key);
  } else {
    const form = formOf(net);
    for (let term = net.terms; term < termsEnd; term += TERM) {
      const value = v128.load32_splat(term, VALUE);
      score = add(form, score, v128.load32_splat(key + load<usize>(term)), value, v128.load32_splat(term, SCALE));
    }
  }
  return distanceOf(net, f32x4.extract_lane(score, 0));
}
