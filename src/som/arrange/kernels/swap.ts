// Sets each line of the grid against another, shifted at random, and swaps the rows of two cells wherever that brings
// them nearer their goals: for rows a and b with goals s and t, wherever (a − b) · (s − t) < 0.

import {
  CELL, goals, height, irregular, keys, lengths, lineBytes, planeBytes, planes, tags, width, wordLineBytes, wrap,
} from "./grid";

/** Read from 4 · (4 − n) bytes on, the first n lanes are set. */
const FIRST_LANES = memory.data<i32>([-1, -1, -1, -1, 0, 0, 0, 0], 16);

let state: u32 = 1;

/** A whole number from 0 up to `count`, by Marsaglia's xorshift. */
@inline function draw(count: i32): i32 {
  state ^= state << 13;
  state ^= state >> 17;
  state ^= state << 5;
  return i32((u64(state) * u64(count)) >> 32);
}

@inline function gain(a: usize, b: usize, toGoals: usize, half: usize): v128 {
  const rows = i16x8.sub(v128.load(a + half), v128.load(b + half));
  return i32x4.dot_i16x8_s(rows, i16x8.sub(v128.load(a + toGoals + half), v128.load(b + toGoals + half)));
}

/** Swaps the chosen lanes. Where the two overlap, `b` must be the later, so that its new lanes are stored last. */
@inline function exchange(a: usize, b: usize, chosen: v128): void {
  const first = v128.load(a), second = v128.load(b), change = v128.and(v128.xor(first, second), chosen);
  v128.store(a, v128.xor(first, change));
  v128.store(b, v128.xor(second, change));
}

/** Tries the pairs in `lanes` of the four cells from `a` on and the four from `b` on. */
@inline function tryQuad(
  narrow: bool, uneven: bool, a: usize, b: usize, tagA: usize, tagB: usize, lanes: v128, toGoals: usize,
): void {
  let low = gain(a, b, toGoals, 0), high = gain(a, b, toGoals, 16);
  const stride = planeBytes, bytes = lineBytes;
  for (let at = stride; !narrow && at < bytes; at += stride) {
    low = i32x4.add(low, gain(a + at, b + at, toGoals, 0));
    high = i32x4.add(high, gain(a + at, b + at, toGoals, 16));
  }
  let sum = i32x4.add(v128.shuffle<i32>(low, high, 0, 2, 4, 6), v128.shuffle<i32>(low, high, 1, 3, 5, 7));
  if (uneven) {
    // An empty cell holds zeros, but is no distance from any goal.
    const flagsA = v128.load(tagA), flagsB = v128.load(tagB), toLengths = lengths - tags;
    const gap = i32x4.sub(v128.load(tagA + toLengths), v128.load(tagB + toLengths));
    sum = i32x4.add(sum, i32x4.sub(v128.and(gap, i32x4.shr_s(flagsA, 31)), v128.and(gap, i32x4.shr_s(flagsB, 31))));
    lanes = v128.andnot(lanes, i32x4.shr_s(i32x4.shl(v128.or(flagsA, flagsB), 1), 31));
  }
  const chosen = v128.and(i32x4.shr_s(sum, 31), lanes);
  exchange(tagA, tagB, chosen);
  low = v128.shuffle<i32>(chosen, chosen, 0, 0, 1, 1), high = v128.shuffle<i32>(chosen, chosen, 2, 2, 3, 3);
  if (narrow) {
    exchange(a, b, low);
    exchange(a + 16, b + 16, high);
    return;
  }
  if (v128.any_true(low)) for (let at: usize = 0; at < bytes; at += stride) exchange(a + at, b + at, low);
  if (v128.any_true(high)) for (let at: usize = 16; at < bytes; at += stride) exchange(a + at, b + at, high);
}

/** Tries `count` cells from (x, y) on against as many from (u, v) on. In one line, u must be past x. */
@inline function tryRun(narrow: bool, uneven: bool, x: i32, y: i32, u: i32, v: i32, count: i32): void {
  let a = keys + lineBytes * y + CELL * x, b = keys + lineBytes * v + CELL * u;
  let tagA = tags + wordLineBytes * y + 4 * x, tagB = tags + wordLineBytes * v + 4 * u;
  // Cells under four apart in one line would be in two pairs at once.
  const close = y == v && u - x < 4;
  const most = close ? u - x : 4, advance = close ? 2 * most : 4, toGoals = goals - keys;
  const all = v128.load(FIRST_LANES + 4 * (4 - most));
  for (; count >= most; count -= advance) {
    tryQuad(narrow, uneven, a, b, tagA, tagB, all, toGoals);
    a += CELL * advance, b += CELL * advance, tagA += 4 * advance, tagB += 4 * advance;
  }
  if (count > 0) tryQuad(narrow, uneven, a, b, tagA, tagB, v128.load(FIRST_LANES + 4 * (4 - count)), toGoals);
}

// A function for each kind of grid, or the compiler would merge them and test the flags in the innermost loop.
function tryNarrowRun(x: i32, y: i32, u: i32, v: i32, count: i32): void {
  tryRun(true, false, x, y, u, v, count);
}

function tryWideRun(x: i32, y: i32, u: i32, v: i32, count: i32): void {
  tryRun(false, false, x, y, u, v, count);
}

function tryIrregularRun(x: i32, y: i32, u: i32, v: i32, count: i32): void {
  tryRun(false, true, x, y, u, v, count);
}

/** Tries the cells of line `y` against those `shift` further on in line `v`, from `first` on and short of the edge. */
function tryLines(y: i32, v: i32, shift: i32, first: i32): void {
  const count = width - shift - first;
  if (irregular) tryIrregularRun(first, y, first + shift, v, count);
  else if (planes == 1) tryNarrowRun(first, y, first + shift, v, count);
  else tryWideRun(first, y, first + shift, v, count);
}

/** Gives every line `passes` tries, each within `radius` or, for every second one, within up to `reach`. */
export function swapAll(radius: i32, reach: i32, passes: i32, seed: u32): void {
  state = seed | 1;
  for (let y = 0; y < height; y++) {
    for (let pass = 0; pass < passes; pass++) {
      const far = pass & 1 && reach > radius ? max(radius, reach >> draw(32 - clz(reach / radius))) : radius;
      const down = min(far, wrap ? height >> 1 : height - 1), across = min(far, wrap ? width >> 1 : width - 1);
      const top = wrap ? y - down : max(y - down, 0), bottom = wrap ? y + down : min(y + down, height - 1);
      const v = (top + draw(bottom - top + 1) + height) % height;
      const shift = v == y ? 1 + draw(across) : draw(2 * across + 1) - across;
      if (shift >= width) continue;
      const from = shift < 0 ? v : y, to = shift < 0 ? y : v, by = abs(shift);
      tryLines(from, to, by, v == y && by < 4 ? draw(2) * by : 0);
      if (wrap && by > 0) tryLines(to, from, width - by, 0);
    }
  }
}
