// While estimates stand in for the weights, a tile's moves can wait, and then be made together with the weights
// held in registers. They are the same operations in the same order.

import { AHEAD } from "./estimates";
import { moved } from "./move";
import { Net, PLANE, weightsOf } from "./net";

/** A waiting move is its 32 pulls, then the address of its row. */
export const MOVE: usize = PLANE + 16;

/** Adds a move to a tile's backlog, and returns where its pulls go. */
@inline export function postpone(net: Net, tile: i32, row: usize): usize {
  const count = load<i32>(net.waiting + 4 * tile);
  store<i32>(net.waiting + 4 * tile, count + 1);
  const move = net.backlog + MOVE * (AHEAD * tile + count);
  store<usize>(move, row, PLANE);
  return move;
}

/** Makes the moves from `move` to `end` on half of two planes, `step` apart in dimensions, from dimension `d` on. */
@inline function moveHalves(first: usize, d: usize, step: usize, half: usize, move: usize, end: usize): void {
  const second = first + PLANE * step;
  let a0 = v128.load(first), a1 = v128.load(first, 16), a2 = v128.load(first, 32), a3 = v128.load(first, 48);
  let b0 = v128.load(second), b1 = v128.load(second, 16), b2 = v128.load(second, 32), b3 = v128.load(second, 48);
  do {
    const values = load<usize>(move, PLANE) + (d << 2);
    const a = v128.load32_splat(values), b = v128.load32_splat(values + (step << 2));
    const pulls = move + half;
    let pull = v128.load(pulls);
    a0 = moved(a0, a, pull), b0 = moved(b0, b, pull), pull = v128.load(pulls, 16);
    a1 = moved(a1, a, pull), b1 = moved(b1, b, pull), pull = v128.load(pulls, 32);
    a2 = moved(a2, a, pull), b2 = moved(b2, b, pull), pull = v128.load(pulls, 48);
    a3 = moved(a3, a, pull), b3 = moved(b3, b, pull);
    move += MOVE;
  } while (move < end);
  v128.store(first, a0), v128.store(first, a1, 16), v128.store(first, a2, 32), v128.store(first, a3, 48);
  v128.store(second, b0), v128.store(second, b1, 16), v128.store(second, b2, 32), v128.store(second, b3, 48);
}

/** Makes a tile's waiting moves. */
export function catchUp(net: Net, tile: i32): void {
  const moves = net.backlog + MOVE * AHEAD * tile;
  const end = moves + MOVE * load<i32>(net.waiting + 4 * tile);
  if (end == moves) return;
  store<i32>(net.waiting + 4 * tile, 0);
  for (let i: usize = 0, dimensions: usize = net.dimensions; i < dimensions + (dimensions & 1); i++) {
    const d = i & ~1;
    const half = (i & 1) << 6;
    // An odd last plane is paired with itself.
    moveHalves(weightsOf(net, tile) + PLANE * d + half, d, usize(d + 1 < dimensions), half, moves, end);
  }
}
