// The part of the lattice that a step reaches, and tables of the neighborhood along each axis.
//
// A table is indexed by the signed distance from the BMU, so it stays good for as long as the radius does.
// It is a run of `bell` values; the squared distances follow `net.tableBytes` further on.

import { bell, radiusSquared, reachSquared, setRadius, squares } from "./neighborhood";
import { Net } from "./net";

/** 2²³ − 1, and 2²³, which leaves a whole number added to it in the low bits. */
const WHOLE = memory.data<f32>([8388607, 8388608]);

// What `span` found: a run of tiles, and a second from tile 0 on if the first ran over a wrapped edge.
export let firstTile = 0;
export let lastTile = 0;
/** The center's position as the first run sees it; the second sees it one turn back. */
export let seenCenter = 0;

@inline function goesRound(reach: i32, length: i32, shift: i32): bool {
  return 2 * reach + (1 << shift) >= length;
}

/** Finds the tiles within `reach` of `center` along an axis. `lastTile` counts on past `tiles` round a wrap. */
@inline export function span(center: i32, reach: i32, length: i32, shift: i32, tiles: i32, wrap: bool): void {
  if (wrap && !goesRound(reach, length, shift)) {
    if (center < reach) center += length;
    const high = center + reach;
    firstTile = (center - reach) >> shift;
    lastTile = high < length ? high >> shift : tiles + ((high - length) >> shift);
  } else {
    firstTile = wrap ? 0 : max(center - reach, 0) >> shift;
    lastTile = wrap ? tiles - 1 : min((center + reach) >> shift, tiles - 1);
  }
  seenCenter = center;
}

/** The whole part of a number from 0 up, held under 2²³, which no lattice reaches. A conversion would check and branch. */
@inline export function whole(value: v128): i32 {
  const held = f32x4.pmin(f32x4.floor(value), v128.load32_splat(WHOLE));
  return i32x4.extract_lane(f32x4.add(held, v128.load32_splat(WHOLE + 4)), 0) & 0x7fffff;
}

/** How many columns the neighborhood reaches to either side. */
@inline export function reachAcross(net: Net): i32 {
  return whole(f32x4.splat(sqrt(reachSquared) + (net.hex ? 0.5 : 0)));
}

@inline export function reachDown(net: Net): i32 {
  return whole(f32x4.splat(sqrt(reachSquared) * (net.hex ? 1.1548 : 1)));
}

/** Stores four entries from `step` on, and the same entries on the other side of a table's middle. */
@inline function storeBothWays(table: usize, half: bool, step: i32, entries: v128): void {
  v128.store(table + 4 * step, entries);
  v128.store(table - (half ? 16 : 12) - 4 * step, v128.shuffle<u32>(entries, entries, 3, 2, 1, 0));
}

/** Fills a table's squares, for whole distances or for those plus a half. */
function fillSquares(net: Net, table: usize, half: bool, length: i32, stretch: f32): void {
  for (let step = 0; step < length + 33; step += 4) {
    const squared = squares(step, half ? -0.5 : 0, net.wrap ? f32(length) : Infinity);
    storeBothWays(table + net.tableBytes, half, step, f32x4.mul(squared, f32x4.splat(stretch)));
  }
}

/** Fills the squares, which are the same for every radius. */
export function openTables(net: Net): void {
  fillSquares(net, net.columns, false, net.width, 1);
  if (net.hex) fillSquares(net, net.halfColumns, true, net.width, 1);
  if (net.rows != net.columns) fillSquares(net, net.rows, false, net.height, net.hex ? 0.75 : 1);
}

function fillBells(net: Net, table: usize, half: bool, reach: i32, length: i32, shift: i32): void {
  const end = (net.wrap && goesRound(reach, length, shift) ? length : min(reach, length)) + (1 << shift) + 1;
  const squared = table + net.tableBytes;
  for (let step = 0; step < end; step += 4) storeBothWays(table, half, step, bell(v128.load(squared + 4 * step)));
}

/** Sets the radius, and brings the tables to it. */
export function useRadius(net: Net, radius: f64): void {
  setRadius(net.neighborhood, radius);
  if (net.tabledRadius == radiusSquared) return;
  net.tabledRadius = radiusSquared;
  const reach = reachAcross(net);
  fillBells(net, net.columns, false, reach, net.width, net.shiftX);
  if (net.hex) fillBells(net, net.halfColumns, true, reach, net.width, net.shiftX);
  if (net.rows != net.columns) fillBells(net, net.rows, false, reachDown(net), net.height, 2);
}
