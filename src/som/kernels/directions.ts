// Under the cosine metric a key is the node's unit vector, since 1 − cos is half the squared distance between unit
// vectors. A zero vector points along one extra axis, at right angles to all others.
//
// While steps move much of a narrow map, keys are lazy: a moved tile is only marked, and its keys are worked out when
// it is next read. The boxes then hold the weights, and angles.ts scores them.

import { boxOfTile, storeBox } from "./boxes";
import { leastOf } from "./lanes";
import { INFINITIES, Net, PLANE, weightsOf } from "./net";

/** With more dimensions than this, boxes of weights rule out too little. */
export const MOST_LAZY = 4;
/** Where the boxes of lazy keys go, which nothing reads. */
const UNUSED_BOX = memory.data(128 * (MOST_LAZY + 1), 16);

@inline function addSquare(sum: v128, at: usize, scale: v128): v128 {
  const weights = v128.load(at);
  return f32x4.add(sum, f32x4.mul(f32x4.mul(weights, weights), scale));
}

/** Turns four squared lengths into lengths, with 1 for 0, and writes their keys on the extra axis. */
@inline function toLength(sum: v128, extra: usize, one: v128): v128 {
  const zero = v128.and(f32x4.eq(sum, f32x4.splat(0)), one);
  const length = f32x4.add(f32x4.sqrt(sum), zero);
  // Multiplying keeps the NaN of a lane past the edge.
  v128.store(extra, f32x4.mul(zero, length));
  return length;
}

@inline function normalizeQuad(from: usize, to: usize, quad: usize, length: v128): v128 {
  const key = f32x4.div(v128.load(from + quad), length);
  v128.store(to + quad, key);
  return key;
}

/** Brings a tile's keys and their box up to date with its weights. */
export function normalizeKeys(net: Net, tile: i32): void {
  const first = weightsOf(net, tile), end = weightsOf(net, tile + 1);
  let l0 = f32x4.splat(0), l1 = l0, l2 = l0, l3 = l0, l4 = l0, l5 = l0, l6 = l0, l7 = l0;
  for (let at = first, scales = net.scales; at < end; at += PLANE, scales += 4) {
    const scale = v128.load32_splat(scales);
    l0 = addSquare(l0, at, scale), l1 = addSquare(l1, at + 16, scale);
    l2 = addSquare(l2, at + 32, scale), l3 = addSquare(l3, at + 48, scale);
    l4 = addSquare(l4, at + 64, scale), l5 = addSquare(l5, at + 80, scale);
    l6 = addSquare(l6, at + 96, scale), l7 = addSquare(l7, at + 112, scale);
  }
  store<bool>(net.staleKeys + tile, false);
  let keys = net.keys + PLANE * tile * net.keyCount, box = net.lazyKeys ? UNUSED_BOX : boxOfTile(net, tile);
  const extra = keys + (end - first), one = f32x4.splat(1);
  // On the extra axis, only a zero vector's key is above 0.
  const shortest = i32x4.min_u(leastOf(l0, l1, l2, l3), leastOf(l4, l5, l6, l7));
  store<f32>(box + (end - first), 0);
  store<f32>(box + (end - first), f32(!i32x4.all_true(shortest)), 64);
  l0 = toLength(l0, extra, one), l1 = toLength(l1, extra + 16, one);
  l2 = toLength(l2, extra + 32, one), l3 = toLength(l3, extra + 48, one);
  l4 = toLength(l4, extra + 64, one), l5 = toLength(l5, extra + 80, one);
  l6 = toLength(l6, extra + 96, one), l7 = toLength(l7, extra + 112, one);
  for (let at = first; at < end; at += PLANE, keys += PLANE, box += PLANE) {
    let key = normalizeQuad(at, keys, 0, l0);
    let low = f32x4.pmin(v128.load(INFINITIES), key), high = f32x4.pmax(v128.load(INFINITIES, 16), key);
    key = normalizeQuad(at, keys, 16, l1), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 32, l2), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 48, l3), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 64, l4), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 80, l5), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 96, l6), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    key = normalizeQuad(at, keys, 112, l7), low = f32x4.pmin(low, key), high = f32x4.pmax(high, key);
    storeBox(box, low, high);
  }
}

/** The address of a tile's keys, which are up to date. */
@inline export function keysOf(net: Net, tile: i32): usize {
  if (net.lazyKeys && load<bool>(net.staleKeys + tile)) normalizeKeys(net, tile);
  return net.keys + PLANE * tile * net.keyCount;
}

@inline export function keyAt(net: Net, place: i32): usize {
  return keysOf(net, place >> 5) + ((place & 31) << 2);
}
