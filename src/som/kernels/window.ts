// The part of the lattice that a step reaches, and tables of the neighborhood along each axis.
//
// A table is indexed by the signed distance from the BMU, so it stays good for as long as the radius does.
// It is a run of `bell` values; the squared distances follow `net.tableBytes` further on.

import { bell, radiusSquared, reachSquared, squares } from "./neighborhood";
import { Net } from "./net";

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

/** How many columns the neighborhood reaches to either side, on a row at the given squared distance. */
@inline export function reachAcross(net: Net, squaredDown: f32): i32 {
  return i32(min<f32>(sqrt(reachSquared - squaredDown) + (net.hex ? 0.5 : 0), 1e8));
}

@inline export function reachDown(net: Net): i32 {
  return i32(min<f32>(sqrt(reachSquared) * (net.hex ? 1.1548 : 1), 1e8));
}

/** Fills a table both ways from its middle, for whole distances or for those plus a half. */
function fillTable(net: Net, table: usize, half: bool, reach: i32, length: i32, shift: i32, stretch: f32): void {
  const end = (net.wrap && goesRound(reach, length, shift) ? length : min(reach, length)) + (1 << shift) + 1;
  const period: f32 = net.wrap ? f32(length) : Infinity;
  const mirror = table - (half ? 16 : 12);
  for (let step = 0; step < end; step += 4) {
    const squared = f32x4.mul(squares(step, half ? -0.5 : 0, period), f32x4.splat(stretch));
    const h = bell(squared);
    v128.store(table + 4 * step, h);
    v128.store(mirror - 4 * step, v128.shuffle<u32>(h, h, 3, 2, 1, 0));
    v128.store(table + net.tableBytes + 4 * step, squared);
    v128.store(mirror + net.tableBytes - 4 * step, v128.shuffle<u32>(squared, squared, 3, 2, 1, 0));
  }
}

/** Brings the tables to the radius last set. */
export function fillTables(net: Net): void {
  if (net.tabledRadius == radiusSquared) return;
  net.tabledRadius = radiusSquared;
  const reach = reachAcross(net, 0);
  fillTable(net, net.columns, false, reach, net.width, net.shiftX, 1);
  if (net.hex) fillTable(net, net.halfColumns, true, reach, net.width, net.shiftX, 1);
  if (net.rows != net.columns) fillTable(net, net.rows, false, reachDown(net), net.height, 2, net.hex ? 0.75 : 1);
}
