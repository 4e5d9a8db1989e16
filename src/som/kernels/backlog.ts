// On a wide map, a tile's moves toward several rows can wait and be made as one: w becomes keep · w + Σ share · x,
// at two operations a move rather than three, with the weights in registers.
//
// That rounds differently from moving step by step, so whether it is used must depend on the call's input alone.

import { AHEAD } from "./estimates";
import { add, Form } from "./measure";
import { Net, PLANE, weightsOf } from "./net";

/** A waiting move is its 32 pulls, then the address of its row. */
export const MOVE: usize = PLANE + 16;
/** One tile's moves with shares in place of pulls, and what is kept of its weights. */
const SHARES = memory.data(144 * AHEAD, 16);
const KEEP = memory.data(128, 16);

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
  const pulls = net.backlog + MOVE * AHEAD * tile;
  const bytes = MOVE * load<i32>(net.waiting + 4 * tile);
  let k0 = f32x4.splat(1), k1 = k0, k2 = k0, k3 = k0;
  for (let move = bytes; move > 0; ) {
    move -= MOVE;
    const from = pulls + move + half, to = SHARES + move + half;
    const s0 = f32x4.mul(k0, v128.load(from)), s1 = f32x4.mul(k1, v128.load(from, 16));
    const s2 = f32x4.mul(k2, v128.load(from, 32)), s3 = f32x4.mul(k3, v128.load(from, 48));
    v128.store(to, s0), v128.store(to, s1, 16), v128.store(to, s2, 32), v128.store(to, s3, 48);
    k0 = f32x4.sub(k0, s0), k1 = f32x4.sub(k1, s1), k2 = f32x4.sub(k2, s2), k3 = f32x4.sub(k3, s3);
    store<usize>(SHARES + move, load<usize>(pulls + move, PLANE), PLANE);
  }
  const keep = KEEP + half;
  v128.store(keep, k0), v128.store(keep, k1, 16), v128.store(keep, k2, 32), v128.store(keep, k3, 48);
  return SHARES + bytes;
}

@inline function plus(sum: v128, share: v128, value: v128): v128 {
  return f32x4.add(sum, f32x4.mul(share, value));
}

@inline function kept(weights: usize, keep: usize, quad: usize): v128 {
  return f32x4.mul(v128.load(weights + quad), v128.load(keep + quad));
}

/** Moves half of a tile, two planes at a time. An odd last plane is paired with itself. */
function moveHalf(net: Net, tile: i32, half: usize): void {
  const end = share(net, tile, half);
  const keep = KEEP + half;
  const last: usize = (net.dimensions - 1) << 2;
  let first = weightsOf(net, tile) + half;
  for (let d: usize = 0; d <= last; d += 8, first += 2 * PLANE) {
    const next: usize = d < last ? 4 : 0;
    const second = first + (next << 5);
    let a0 = kept(first, keep, 0), a1 = kept(first, keep, 16), a2 = kept(first, keep, 32), a3 = kept(first, keep, 48);
    let b0 = kept(second, keep, 0), b1 = kept(second, keep, 16), b2 = kept(second, keep, 32), b3 = kept(second, keep, 48);
    let move = SHARES;
    do {
      const values = load<usize>(move, PLANE) + d;
      const a = v128.load32_splat(values), b = v128.load32_splat(values + next);
      const shares = move + half;
      let s = v128.load(shares);
      a0 = plus(a0, s, a), b0 = plus(b0, s, b), s = v128.load(shares, 16);
      a1 = plus(a1, s, a), b1 = plus(b1, s, b), s = v128.load(shares, 32);
      a2 = plus(a2, s, a), b2 = plus(b2, s, b), s = v128.load(shares, 48);
      a3 = plus(a3, s, a), b3 = plus(b3, s, b);
      move += MOVE;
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

/** The scores of four nodes for a row, with the very weights that `catchUp` would give them now. */
export function scoreCaughtUp(net: Net, tile: i32, quad: usize, row: usize): v128 {
  const end = share(net, tile, quad & 64);
  const weights = weightsOf(net, tile);
  let score = f32x4.splat(0);
  for (let d: usize = 0, last: usize = net.dimensions << 2; d < last; d += 4) {
    let weight = kept(weights + (d << 5), KEEP, quad);
    for (let move = SHARES; move < end; move += MOVE) {
      weight = plus(weight, v128.load(move + quad), v128.load32_splat(load<usize>(move, PLANE) + d));
    }
    score = add(Form.Squares, score, weight, v128.load32_splat(row + d), score);
  }
  return score;
}
