// Decides, row by row through one call, whether the search goes by estimates.

import { catchUp } from "./backlog";
import { AHEAD, estimate, fitEstimates } from "./estimates";
import { Net, REST } from "./net";

/** The current row's place among those estimated, or −1 if it is not one. */
export let place = -1;

let estimated = 0;
let allowed = false;
let fitted = false;

/** Begins a call; its moves, if any, must all be plain pulls toward the rows for estimates to be `possible`. */
@inline export function beginRows(net: Net, possible: bool): void {
  allowed = possible && net.estimates != 0 && !net.scaled;
  fitted = false;
}

export function endRows(net: Net): void {
  if (place >= 0) for (let tile = 0; tile < net.tiles; tile++) catchUp(net, tile);
  place = -1;
}

function advance(net: Net, row: usize, left: i32): void {
  if (place >= 0 && place + 1 < estimated) {
    place++;
    return;
  }
  endRows(net);
  // Fitting reads every weight, which a few rows do not repay.
  if (net.boxed || net.searches >= REST || (fitted ? 4 : 8) > left) return;
  if (!fitted) allowed = fitted = fitEstimates(net, row, left);
  if (!allowed) return;
  estimated = min(left, AHEAD);
  estimate(net, row, estimated);
  place = 0;
}

/** Moves on to the row at `row`, the first of the `left` that remain. */
@inline export function nextRow(net: Net, row: usize, left: i32): void {
  if (allowed) advance(net, row, left);
}
