// Rows and weights as 16-bit whole numbers, for estimates.ts.

import { greatest, least } from "./lanes";
import { AHEAD, INFINITIES, Net, PLANE, weightsOf } from "./net";

/** Adding this rounds to a whole number and leaves it in the low bits. */
const WHOLE: f32 = 12582912;

/** A scale and an offset: a value v becomes the low half of v · scale + offset. */
const FIT = memory.data(8, 4);
/** How far a distance between rounded values may be from the true one, in their units. */
export let error: f32 = 0;

/** The bytes of a rounded row: whole vectors. */
@inline export function roundedBytes(net: Net): usize {
  return (2 * net.dimensions + 15) & ~15;
}

/** A rounded tile is a plane of half its nodes' squared lengths, then planes with two dimensions in every lane. */
@inline export function roundedOf(net: Net, tile: i32): usize {
  return net.roundedTiles + PLANE * tile * ((net.dimensions + 3) >> 1);
}

/** Fits the rounding to the weights and some rows, between which all later weights lie. False if it cannot be. */
export function fitRounding(net: Net, rows: usize, count: i32): bool {
  let lows = v128.load(INFINITIES), highs = v128.load(INFINITIES, 16), moreLows = lows, moreHighs = highs;
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 32) {
    const left = v128.load(at), right = v128.load(at, 16);
    lows = f32x4.pmin(lows, left), moreLows = f32x4.pmin(moreLows, right);
    highs = f32x4.pmax(highs, left), moreHighs = f32x4.pmax(moreHighs, right);
  }
  for (let at = rows, last = rows + 4 * count * net.dimensions - 16; at < last + 16; at += 16) {
    const values = v128.load(min(at, last));
    lows = f32x4.pmin(lows, values);
    highs = f32x4.pmax(highs, values);
  }
  const low = f32x4.extract_lane(least(f32x4.pmin(lows, moreLows)), 0);
  const high = f32x4.extract_lane(greatest(f32x4.pmax(highs, moreHighs)), 0);
  const size = max(abs(low), abs(high));
  const root = sqrt(f32(net.dimensions));
  // No dot product passes 2³¹, even if rounding takes weights a little out of the range.
  const scale: f32 = (45000 / root - 2) / ((high - low) / 2 + size * 2e-4);
  store<f32>(FIT, scale);
  store<f32>(FIT, WHOLE - ((low + high) / 2) * scale, 4);
  // Half a unit for each of a row's and a node's values, the rounding of the product, and that of the steps ahead.
  error = root * (1.01 + f32(AHEAD + 1) * size * scale * 8e-7);
  memory.fill(net.rounded, 0, net.tiles);
  // Where scores underflow they tie, whatever the estimates say.
  return high - low > 1e-11;
}

@inline function round(at: usize, scale: v128, offset: v128): v128 {
  return f32x4.add(f32x4.mul(v128.load(at), scale), offset);
}

/** Rounds a row to `out`, with its sign turned. */
export function roundRow(net: Net, row: usize, out: usize): void {
  const scale = v128.load32_splat(FIT), offset = v128.load32_splat(FIT + 4);
  const end = out + 2 * net.dimensions;
  for (; out < end; out += 16, row += 32) {
    const low = round(row, scale, offset), high = round(row + 16, scale, offset);
    v128.store(out, i16x8.neg(v128.shuffle<i16>(low, high, 0, 2, 4, 6, 8, 10, 12, 14)));
  }
  v128.store(end, i32x4.splat(0));
}

/** Rounds four nodes' weights in two planes, `next` apart, into one vector. Returns their squared lengths. */
@inline function roundQuad(from: usize, next: usize, out: usize, scale: v128, offset: v128): v128 {
  const odd = next ? i32x4.shl(round(from + next, scale, offset), 16) : i32x4.splat(0);
  const pairs = v128.shuffle<i16>(round(from, scale, offset), odd, 0, 9, 2, 11, 4, 13, 6, 15);
  v128.store(out, pairs);
  return i32x4.dot_i16x8_s(pairs, pairs);
}

/** Halves squared lengths. w − w keeps the NaN of a lane past the edge. */
@inline function halve(lengths: v128, weights: v128): v128 {
  return f32x4.add(f32x4.mul(f32x4.convert_i32x4_s(lengths), f32x4.splat(0.5)), f32x4.sub(weights, weights));
}

/** Rounds a tile, unless it has been and has not moved since. */
export function roundTile(net: Net, tile: i32): void {
  if (load<bool>(net.rounded + tile)) return;
  store<bool>(net.rounded + tile, true);
  const scale = v128.load32_splat(FIT), offset = v128.load32_splat(FIT + 4);
  const last = weightsOf(net, tile + 1) - PLANE;
  for (let quad: usize = 0; quad < PLANE; quad += 32) {
    const first = weightsOf(net, tile) + quad, lengths = roundedOf(net, tile) + quad;
    let a = i32x4.splat(0), b = a;
    let at = first, out = lengths + PLANE;
    for (; at < last; at += 2 * PLANE, out += PLANE) {
      a = i32x4.add(a, roundQuad(at, PLANE, out, scale, offset));
      b = i32x4.add(b, roundQuad(at + 16, PLANE, out + 16, scale, offset));
    }
    if (net.dimensions & 1) {
      a = i32x4.add(a, roundQuad(at, 0, out, scale, offset));
      b = i32x4.add(b, roundQuad(at + 16, 0, out + 16, scale, offset));
    }
    v128.store(lengths, halve(a, v128.load(first)));
    v128.store(lengths, halve(b, v128.load(first, 16)), 16);
  }
}
