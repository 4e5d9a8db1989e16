// Copies an arrangement into the grid as 16-bit integers, and its rows' nodes back out.

import {
  CELL, dimensions, EMPTY, height, irregular, keys, lineBytes, LOCKED, middles, NO_TARGET, planeBytes, planes, tags,
  targets, width, wordLineBytes,
} from "./grid";

/** The greatest distance between two rounded rows, at which no sum of products passes 2³¹. */
const DIAGONAL: f64 = 45000;
/** The greatest range of one rounded dimension, at which no difference passes 2¹⁵. */
const RANGE: f64 = 32000;
/** Adding this rounds to a whole number and leaves it in the low bits. */
const WHOLE: f32 = 12582912;

let scale: f32 = 1;

/** The lanes of a plane that hold a dimension. */
@inline function lanesOf(plane: i32): v128 {
  return i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(dimensions - 4 * plane));
}

/** Finds the middles and the one scale that fit all the rows and targets, which lie together at `values`. */
function fit(values: usize, count: i32): void {
  let squares: f64 = 0, widest: f64 = 0;
  const stride: usize = 4 * dimensions;
  for (let plane = 0; plane < planes; plane++) {
    let low = f32x4.splat(Infinity), high = f32x4.splat(-Infinity);
    for (let at = values + 16 * plane, end = at + stride * count; at < end; at += stride) {
      // NaN is passed over as the second operand.
      low = f32x4.pmin(low, v128.load(at));
      high = f32x4.pmax(high, v128.load(at));
    }
    const middle = middles + 16 * plane;
    v128.store(middle, v128.and(f32x4.sub(high, low), lanesOf(plane)));
    for (let lane: usize = 0; lane < 16; lane += 4) {
      const range = f64(f32.load(middle + lane));
      squares += range * range;
      widest = max(widest, range);
    }
    v128.store(middle, f32x4.mul(f32x4.add(low, high), f32x4.splat(0.5)));
  }
  // Where the range is a few float32 steps, its middle is rounded too, so values are also clamped.
  scale = f32(min(min((DIAGONAL - sqrt(f64(dimensions))) / sqrt(squares), RANGE / widest), 1e30));
}

/** Rounds the row at `from` to the cell at `to`. */
@inline function round(from: usize, to: usize, scales: v128): void {
  for (let plane = 0; plane < planes; plane++, to += planeBytes) {
    const values = v128.load(from + 16 * plane);
    let scaled = f32x4.mul(f32x4.sub(values, v128.load(middles + 16 * plane)), scales);
    scaled = f32x4.pmax(f32x4.splat(-16000), f32x4.pmin(f32x4.splat(16000), scaled));
    let whole = f32x4.add(scaled, f32x4.splat(WHOLE));
    whole = v128.and(v128.bitselect(whole, i32x4.splat(NO_TARGET), f32x4.eq(values, values)), lanesOf(plane));
    v128.store64_lane(to, v128.shuffle<i16>(whole, whole, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}

@inline function tagOf(node: i32): usize {
  const y = node / width;
  return tags + wordLineBytes * y + 4 * (node - y * width);
}

/**
 * Fills the grid. `values` holds `count` rows, and then a target for each node if there are any. `nodes` holds each
 * row's node, and `locked` the nodes whose contents stay.
 */
export function load(values: usize, count: i32, nodes: usize, locked: usize, lockedCount: i32): void {
  fit(values, count + (targets ? width * height : 0));
  const scales = f32x4.splat(scale), stride: usize = 4 * dimensions;
  if (irregular) {
    memory.fill(keys, 0, lineBytes * height);
    // Only targets may move the gaps. Left to themselves, unlike rows would push apart into a maze.
    const gap = targets ? EMPTY : EMPTY | LOCKED;
    for (let at = tags; at < tags + wordLineBytes * height; at += 4) i32.store(at, gap);
  }
  for (let row = 0; row < count; row++, values += stride) {
    const node = i32.load(nodes + 4 * row), y = node / width, x = node - y * width;
    round(values, keys + lineBytes * y + CELL * x, scales);
    i32.store(tags + wordLineBytes * y + 4 * x, row);
  }
  for (let i = 0; i < lockedCount; i++) {
    const tag = tagOf(i32.load(locked + 4 * i));
    i32.store(tag, i32.load(tag) | LOCKED);
  }
  for (let y = 0; targets && y < height; y++) {
    for (let x = 0; x < width; x++, values += stride) round(values, targets + lineBytes * y + CELL * x, scales);
  }
}

/** Writes each row's node. */
export function store(nodes: usize): void {
  for (let y = 0, node = 0; y < height; y++) {
    for (let at = tags + wordLineBytes * y, end = at + 4 * width; at < end; at += 4, node++) {
      const tag = i32.load(at);
      if (tag >= 0) i32.store(nodes + 4 * (tag & ~LOCKED), node);
    }
  }
}
