// Gives every cell its goal: the mean of the rows in a square around it, mixed with its target if it has one.
//
// The square's sums slide down the columns and then along each line, so any radius costs the same. Past an open
// edge the grid is mirrored.

import {
  CELL, goals, height, irregular, keys, lengths, lineBytes, LOCKED, NO_TARGET, padded, planeBytes, planes, shares,
  sums, tags, targets, width, wordLineBytes, wrap,
} from "./grid";

/** A pinned row counts for this share of the square's cells, so that like rows gather around it. */
const PIN_SHARE: f32 = 0.25;
/** Adding this rounds to a whole number and leaves it in the low bits. */
const WHOLE: f32 = 12582912;

/** The line or column that stands at `i`, which may be past either edge. */
@inline function fold(i: i32, length: i32): i32 {
  if (i < 0) return wrap ? i + length : -1 - i;
  if (i >= length) return wrap ? i - length : 2 * length - 1 - i;
  return i;
}

/** Moves the columns' sums down a line, on a grid where every cell counts the same. */
function slideEven(entering: usize, leaving: usize): void {
  for (let sum = sums, end = entering + lineBytes; entering < end; entering += 16, leaving += 16, sum += 32) {
    const change = i16x8.sub(v128.load(entering), v128.load(leaving));
    v128.store(sum, f32x4.add(v128.load(sum), f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_s(change))));
    v128.store(sum, f32x4.add(v128.load(sum, 16), f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_s(change))), 16);
  }
}

/** Adds a line to the columns' sums, or takes it away with a `sign` of −1. An empty cell has no weight. */
function addLine(y: i32, sign: f32, pinWeight: f32): void {
  const weights = sums + 2 * lineBytes;
  for (let x = 0, tag = tags + wordLineBytes * y; x < width; x++, tag += 4) {
    const flags = v128.load32_splat(tag);
    const locked = i32x4.shr_s(i32x4.shl(flags, 1), 31);
    const weight = v128.andnot(v128.bitselect(f32x4.splat(sign * pinWeight), f32x4.splat(sign), locked), i32x4.shr_s(flags, 31));
    v128.store(shares + 16 * x, weight);
    v128.store(weights + 16 * x, f32x4.add(v128.load(weights + 16 * x), weight));
  }
  for (let plane = 0; plane < planes; plane++) {
    let key = keys + lineBytes * y + planeBytes * plane, sum = sums + 2 * planeBytes * plane;
    for (let weight = shares, end = weight + 16 * width; weight < end; weight += 16, key += CELL, sum += 16) {
      const weighted = f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(key)), v128.load(weight));
      v128.store(sum, f32x4.add(v128.load(sum), weighted));
    }
  }
}

/** Copies a line of sums to `padded`, with `radius` more at each end, and returns the first square's sum less its last column. */
function pad(line: usize, radius: i32): v128 {
  const first = padded + 16 * radius, last = first + 16 * (width - 1);
  memory.copy(first, line, 16 * width);
  let sum = f32x4.splat(0);
  for (let i: usize = 0; i < usize(16 * radius); i += 16) {
    const before = v128.load(wrap ? last - i : first + i);
    v128.store(first - 16 - i, before);
    v128.store(last + 16 + i, v128.load(wrap ? first + i : last - i));
    sum = f32x4.add(sum, f32x4.add(before, v128.load(first + i)));
  }
  return sum;
}

/** Fills `shares` with 1 over the weight in each cell's square, or 0 where that holds no row. */
function shareLine(radius: i32): void {
  let sum = pad(sums + 2 * lineBytes, radius);
  for (let x: usize = 0, ahead: usize = 32 * radius; x < usize(16 * width); x += 16) {
    sum = f32x4.add(sum, v128.load(padded + x + ahead));
    v128.store(shares + x, v128.and(f32x4.div(f32x4.splat(1), sum), f32x4.gt(sum, f32x4.splat(0.5))));
    sum = f32x4.sub(sum, v128.load(padded + x));
  }
}

/** Writes one plane of a line's goals, two cells at a time. */
@inline function blurPlane(weighted: bool, line: usize, goal: usize, radius: i32, share: v128): void {
  let sum = pad(line, radius);
  const whole = f32x4.splat(WHOLE), ahead: usize = 32 * radius, toShares = shares - padded;
  for (let at = padded, end = at + 16 * width; at < end; at += 32, goal += 16) {
    const entering = v128.load(at + ahead), change = f32x4.sub(entering, v128.load(at));
    const nextChange = f32x4.add(change, v128.load(at + ahead, 16));
    const first = f32x4.add(f32x4.mul(f32x4.add(sum, entering), weighted ? v128.load(at + toShares) : share), whole);
    const second = f32x4.add(f32x4.mul(f32x4.add(sum, nextChange), weighted ? v128.load(at + toShares, 16) : share), whole);
    v128.store(goal, v128.shuffle<i16>(first, second, 0, 2, 4, 6, 8, 10, 12, 14));
    sum = f32x4.add(sum, f32x4.sub(nextChange, v128.load(at, 16)));
  }
}

function blurEvenPlane(line: usize, goal: usize, radius: i32, share: f32): void {
  blurPlane(false, line, goal, radius, f32x4.splat(share));
}

function blurWeightedPlane(line: usize, goal: usize, radius: i32): void {
  blurPlane(true, line, goal, radius, f32x4.splat(0));
}

/** Moves a line's goals a share of the way to its targets. */
function mixTargets(y: i32, likeness: f32): void {
  const share = i16x8.splat(i16(likeness * 32767)), none = i16x8.splat(NO_TARGET);
  for (let at = lineBytes * y, end = at + lineBytes; at < end; at += 16) {
    const goal = v128.load(goals + at), target = v128.load(targets + at);
    const move = v128.andnot(i16x8.q15mulr_sat_s(i16x8.sub(target, goal), share), i16x8.eq(target, none));
    v128.store(goals + at, i16x8.add(goal, move));
  }
}

/** Notes half the squared length of each of a line's goals. */
function measureGoals(y: i32): void {
  for (let x = 0; x < width; x += 4) {
    let low = i32x4.splat(0), high = low;
    for (let at = goals + lineBytes * y + CELL * x, end = at + lineBytes; at < end; at += planeBytes) {
      low = i32x4.add(low, i32x4.dot_i16x8_s(v128.load(at), v128.load(at)));
      high = i32x4.add(high, i32x4.dot_i16x8_s(v128.load(at, 16), v128.load(at, 16)));
    }
    const squares = i32x4.add(v128.shuffle<i32>(low, high, 0, 2, 4, 6), v128.shuffle<i32>(low, high, 1, 3, 5, 7));
    v128.store(lengths + wordLineBytes * y + 4 * x, i32x4.shr_u(squares, 1));
  }
}

/** The radius along a side, at which no cell counts more than twice. */
@inline function fitRadius(radius: i32, length: i32): i32 {
  return min(radius, wrap ? (length - 1) >> 1 : length - 1);
}

export function blur(radius: i32, likeness: f32): void {
  const across = fitRadius(radius, width), down = fitRadius(radius, height);
  const area: f32 = (2 * f32(across) + 1) * (2 * f32(down) + 1), pinWeight = ceil<f32>(PIN_SHARE * area);
  memory.fill(sums, 0, 2 * (lineBytes + planeBytes));
  for (let y = -down; y <= down; y++) addLine(fold(y, height), 1, pinWeight);
  for (let y = 0; y < height; y++) {
    if (irregular) shareLine(across);
    for (let plane = 0; plane < planes; plane++) {
      const line = sums + 2 * planeBytes * plane, goal = goals + lineBytes * y + planeBytes * plane;
      if (irregular) blurWeightedPlane(line, goal, across);
      else blurEvenPlane(line, goal, across, 1 / area);
    }
    if (targets) mixTargets(y, likeness);
    if (targets && irregular) measureGoals(y);
    const entering = fold(y + down + 1, height), leaving = fold(y - down, height);
    if (irregular) {
      addLine(entering, 1, pinWeight);
      addLine(leaving, -1, pinWeight);
    } else {
      slideEven(keys + lineBytes * entering, keys + lineBytes * leaving);
    }
  }
}
