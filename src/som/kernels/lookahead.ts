// Takes a wide map's rows in blocks, and decides for each whether it is searched by estimates and whether its
// moves wait in the backlog.

import { catchUp } from "./backlog";
import { estimate } from "./estimates";
import { AHEAD, Net, UNBOXED_SEARCHES } from "./net";
import { fitRounding } from "./rounding";

/** The current row, and its place among those estimated or −1 if it is not one. */
export let currentRow: usize = 0;
export let place = -1;
export let postponing = false;

let possible = false;
/** Whether the rounding is fitted to the weights and to this call's rows, and whether it can be trusted on them. */
let fitted = false;
let trusted = false;

/** Begins a call, whose moves, if any, must all be `plain` pulls toward the rows. */
@inline export function beginRows(net: Net, plain: bool): void {
  possible = plain && net.estimates != 0 && !net.scaled;
  fitted = false;
  trusted = true;
}

export function endBlock(net: Net): void {
  if (postponing) catchUp(net);
  postponing = false;
  place = -1;
}

function isComplete(rows: usize, bytes: usize): bool {
  let gaps = i32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const values = v128.load(rows + min(at, bytes - 16));
    gaps = v128.or(gaps, f32x4.ne(values, values));
  }
  return !v128.any_true(gaps);
}

function beginBlock(net: Net, rows: usize, left: i32, radius: f64): void {
  // Only a block with estimates notes which tiles it moves.
  if (place < 0) fitted = false;
  endBlock(net);
  const count = min(left, AHEAD);
  if (count < 6 || !isComplete(rows, 4 * count * net.dimensions)) return;
  // Boxes cannot follow waiting moves. Where a step reaches a good part of the map they save little anyway.
  const across = 8 * radius;
  postponing = min<f64>(across, net.width) * min<f64>(across, net.height) > 0.06 * net.width * net.height;
  if (postponing) {
    net.boxed = false;
    net.searches = UNBOXED_SEARCHES - 2 * AHEAD;
  }
  if (net.boxed || net.bruteForce || net.searches >= UNBOXED_SEARCHES) return;
  if (trusted && !fitted) trusted = fitRounding(net, rows, left);
  fitted = true;
  if (!trusted) return;
  estimate(net, rows, count);
  place = 0;
}

/** Moves on to row `index` of a call's `count`, which lies at `row` and trains with the given radius. */
@inline export function nextRow(net: Net, row: usize, index: i32, count: i32, radius: f64): void {
  if (!possible) return;
  currentRow = row;
  if (index % AHEAD == 0) beginBlock(net, row, count - index, radius);
  else if (place >= 0) place++;
}
