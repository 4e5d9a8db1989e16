// For wide rows that boxes cannot prune. Sixteen rows ahead are measured against every node at once, in 16-bit
// integers, at a quarter of the cost. These estimates only sift: the tiles within their error of the best are then
// scored in full, so the BMU is the same.
//
// When a step moves w a share a of the way to x, its squared distance to a later row y becomes
// (1 − a)|w − y|² + a|x − y|² − a(1 − a)|w − x|². So the estimates follow training without reading a weight.
// Each is kept in two parts: one for its row, which moves as a weight does, and one that all of a node's share.

import { greatest, least } from "./lanes";
import { Boxing, moveTile } from "./move";
import { INFINITIES, Net, PLANE, weightsOf } from "./net";

/** The fewest dimensions at which estimates pay, and how many rows they look ahead. */
export const WIDE = 28;
export const AHEAD = 16;

/** The squared lengths of the rounded rows, and the squared distances between them. */
const LENGTHS = memory.data(4 * AHEAD, 16);
const BETWEEN = memory.data(4 * AHEAD * AHEAD, 16);

// A value v is rounded to the whole number (v − middle) · scale; estimates are in those units.
let middle: f32 = 0;
let scale: f32 = 0;
/** How far an estimated distance may be from the true one. */
let error: f32 = 0;
let ahead = 0;

/** The bytes of a rounded row: whole vectors. */
@inline export function roundedBytes(net: Net): usize {
  return (2 * net.dimensions + 15) & ~15;
}

@inline function sharedOf(net: Net, tile: i32): usize {
  return net.estimates + PLANE * (AHEAD + 1) * tile;
}

@inline function ownOf(net: Net, tile: i32, k: i32): usize {
  return sharedOf(net, tile) + PLANE * (k + 1);
}

/** Four nodes' estimates for row `k`. */
@inline export function estimatesAt(net: Net, tile: i32, k: i32, quad: usize): v128 {
  return f32x4.add(v128.load(sharedOf(net, tile) + quad), v128.load(ownOf(net, tile, k) + quad));
}

/** Fits the rounding to the weights and some rows, between which all later weights lie. False if it cannot be. */
export function fitEstimates(net: Net, rows: usize, count: i32): bool {
  let lows = v128.load(INFINITIES), highs = v128.load(INFINITIES, 16);
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 16) {
    lows = f32x4.pmin(lows, v128.load(at));
    highs = f32x4.pmax(highs, v128.load(at));
  }
  for (let at = rows, last = rows + 4 * count * net.dimensions - 16; at < last + 16; at += 16) {
    const values = v128.load(min(at, last));
    lows = f32x4.pmin(lows, values);
    highs = f32x4.pmax(highs, values);
  }
  const low = f32x4.extract_lane(least(lows), 0);
  const high = f32x4.extract_lane(greatest(highs), 0);
  const size = max(abs(low), abs(high));
  const root = sqrt(f32(net.dimensions));
  middle = (low + high) / 2;
  // No dot product passes 2³¹, even if rounding takes weights a little out of the range.
  scale = (45000 / root - 1) / ((high - low) / 2 + size * 2e-4);
  // Half a unit for each of a row's and a node's values, and the rounding of the weights in the steps ahead.
  error = root * (1.01 + f32(AHEAD) * size * scale * 8e-7);
  // Where scores underflow they tie, whatever the estimates say.
  return high - low > 1e-11;
}

/** Whole numbers in the low half of each lane, left there by adding 1.5 · 2²³. */
@inline function round(values: v128, middles: v128, scales: v128, magic: v128): v128 {
  return f32x4.add(f32x4.mul(f32x4.sub(values, middles), scales), magic);
}

@inline function addDot(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

function dotRows(a: usize, b: usize, bytes: usize): f32 {
  let sum = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = addDot(sum, v128.load(a + at), v128.load(b + at));
  sum = i32x4.add(sum, v128.shuffle<u32>(sum, sum, 2, 3, 0, 1));
  return f32(i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1));
}

function roundRows(net: Net, rows: usize): void {
  const bytes = roundedBytes(net);
  for (let k = 0; k < ahead; k++) {
    const row = net.roundedRows + bytes * k;
    v128.store(row + bytes - 16, i32x4.splat(0));
    for (let at = row, end = row + 2 * net.dimensions; at < end; at += 2, rows += 4) {
      store<i16>(at, reinterpret<i32>((load<f32>(rows) - middle) * scale + 12582912));
    }
    const length = dotRows(row, row, bytes);
    store<f32>(LENGTHS + 4 * k, length);
    for (let j = 0; j < k; j++) {
      const dot = dotRows(row, net.roundedRows + bytes * j, bytes);
      store<f32>(BETWEEN + 4 * (AHEAD * j + k), length + load<f32>(LENGTHS + 4 * j) - 2 * dot);
    }
  }
}

/** Rounds four nodes' weights in two planes, `next` apart, into one vector. Returns their squared lengths. */
@inline function roundQuad(from: usize, next: usize, out: usize, middles: v128, scales: v128, magic: v128, mask: v128): v128 {
  const even = round(v128.load(from), middles, scales, magic);
  const odd = i32x4.shl(round(v128.load(from + next), middles, scales, magic), 16);
  const pairs = next ? v128.shuffle<i16>(even, odd, 0, 9, 2, 11, 4, 13, 6, 15) : v128.and(even, mask);
  v128.store(out, pairs);
  return i32x4.dot_i16x8_s(pairs, pairs);
}

/** Rounds a tile into planes that hold two dimensions each, side by side in every lane. */
function roundTile(net: Net, tile: i32): void {
  const middles = f32x4.splat(middle), scales = f32x4.splat(scale), magic = f32x4.splat(12582912), mask = i32x4.splat(0xffff);
  const last = weightsOf(net, tile + 1) - PLANE;
  for (let quad: usize = 0; quad < PLANE; quad += 32) {
    const first = weightsOf(net, tile) + quad;
    let a = i32x4.splat(0), b = a;
    let at = first, out = net.roundedTile + quad;
    for (; at < last; at += 2 * PLANE, out += PLANE) {
      a = i32x4.add(a, roundQuad(at, PLANE, out, middles, scales, magic, mask));
      b = i32x4.add(b, roundQuad(at + 16, PLANE, out + 16, middles, scales, magic, mask));
    }
    if (net.dimensions & 1) {
      a = i32x4.add(a, roundQuad(at, 0, out, middles, scales, magic, mask));
      b = i32x4.add(b, roundQuad(at + 16, 0, out + 16, middles, scales, magic, mask));
    }
    // w − w keeps the NaN of a lane past the edge.
    const shared = sharedOf(net, tile) + quad, left = v128.load(first), right = v128.load(first, 16);
    v128.store(shared, f32x4.add(f32x4.convert_i32x4_s(a), f32x4.sub(left, left)));
    v128.store(shared, f32x4.add(f32x4.convert_i32x4_s(b), f32x4.sub(right, right)), 16);
  }
}

@inline function storeEstimate(out: usize, length: v128, dot: v128): void {
  const product = f32x4.convert_i32x4_s(dot);
  v128.store(out, f32x4.sub(length, f32x4.add(product, product)));
}

/** Estimates half of the rounded tile against rows `k` and `k + 1`. */
function estimateHalf(net: Net, half: usize, k: i32, out: usize): void {
  const bytes = roundedBytes(net);
  let a0 = i32x4.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
  let plane = net.roundedTile + half;
  let row = net.roundedRows + bytes * k;
  const end = row + 2 * net.dimensions;
  do {
    const a = v128.load32_splat(row), b = v128.load32_splat(row + bytes);
    let w = v128.load(plane);
    a0 = addDot(a0, w, a), b0 = addDot(b0, w, b), w = v128.load(plane, 16);
    a1 = addDot(a1, w, a), b1 = addDot(b1, w, b), w = v128.load(plane, 32);
    a2 = addDot(a2, w, a), b2 = addDot(b2, w, b), w = v128.load(plane, 48);
    a3 = addDot(a3, w, a), b3 = addDot(b3, w, b);
    plane += PLANE;
    row += 4;
  } while (row < end);
  const first = v128.load32_splat(LENGTHS + 4 * k), second = v128.load32_splat(LENGTHS + 4 * k + 4);
  storeEstimate(out, first, a0), storeEstimate(out + PLANE, second, b0);
  storeEstimate(out + 16, first, a1), storeEstimate(out + PLANE + 16, second, b1);
  storeEstimate(out + 32, first, a2), storeEstimate(out + PLANE + 32, second, b2);
  storeEstimate(out + 48, first, a3), storeEstimate(out + PLANE + 48, second, b3);
}

/** Estimates every node's squared distance to each of up to AHEAD fitted rows. */
export function estimate(net: Net, rows: usize, count: i32): void {
  ahead = count;
  roundRows(net, rows);
  for (let tile = 0; tile < net.tiles; tile++) {
    roundTile(net, tile);
    for (let i = 0; i < count + (count & 1); i++) {
      const half: usize = 64 * (i & 1);
      estimateHalf(net, half, i & ~1, ownOf(net, tile, i & ~1) + half);
    }
  }
}

/** Fills `net.nearest` for row `k`. No tile whose entry there is over the value returned holds its BMU. */
export function sift(net: Net, k: i32): f32 {
  let best = v128.load(INFINITIES);
  for (let tile = 0; tile < net.tiles; tile++) {
    let lowest = v128.load(INFINITIES);
    for (let quad: usize = 0; quad < PLANE; quad += 64) {
      lowest = f32x4.pmin(f32x4.pmin(lowest, estimatesAt(net, tile, k, quad)), estimatesAt(net, tile, k, quad + 16));
      lowest = f32x4.pmin(f32x4.pmin(lowest, estimatesAt(net, tile, k, quad + 32)), estimatesAt(net, tile, k, quad + 48));
    }
    store<f32>(net.nearest + 4 * tile, f32x4.extract_lane(least(lowest), 0));
    best = f32x4.pmin(best, lowest);
  }
  // An estimate is under 2³³, so each of the few operations a step makes on it rounds by 2⁹ at most. The scores
  // themselves round by a part in 2²⁴ for each dimension.
  const rounding = f32(k + 2) * 512 * 12;
  const reach = sqrt(max<f32>(f32x4.extract_lane(least(best), 0), 0) + rounding) + 2 * error;
  return reach * reach * (1 + f32(net.dimensions + 4) * 1.3e-7) + rounding;
}

/** Brings a tile's estimates for the rows after `k` up to date with its move toward row `k`. */
export function moveEstimates(net: Net, tile: i32, k: i32, pulls: usize): void {
  if (k + 1 == ahead) return;
  const one = f32x4.splat(1);
  for (let quad: usize = 0; quad < PLANE; quad += 16) {
    const pull = v128.load(pulls + quad);
    const at = sharedOf(net, tile) + quad;
    const lessened = f32x4.sub(v128.load(at), f32x4.mul(pull, estimatesAt(net, tile, k, quad)));
    v128.store(at, f32x4.mul(f32x4.sub(one, pull), lessened));
  }
  const gaps = BETWEEN + 4 * AHEAD * k;
  moveTile(
    Boxing.None, false, ownOf(net, tile, k + 1), 0, gaps + 4 * (k + 1), gaps + 4 * ahead,
    v128.load(pulls), v128.load(pulls, 16), v128.load(pulls, 32), v128.load(pulls, 48),
    v128.load(pulls, 64), v128.load(pulls, 80), v128.load(pulls, 96), v128.load(pulls, 112),
  );
}
