// For wide rows that boxes cannot prune. Sixteen rows ahead are measured against every node at once, in 16-bit
// integers, at a quarter of the cost. These estimates only sift: the tiles within their error of the best are then
// scored in full, so the BMU is the same.
//
// When a step moves w a share a of the way to x, its squared distance to a later row y becomes
// (1 − a)|w − y|² + a|x − y|² − a(1 − a)|w − x|². So the estimates follow training without reading a weight.

import { greatest, least } from "./lanes";
import { moved } from "./move";
import { INFINITIES, Net, PLANE, weightsOf } from "./net";

/** The fewest dimensions at which estimates pay, and how many rows they look ahead. */
export const WIDE = 28;
export const AHEAD = 16;

/** The squared lengths of the rounded rows, and the squared distances between them. */
const LENGTHS = memory.data(4 * AHEAD, 16);
const BETWEEN = memory.data(4 * AHEAD * AHEAD, 16);
/** The squared lengths of one tile's rounded weights. */
const NORMS = memory.data(128, 16);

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

/** Fits the rounding to the weights and some rows, between which all later weights lie. False if any is missing. */
export function fitEstimates(net: Net, rows: usize, count: i32): bool {
  let lows = v128.load(INFINITIES), highs = v128.load(INFINITIES, 16);
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 16) {
    lows = f32x4.pmin(lows, v128.load(at));
    highs = f32x4.pmax(highs, v128.load(at));
  }
  let gaps = i32x4.splat(0);
  for (let at = rows, last = rows + 4 * count * net.dimensions - 16; at < last + 16; at += 16) {
    const values = v128.load(min(at, last));
    gaps = v128.or(gaps, f32x4.ne(values, values));
    lows = f32x4.pmin(lows, values);
    highs = f32x4.pmax(highs, values);
  }
  const low = f32x4.extract_lane(least(lows), 0);
  const high = f32x4.extract_lane(greatest(highs), 0);
  const size = max(abs(low), abs(high));
  const root = sqrt(f32(net.dimensions));
  middle = (low + high) / 2;
  // No dot product passes 2³¹.
  scale = (45000 / root - 1) / ((high - low) / 2 + size * 1e-6);
  // Half a unit for each of a row's and a node's values, and the rounding of the weights in the steps ahead.
  error = root * (1.01 + f32(AHEAD) * size * scale * 4e-7);
  // Where scores underflow they tie, whatever the estimates say.
  return !v128.any_true(gaps) && high - low > 1e-12;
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

/** Rounds a tile into planes that hold two dimensions each, side by side in every lane. */
function roundTile(net: Net, tile: i32): void {
  const middles = f32x4.splat(middle), scales = f32x4.splat(scale), magic = f32x4.splat(12582912);
  const last = weightsOf(net, tile + 1) - PLANE;
  for (let quad: usize = 0; quad < PLANE; quad += 16) {
    const first = weightsOf(net, tile) + quad;
    let norm = i32x4.splat(0);
    for (let at = first, out = net.roundedTile + quad; at < last + PLANE; at += 2 * PLANE, out += PLANE) {
      const even = round(v128.load(at), middles, scales, magic);
      const odd = at < last ? round(v128.load(at, PLANE), middles, scales, magic) : magic;
      const pairs = v128.shuffle<i16>(even, i32x4.shl(odd, 16), 0, 9, 2, 11, 4, 13, 6, 15);
      v128.store(out, pairs);
      norm = addDot(norm, pairs, pairs);
    }
    // w − w keeps the NaN of a lane past the edge.
    v128.store(NORMS + quad, f32x4.add(f32x4.convert_i32x4_s(norm), f32x4.sub(v128.load(first), v128.load(first))));
  }
}

@inline function storeEstimate(out: usize, norms: usize, length: v128, dot: v128): void {
  const product = f32x4.convert_i32x4_s(dot);
  v128.store(out, f32x4.sub(f32x4.add(v128.load(norms), length), f32x4.add(product, product)));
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
  const norms = NORMS + half;
  const first = v128.load32_splat(LENGTHS + 4 * k), second = v128.load32_splat(LENGTHS + 4 * k + 4);
  storeEstimate(out, norms, first, a0), storeEstimate(out + PLANE, norms, second, b0);
  storeEstimate(out + 16, norms + 16, first, a1), storeEstimate(out + PLANE + 16, norms + 16, second, b1);
  storeEstimate(out + 32, norms + 32, first, a2), storeEstimate(out + PLANE + 32, norms + 32, second, b2);
  storeEstimate(out + 48, norms + 48, first, a3), storeEstimate(out + PLANE + 48, norms + 48, second, b3);
}

@inline function estimatesOf(net: Net, tile: i32, k: i32): usize {
  return net.estimates + PLANE * (AHEAD * tile + k);
}

/** Estimates every node's squared distance to each of up to AHEAD fitted rows. */
export function estimate(net: Net, rows: usize, count: i32): void {
  ahead = count;
  roundRows(net, rows);
  for (let tile = 0; tile < net.tiles; tile++) {
    roundTile(net, tile);
    for (let i = 0; i < count + (count & 1); i++) {
      const half: usize = 64 * (i & 1);
      estimateHalf(net, half, i & ~1, estimatesOf(net, tile, i & ~1) + half);
    }
  }
}

/** Fills `net.nearest` for row `k`. No tile whose entry there is over the value returned holds its BMU. */
export function sift(net: Net, k: i32): f32 {
  let best = v128.load(INFINITIES);
  for (let tile = 0; tile < net.tiles; tile++) {
    let lowest = v128.load(INFINITIES);
    for (let at = estimatesOf(net, tile, k), end = at + PLANE; at < end; at += 64) {
      lowest = f32x4.pmin(f32x4.pmin(lowest, v128.load(at)), v128.load(at, 16));
      lowest = f32x4.pmin(f32x4.pmin(lowest, v128.load(at, 32)), v128.load(at, 48));
    }
    store<f32>(net.nearest + 4 * tile, f32x4.extract_lane(least(lowest), 0));
    best = f32x4.pmin(best, lowest);
  }
  // An estimate is under 2³³, so each of the few operations a step makes on it rounds by 2⁹ at most. The scores
  // themselves round by a part in 2²⁴ for each dimension.
  const rounding = f32(k + 2) * 512 * 8;
  const reach = sqrt(max<f32>(f32x4.extract_lane(least(best), 0), 0) + rounding) + 2 * error;
  return reach * reach * (1 + f32(net.dimensions + 4) * 1.3e-7) + rounding;
}

/** Brings a tile's estimates for the rows after `k` up to date with its move toward row `k`. */
export function moveEstimates(net: Net, tile: i32, k: i32, pulls: usize): void {
  const one = f32x4.splat(1);
  const end = BETWEEN + 4 * (AHEAD * k + ahead);
  for (let half: usize = 0; half < PLANE; half += 64) {
    let at = estimatesOf(net, tile, k) + half;
    const p0 = v128.load(pulls + half), p1 = v128.load(pulls + half, 16);
    const p2 = v128.load(pulls + half, 32), p3 = v128.load(pulls + half, 48);
    const t0 = f32x4.mul(f32x4.sub(one, p0), v128.load(at)), t1 = f32x4.mul(f32x4.sub(one, p1), v128.load(at, 16));
    const t2 = f32x4.mul(f32x4.sub(one, p2), v128.load(at, 32)), t3 = f32x4.mul(f32x4.sub(one, p3), v128.load(at, 48));
    for (let gaps = BETWEEN + 4 * (AHEAD * k + k + 1); gaps < end; gaps += 4) {
      const gap = v128.load32_splat(gaps);
      at += PLANE;
      v128.store(at, moved(v128.load(at), f32x4.sub(gap, t0), p0));
      v128.store(at, moved(v128.load(at, 16), f32x4.sub(gap, t1), p1), 16);
      v128.store(at, moved(v128.load(at, 32), f32x4.sub(gap, t2), p2), 32);
      v128.store(at, moved(v128.load(at, 48), f32x4.sub(gap, t3), p3), 48);
    }
  }
}
