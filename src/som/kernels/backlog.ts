// On a wide map, a tile's moves toward several rows can wait and be made as one: w becomes keep · w + Σ share · x,
// at two operations a move rather than three, with the weights in registers.
//
// That rounds differently from moving step by step, so whether it is used must depend on the call's input alone.

import { AHEAD, Net, PLANE, weightsOf } from "./net";

/** A waiting move is its 32 pulls, then the address of its row. */
export const MOVE: usize = PLANE + 16;
/** Half a tile's moves: 16 shares in place of the pulls, then the row's address. And what is kept of its weights. */
const SHARE: usize = 80;
const SHARES = memory.data(80 * AHEAD, 16);
const KEEP = memory.data(64, 16);
/** Where the partner of an odd last plane goes, and sixteen of a node's squared gaps. */
const SPARE = memory.data(64, 16);

/** Adds a move to a tile's backlog, and returns where its pulls go. */
@inline export function postpone(net: Net, tile: i32, row: usize): usize {
  const count = load<i32>(net.waiting + 4 * tile);
  store<i32>(net.waiting + 4 * tile, count + 1);
  const move = net.backlog + MOVE * (AHEAD * tile + count);
  store<usize>(move, row, PLANE);
  return move;
}

/** Fills SHARES and KEEP for half of a tile, and returns where the shares end. */
function share(net: Net, tile: i32, half: usize): usize {
  const count = load<i32>(net.waiting + 4 * tile), end = SHARES + SHARE * count;
  let k0 = f32x4.splat(1), k1 = k0, k2 = k0, k3 = k0;
  for (let to = end, move = net.backlog + MOVE * (AHEAD * tile + count); to > SHARES; ) {
    to -= SHARE, move -= MOVE;
    const from = move + half;
    const s0 = f32x4.mul(k0, v128.load(from)), s1 = f32x4.mul(k1, v128.load(from, 16));
    const s2 = f32x4.mul(k2, v128.load(from, 32)), s3 = f32x4.mul(k3, v128.load(from, 48));
    v128.store(to, s0), v128.store(to, s1, 16), v128.store(to, s2, 32), v128.store(to, s3, 48);
    k0 = f32x4.sub(k0, s0), k1 = f32x4.sub(k1, s1), k2 = f32x4.sub(k2, s2), k3 = f32x4.sub(k3, s3);
    store<usize>(to, load<usize>(move, PLANE), 64);
  }
  v128.store(KEEP, k0), v128.store(KEEP, k1, 16), v128.store(KEEP, k2, 32), v128.store(KEEP, k3, 48);
  return end;
}

@inline function plus(sum: v128, share: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(share, value));
}

/** Moves half of a tile, two planes at a time. */
function moveHalf(net: Net, tile: i32, half: usize): void {
  const end = share(net, tile, half);
  const last: usize = (net.dimensions - 1) << 2;
  let first = weightsOf(net, tile) + half;
  for (let d: usize = 0; d <= last; d += 8, first += 2 * PLANE) {
    const second = d < last ? first + PLANE : SPARE;
    const k0 = v128.load(KEEP), k1 = v128.load(KEEP, 16), k2 = v128.load(KEEP, 32), k3 = v128.load(KEEP, 48);
    let a0 = f32x4.mul(k0, v128.load(first)), b0 = f32x4.mul(k0, v128.load(second));
    let a1 = f32x4.mul(k1, v128.load(first, 16)), b1 = f32x4.mul(k1, v128.load(second, 16));
    let a2 = f32x4.mul(k2, v128.load(first, 32)), b2 = f32x4.mul(k2, v128.load(second, 32));
    let a3 = f32x4.mul(k3, v128.load(first, 48)), b3 = f32x4.mul(k3, v128.load(second, 48));
    let move = SHARES;
    do {
      const values = load<usize>(move, 64) + d;
      const a = v128.load32_splat(values), b = v128.load32_splat(values, 4);
      let s = v128.load(move);
      a0 = plus(a0, s, a), b0 = plus(b0, s, b), s = v128.load(move, 16);
      a1 = plus(a1, s, a), b1 = plus(b1, s, b), s = v128.load(move, 32);
      a2 = plus(a2, s, a), b2 = plus(b2, s, b), s = v128.load(move, 48);
      a3 = plus(a3, s, a), b3 = plus(b3, s, b);
      move += SHARE;
    } while (move < end);
    v128.store(first, a0), v128.store(first, a1, 16), v128.store(first, a2, 32), v128.store(first, a3, 48);
    v128.store(second, b0), v128.store(second, b1, 16), v128.store(second, b2, 32), v128.store(second, b3, 48);
  }
}

/** Makes all waiting moves. */
export function catchUp(net: Net): void {
  for (let tile = 0; tile < net.tiles; tile++) {
    if (!load<i32>(net.waiting + 4 * tile)) continue;
    moveHalf(net, tile, 0);
    moveHalf(net, tile, 64);
    store<i32>(net.waiting + 4 * tile, 0);
  }
}

/** A node's weights in four planes. */
@inline function across(at: usize): v128 {
  const two = v128.load32_lane(at, v128.load32_zero(at), 1, PLANE);
  return v128.load32_lane(at, v128.load32_lane(at, two, 2, 2 * PLANE), 3, 3 * PLANE);
}

@inline function squaredGaps(weights: v128, values: usize): v128 {
  const gap = f32x4.sub(weights, v128.load(values));
  return f32x4.mul(gap, gap);
}

/**
 * A node's score for a row, with exactly the weights that `catchUp` would give it now. It takes 16 dimensions at a
 * time; what it reads past the last is not summed.
 */
export function scoreCaughtUp(net: Net, tile: i32, lane: i32, row: usize): f32 {
  const end = share(net, tile, (4 * lane) & 64), own: usize = (4 * lane) & 63;
  const keep = v128.load32_splat(KEEP + own);
  let at = weightsOf(net, tile) + 4 * lane;
  let score: f32 = 0;
  for (let d: usize = 0, last: usize = net.dimensions << 2; d < last; d += 64, at += 16 * PLANE) {
    let w0 = f32x4.mul(keep, across(at)), w1 = f32x4.mul(keep, across(at + 4 * PLANE));
    let w2 = f32x4.mul(keep, across(at + 8 * PLANE)), w3 = f32x4.mul(keep, across(at + 12 * PLANE));
    for (let move = SHARES; move < end; move += SHARE) {
      const s = v128.load32_splat(move + own), values = load<usize>(move, 64) + d;
      w0 = plus(w0, s, v128.load(values)), w1 = plus(w1, s, v128.load(values, 16));
      w2 = plus(w2, s, v128.load(values, 32)), w3 = plus(w3, s, v128.load(values, 48));
    }
    v128.store(SPARE, squaredGaps(w0, row + d)), v128.store(SPARE, squaredGaps(w1, row + d + 16), 16);
    v128.store(SPARE, squaredGaps(w2, row + d + 32), 32), v128.store(SPARE, squaredGaps(w3, row + d + 48), 48);
    for (let gap = SPARE, stop = SPARE + min(last - d, 64); gap < stop; gap += 4) score += load<f32>(gap);
  }
  return score;
}
