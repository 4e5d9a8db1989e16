// For wide rows that boxes cannot prune. Sixteen rows ahead are measured against every node at once, in 16-bit
// integers, at a quarter of the cost. These estimates are only a filter: the nodes within their error of the best are then
// scored in full, so the BMU is the same.
//
// Half the squared distance from w to a row y is |w|² / 2 − w · y + |y|² / 2. A node keeps the first part, which all
// rows share, and the second as each row's own. When a step moves w a share a of the way to x, −w · y moves as a
// weight does, toward −x · y, and |w|² becomes (1 − a)²|w|² + 2a(1 − a) w · x + a²|x|². So the estimates follow
// training without reading a weight.

import { least } from "./lanes";
import { Boxing, moveTile } from "./move";
import { AHEAD, INFINITIES, Net, PLANE } from "./net";
import { error, roundedBytes, roundedOf, roundRow, roundTile } from "./rounding";

/** The fewest dimensions at which estimates pay. */
export const WIDE = 28;

/** −x · y for each rounded row x, and each y from x on. */
const BETWEEN = memory.data(4 * AHEAD * AHEAD, 16);

let ahead = 0;

@inline function sharedOf(net: Net, tile: i32): usize {
  return net.estimates + PLANE * (AHEAD + 1) * tile;
}

@inline function ownOf(shared: usize, k: i32): usize {
  return shared + PLANE * (k + 1);
}

/** |y|² / 2 for row `k`. */
@inline function halfLength(k: i32): f32 {
  return -0.5 * load<f32>(BETWEEN + 4 * (AHEAD + 1) * k);
}

@inline function sumAt(shared: usize, own: usize, quad: usize): v128 {
  return f32x4.add(v128.load(shared + quad), v128.load(own + quad));
}

@inline function addDot(sum: v128, a: v128, b: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(a, b));
}

@inline function dotRows(a: usize, b: usize, bytes: usize): f32 {
  let sum = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) sum = addDot(sum, v128.load(a + at), v128.load(b + at));
  sum = i32x4.add(sum, v128.shuffle<u32>(sum, sum, 2, 3, 0, 1));
  return f32(i32x4.extract_lane(sum, 0) + i32x4.extract_lane(sum, 1));
}

/** Estimates half of a rounded tile against the rounded row at `row` and the next, `bytes` on. */
function estimateHalf(plane: usize, row: usize, end: usize, bytes: usize, out: usize): void {
  let a0 = i32x4.splat(0), a1 = a0, a2 = a0, a3 = a0, b0 = a0, b1 = a0, b2 = a0, b3 = a0;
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
  v128.store(out, f32x4.convert_i32x4_s(a0)), v128.store(out, f32x4.convert_i32x4_s(b0), PLANE);
  v128.store(out, f32x4.convert_i32x4_s(a1), 16), v128.store(out, f32x4.convert_i32x4_s(b1), PLANE + 16);
  v128.store(out, f32x4.convert_i32x4_s(a2), 32), v128.store(out, f32x4.convert_i32x4_s(b2), PLANE + 32);
  v128.store(out, f32x4.convert_i32x4_s(a3), 48), v128.store(out, f32x4.convert_i32x4_s(b3), PLANE + 48);
}

/** Estimates every node's distance to each of up to AHEAD fitted rows. */
export function estimate(net: Net, rows: usize, count: i32): void {
  ahead = count;
  const bytes = roundedBytes(net);
  for (let k = 0; k < count; k++) {
    const row = net.roundedRows + bytes * k;
    roundRow(net, rows + 4 * k * net.dimensions, row);
    for (let j = 0; j <= k; j++) store<f32>(BETWEEN + 4 * (AHEAD * j + k), -dotRows(row, net.roundedRows + bytes * j, bytes));
  }
  for (let tile = 0; tile < net.tiles; tile++) {
    roundTile(net, tile);
    const shared = sharedOf(net, tile), rounded = roundedOf(net, tile);
    for (let quad: usize = 0; quad < PLANE; quad += 16) v128.store(shared + quad, v128.load(rounded + quad));
    for (let i = 0; i < count + (count & 1); i++) {
      const half: usize = 64 * (i & 1), row = net.roundedRows + bytes * (i & ~1);
      estimateHalf(rounded + PLANE + half, row, row + 2 * net.dimensions, bytes, ownOf(shared, i & ~1) + half);
    }
  }
}

/** The least of the estimates from a quad on, in lanes; NaN is passed over. */
@inline function leastOfHalf(shared: usize, own: usize, quad: usize, none: v128): v128 {
  const low = f32x4.pmin(f32x4.pmin(none, sumAt(shared, own, quad)), sumAt(shared, own, quad + 16));
  return f32x4.pmin(f32x4.pmin(low, sumAt(shared, own, quad + 32)), sumAt(shared, own, quad + 48));
}

/** Fills `net.nearest` for row `k`. No node whose estimate is over the value returned is its BMU. */
export function findThreshold(net: Net, k: i32): f32 {
  const none = v128.load(INFINITIES);
  let best = none;
  for (let at = net.nearest, end = at + 16 * net.tiles, shared = net.estimates; at < end; at += 16) {
    const own = ownOf(shared, k);
    const lowest = f32x4.pmin(leastOfHalf(shared, own, 0, none), leastOfHalf(shared, own, 64, none));
    v128.store(at, lowest);
    best = f32x4.pmin(best, lowest);
    shared += PLANE * (AHEAD + 1);
  }
  // Each part is under 2³², so each of the few operations a step makes on it rounds by 2⁷ at most. The scores
  // themselves round by a part in 2²⁴ for each dimension.
  const rounding = f32(k + 2) * 128 * 24;
  const reach: f32 = sqrt<f32>(2 * (max<f32>(f32x4.extract_lane(least(best), 0) + halfLength(k), 0) + rounding)) + 2 * error;
  return reach * reach * (0.5 + f32(net.dimensions + 4) * 6.5e-8) + rounding - halfLength(k);
}

/** A bit for each of a tile's nodes whose estimate for the row just filtered is within a threshold. */
@inline export function filterTile(net: Net, tile: i32, k: i32, threshold: v128): i32 {
  if (!v128.any_true(f32x4.le(v128.load(net.nearest + 16 * tile), threshold))) return 0;
  const shared = sharedOf(net, tile);
  let lanes = 0;
  for (let lane = 0; lane < 32; lane += 4) {
    lanes |= i32x4.bitmask(f32x4.le(sumAt(shared, ownOf(shared, k), 4 * lane), threshold)) << lane;
  }
  return lanes;
}

@inline function moveShared(shared: usize, own: usize, quad: usize, pull: v128, one: v128, length: v128): void {
  const keep = f32x4.sub(one, pull);
  const cross = f32x4.sub(f32x4.mul(keep, v128.load(shared + quad)), f32x4.mul(pull, v128.load(own + quad)));
  v128.store(shared + quad, f32x4.add(f32x4.mul(keep, cross), f32x4.mul(f32x4.mul(pull, pull), length)));
}

/** Brings a tile's estimates for the rows after `k` up to date with its move toward row `k`. */
export function moveEstimates(net: Net, tile: i32, k: i32, pulls: usize): void {
  store<bool>(net.rounded + tile, false);
  if (k + 1 == ahead) return;
  const shared = sharedOf(net, tile), own = ownOf(shared, k), one = f32x4.splat(1), length = f32x4.splat(halfLength(k));
  const p0 = v128.load(pulls), p1 = v128.load(pulls, 16), p2 = v128.load(pulls, 32), p3 = v128.load(pulls, 48);
  const p4 = v128.load(pulls, 64), p5 = v128.load(pulls, 80), p6 = v128.load(pulls, 96), p7 = v128.load(pulls, 112);
  moveShared(shared, own, 0, p0, one, length), moveShared(shared, own, 16, p1, one, length);
  moveShared(shared, own, 32, p2, one, length), moveShared(shared, own, 48, p3, one, length);
  moveShared(shared, own, 64, p4, one, length), moveShared(shared, own, 80, p5, one, length);
  moveShared(shared, own, 96, p6, one, length), moveShared(shared, own, 112, p7, one, length);
  const targets = BETWEEN + 4 * AHEAD * k;
  moveTile(Boxing.None, false, own + PLANE, 0, targets + 4 * (k + 1), targets + 4 * ahead, p0, p1, p2, p3, p4, p5, p6, p7);
}
