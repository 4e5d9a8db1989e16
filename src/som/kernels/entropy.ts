// The informational distance: 2·H(X,Y) − H(X) − H(Y) over a 5×5 histogram of the pairs of values. For n pairs it is
// (Σ over X's bins + Σ over Y's bins − 2 Σ over the cells) of c·log2(c) / n, where c is the count in each.

import { Net } from "./net";
import { TERM, termsEnd, VALUE } from "./query";

// Logarithms are whole numbers of this unit, so that sums are exact in any order and equal distances tie.
const UNIT: f64 = 4294967296;
/** Where each of the query's bins ends in `net.binned`. */
const BIN_ENDS = memory.data(20, 4);
export const EDGES = memory.data<f32>([0.2, 0.4, 0.6, 0.8], 16);
/** Four nodes' distances in those units, times n, as 64-bit integers. */
export const INFORMATION = memory.data(32, 16);

let queryEntropy: i64 = 0;

/** Tabulates c·log2(c). A logarithm is the sum of its prime factors', so that log 6 is exactly log 2 + log 3. */
export function fillEntropies(net: Net): void {
  for (let count = 0; count <= net.dimensions; count++) {
    let log: i64 = 0;
    for (let rest = count, factor = 2; rest > 1; factor++) {
      for (; rest % factor == 0; rest /= factor) log += i64(nearest(Math.log2(factor) * UNIT));
    }
    store<i64>(net.entropies + 8 * count, log * count);
  }
}

/** Lists the query's planes bin by bin. */
export function binQuery(net: Net): void {
  let out = net.binned;
  queryEntropy = 0;
  for (let bin = 0; bin < 5; bin++) {
    const first = out;
    for (let term = net.terms; term < termsEnd; term += TERM) {
      store<usize>(out, load<usize>(term));
      out += 4 * i32(popcnt(i32x4.bitmask(f32x4.ge(v128.load32_splat(term, VALUE), v128.load(EDGES)))) == bin);
    }
    store<usize>(BIN_ENDS + 4 * bin, out);
    queryEntropy += load<i64>(net.entropies + 2 * (out - first));
  }
}

/** Whether all that lies in a box falls in the same bins, and so at the same distance from the query. */
export function isInOneCell(net: Net, box: usize): bool {
  let straddles = i32x4.splat(0);
  for (let term = net.terms; term < termsEnd; term += TERM) {
    const at = box + load<usize>(term), edges = v128.load(EDGES);
    straddles = v128.or(straddles, v128.xor(f32x4.ge(v128.load32_splat(at), edges), f32x4.ge(v128.load32_splat(at, 64), edges)));
  }
  return !v128.any_true(straddles);
}

@inline function lookUp(entropies: usize, counts: v128, high: bool): v128 {
  const first = high ? i32x4.extract_lane(counts, 2) : i32x4.extract_lane(counts, 0);
  const second = high ? i32x4.extract_lane(counts, 3) : i32x4.extract_lane(counts, 1);
  return v128.load64_lane(entropies + (second << 3), v128.load64_zero(entropies + (first << 3)), 1);
}

/** Σ c·log2(c) over five bins for two of four nodes, given how many values there are and how many pass each edge. */
@inline function sumBins(entropies: usize, high: bool, all: v128, a: v128, b: v128, c: v128, d: v128): v128 {
  const low = i64x2.add(lookUp(entropies, i32x4.sub(all, a), high), lookUp(entropies, i32x4.sub(a, b), high));
  const middle = i64x2.add(lookUp(entropies, i32x4.sub(b, c), high), lookUp(entropies, i32x4.sub(c, d), high));
  return i64x2.add(i64x2.add(low, middle), lookUp(entropies, d, high));
}

/** Fills INFORMATION for the binned query and the four nodes whose first weights are at `weights`. */
export function measureInformation(net: Net, weights: usize): void {
  const entropies = net.entropies;
  const none = i32x4.splat(0);
  let low = none, high = none, allA = none, allB = none, allC = none, allD = none;
  let at = net.binned;
  for (let bin = 0; bin < 5; bin++) {
    const end = load<usize>(BIN_ENDS + 4 * bin);
    if (at == end) continue;
    const count = i32x4.splat(i32(end - at) >> 2);
    let a = none, b = none, c = none, d = none;
    for (; at < end; at += 4) {
      const weight = v128.load(weights + load<usize>(at));
      a = i32x4.sub(a, f32x4.ge(weight, v128.load32_splat(EDGES)));
      b = i32x4.sub(b, f32x4.ge(weight, v128.load32_splat(EDGES + 4)));
      c = i32x4.sub(c, f32x4.ge(weight, v128.load32_splat(EDGES + 8)));
      d = i32x4.sub(d, f32x4.ge(weight, v128.load32_splat(EDGES + 12)));
    }
    low = i64x2.add(low, sumBins(entropies, false, count, a, b, c, d));
    high = i64x2.add(high, sumBins(entropies, true, count, a, b, c, d));
    allA = i32x4.add(allA, a), allB = i32x4.add(allB, b), allC = i32x4.add(allC, c), allD = i32x4.add(allD, d);
  }
  const all = i32x4.splat(i32(at - net.binned) >> 2);
  const own = i64x2.splat(queryEntropy);
  low = i64x2.sub(sumBins(entropies, false, all, allA, allB, allC, allD), i64x2.add(low, low));
  high = i64x2.sub(sumBins(entropies, true, all, allA, allB, allC, allD), i64x2.add(high, high));
  v128.store(INFORMATION, i64x2.add(own, low));
  v128.store(INFORMATION, i64x2.add(own, high), 16);
}

@inline export function toBits(net: Net, information: i64): f64 {
  return f64(information) / (UNIT * f64((termsEnd - net.terms) / TERM));
}
