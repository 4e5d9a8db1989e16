// Lists the tiles that a step reaches before any is moved, so that the moving never waits on a square root.

import { least } from "./lanes";
import { reachSquared } from "./neighborhood";
import { Neighborhood, Net } from "./net";
import { firstTile, lastTile, reachDown, seenCenter, span, whole } from "./window";

/** Tiles that lie side by side in a step's reach. A tile is four strips of eight nodes, in one, two or four rows. */
@unmanaged
export class NodeRun {
  /** For each strip: the rate times its row's bell, then its row's squared distance. */
  rates: v128;
  downs: v128;
  first: i32;
  last: i32;
  /** The first tile's entry in the columns' table. */
  columns: usize;
  /** Its row of tiles. */
  y: i32;
}

/** The bytes of a run. A row of tiles has two at most, where it wraps. */
export const RUN: usize = 48;
/** How far on in the columns' tables the second and the third strip begin; the fourth is on by both. */
export let second: usize = 0;
export let third: usize = 0;

@inline function toStrips(shiftY: i32, rows: v128): v128 {
  if (shiftY == 2) return rows;
  return shiftY ? v128.shuffle<u32>(rows, rows, 0, 0, 1, 1) : v128.shuffle<u32>(rows, rows, 0, 0, 0, 0);
}

@inline function listRuns(net: Net, shiftY: i32, wrap: bool, x: i32, y: i32, rate: f32, table: usize): usize {
  const curved = net.neighborhood == Neighborhood.Gaussian || net.neighborhood == Neighborhood.MexicanHat;
  const shiftX = 5 - shiftY, width = net.width, tilesX = net.tilesX;
  const reach = f32x4.splat(reachSquared), overhang = f32x4.splat(net.hex ? 0.5 : 0);
  const rowTable = net.rows, toSquares = net.tableBytes;
  let at = net.runs;
  span(y, reachDown(net), net.height, shiftY, net.tilesY, wrap);
  for (let tileY = firstTile, lastY = lastTile, centerY = seenCenter; tileY <= lastY; tileY++) {
    if (wrap && tileY == net.tilesY) (tileY = 0), (lastY -= net.tilesY), (centerY -= net.height);
    const rows = rowTable + 4 * ((tileY << 2) - centerY);
    const downs = toStrips(shiftY, v128.load(rows + toSquares));
    const room = f32x4.sub(reach, least(downs));
    if (i32x4.extract_lane(room, 0) < 0) continue;
    const rates = curved ? f32x4.mul(f32x4.splat(rate), toStrips(shiftY, v128.load(rows))) : f32x4.splat(rate);
    const left = tileY * tilesX;
    span(x, whole(f32x4.add(f32x4.sqrt(room), overhang)), width, shiftX, tilesX, wrap);
    let first = firstTile, last = lastTile, center = seenCenter;
    do {
      const run = changetype<NodeRun>(at);
      run.rates = rates;
      run.downs = downs;
      run.first = left + first;
      run.last = left + min(last, tilesX - 1);
      run.columns = table + 4 * ((first << shiftX) - center);
      run.y = tileY;
      at += RUN;
      first = 0, last -= tilesX, center -= width;
    } while (wrap && last >= 0);
  }
  return at;
}

/** Lists in `net.runs` the tiles that a step at (x, y) reaches, and returns where the list ends. */
export function findRuns(net: Net, x: i32, y: i32, rate: f32): usize {
  // On a hex lattice, the rows of the other parity lie half a step right of an even row, or left of an odd one.
  const even = net.hex && y & 1 ? net.halfColumns - 4 : net.columns;
  const odd = net.hex && !(y & 1) ? net.halfColumns : net.columns;
  second = net.shiftY == 2 ? odd - even : 32;
  third = net.shiftY == 2 ? 0 : net.shiftY ? odd - even : 64;
  // The common lattice gets a loop with no tests for the others.
  if (net.shiftY == 2 && !net.wrap) return listRuns(net, 2, false, x, y, rate, even);
  return listRuns(net, net.shiftY, net.wrap, x, y, rate, even);
}
