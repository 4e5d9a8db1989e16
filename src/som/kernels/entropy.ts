// The informational distance: 2·H(X,Y) − H(X) − H(Y) over a 5×5 histogram of the pairs of values.

import { Net } from "./net";
import { TERM, termsEnd, VALUE } from "./query";

// Logarithms are whole numbers of this unit, so that sums are exact in any order and equal distances tie.
const UNIT: f64 = 4294967296;
const COUNTS = memory.data(35 * 4, 16);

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

@inline function bin(value: f32): i32 {
  return i32(value >= 0.2) + i32(value >= 0.4) + i32(value >= 0.6) + i32(value >= 0.8);
}

/** Counts one more in a cell and returns how much its c·log2(c) grew. */
@inline function tally(entropies: usize, cell: i32): i64 {
  const count = load<i32>(COUNTS + (cell << 2));
  store<i32>(COUNTS + (cell << 2), count + 1);
  return load<i64>(entropies + (count << 3), 8) - load<i64>(entropies + (count << 3));
}

/** The distance in bits from the query to the node whose first weight is at `weight`. */
export function information(net: Net, weight: usize): f64 {
  const entropies = net.entropies;
  for (let at: usize = 0; at < 140; at += 4) store<i32>(COUNTS + at, 0);
  let sum: i64 = 0;
  for (let term = net.terms; term < termsEnd; term += TERM) {
    const x = bin(load<f32>(term, VALUE));
    const y = bin(load<f32>(weight + load<usize>(term)));
    sum += tally(entropies, 25 + x) + tally(entropies, 30 + y) - 2 * tally(entropies, 5 * x + y);
  }
  return f64(sum) / (UNIT * f64((termsEnd - net.terms) / TERM));
}
