// The online update: works out rate · h for each tile that a step reaches, and moves it.
//
// Each kind of loop is a function of its own, or the compiler would merge them and test the flags within.

import { postpone } from "./backlog";
import { aimKeys, boxKeys, boxOfTile, markTiles } from "./boxes";
import { moveEstimates } from "./estimates";
import { least } from "./lanes";
import { place, postponing } from "./lookahead";
import { Boxing, moveTile } from "./move";
import { reachSquared, shape } from "./neighborhood";
import { Metric, Neighborhood, Net, PLANE, weightsOf } from "./net";
import { gappy } from "./query";
import { chooseSliding, noteColumns, slideBoxes } from "./slide";
import { fillTables, firstTile, lastTile, reachAcross, reachDown, seenCenter, span } from "./window";

// A tile is four strips of eight nodes: four rows, two rows of two strips, or one row of four.
/** For each strip of the tiles being moved: the rate times its row's bell, then its row's squared distance. */
const STRIPS = memory.data(32, 16);
/** How far on in the columns' tables the second and the third strip begin; the fourth is on by both. */
let second: usize = 0;
let third: usize = 0;
/** Whether this step slides the boxes rather than measures them. */
let sliding = false;
/** The 32 values of rate · h for the tile being moved. */
const PULLS = memory.data(128, 16);

/** The common case, a Gaussian over a run of tiles, with its pulls kept in registers. */
@inline function sweep(boxing: Boxing, net: Net, tile: i32, last: i32, columns: usize, row: usize): void {
  const end = row + (net.dimensions << 2);
  let plane = weightsOf(net, tile);
  do {
    const r0 = v128.load32_splat(STRIPS), r1 = v128.load32_splat(STRIPS + 4);
    const r2 = v128.load32_splat(STRIPS + 8), r3 = v128.load32_splat(STRIPS + 12);
    const c1 = columns + second, c2 = columns + third, c3 = c1 + third;
    moveTile(
      boxing, false, plane, boxing == Boxing.None ? 0 : boxOfTile(net, tile), row, end,
      f32x4.mul(r0, v128.load(columns)), f32x4.mul(r0, v128.load(columns, 16)),
      f32x4.mul(r1, v128.load(c1)), f32x4.mul(r1, v128.load(c1, 16)),
      f32x4.mul(r2, v128.load(c2)), f32x4.mul(r2, v128.load(c2, 16)),
      f32x4.mul(r3, v128.load(c3)), f32x4.mul(r3, v128.load(c3, 16)),
    );
    plane += (end - row) << 5;
    columns += 4 << net.shiftX;
  } while (tile++ < last);
}

function sweepUnboxed(net: Net, tile: i32, last: i32, columns: usize, row: usize): void {
  sweep(Boxing.None, net, tile, last, columns, row);
}

function sweepFloats(net: Net, tile: i32, last: i32, columns: usize, row: usize): void {
  sweep(Boxing.Floats, net, tile, last, columns, row);
}

function sweepBits(net: Net, tile: i32, last: i32, columns: usize, row: usize): void {
  sweep(Boxing.Bits, net, tile, last, columns, row);
}

@inline function pull(boxing: Boxing, gaps: bool, net: Net, tile: i32, row: usize): void {
  moveTile(
    boxing, gaps, weightsOf(net, tile), boxOfTile(net, tile), row, row + (net.dimensions << 2),
    v128.load(PULLS), v128.load(PULLS, 16), v128.load(PULLS, 32), v128.load(PULLS, 48),
    v128.load(PULLS, 64), v128.load(PULLS, 80), v128.load(PULLS, 96), v128.load(PULLS, 112),
  );
}

function pullUnboxed(net: Net, tile: i32, row: usize): void {
  pull(Boxing.None, true, net, tile, row);
}

function pullBoxed(net: Net, tile: i32, row: usize): void {
  pull(Boxing.Floats, true, net, tile, row);
}

/** The root-mean-square gap between a row and four nodes: 1 from corner to corner of the unit cube. */
export function spread(net: Net, weights: usize, row: usize): v128 {
  let sum = f32x4.splat(0);
  let total: f32 = 0;
  for (let d = 0; d < net.dimensions; d++) {
    const value = load<f32>(row + 4 * d);
    if (value != value) continue;
    const scale = load<f32>(net.scales + 4 * d);
    const gap = f32x4.sub(v128.load(weights + PLANE * d), f32x4.splat(value));
    sum = f32x4.add(sum, f32x4.mul(f32x4.mul(gap, gap), f32x4.splat(scale)));
    total += scale;
  }
  return f32x4.sqrt(f32x4.div(sum, f32x4.splat(total)));
}

@inline function fillStrip(net: Net, strip: usize, columns: usize): void {
  const rate = v128.load32_splat(STRIPS + 4 * strip);
  const down = v128.load32_splat(STRIPS + 4 * strip + 16);
  const across = columns + net.tableBytes;
  const left = shape(net.neighborhood, f32x4.add(v128.load(across), down), v128.load(columns));
  const right = shape(net.neighborhood, f32x4.add(v128.load(across, 16), down), v128.load(columns, 16));
  v128.store(PULLS + 32 * strip, f32x4.mul(rate, left));
  v128.store(PULLS + 32 * strip, f32x4.mul(rate, right), 16);
}

/** The Mexican hat pushes as well as pulls; without a wall its nodes would run off to infinity. */
function fence(net: Net, tile: i32): void {
  const high = f32x4.splat(min<f32>(2 * net.magnitude, 1e15));
  const low = f32x4.neg(high);
  for (let at = weightsOf(net, tile), end = weightsOf(net, tile + 1); at < end; at += 32) {
    v128.store(at, f32x4.pmax(f32x4.pmin(v128.load(at), high), low));
    v128.store(at, f32x4.pmax(f32x4.pmin(v128.load(at, 16), high), low), 16);
  }
}

function moveAny(net: Net, tile: i32, columns: usize, row: usize, dynamic: bool): void {
  const kind = net.neighborhood;
  fillStrip(net, 0, columns);
  fillStrip(net, 1, columns + second);
  fillStrip(net, 2, columns + third);
  fillStrip(net, 3, columns + second + third);
  for (let at: usize = 0; net.pinned && at < PLANE; at += 16) {
    v128.store(PULLS + at, f32x4.mul(v128.load(PULLS + at), v128.load(net.mobility + PLANE * tile + at)));
  }
  for (let at: usize = 0; dynamic && at < PLANE; at += 16) {
    const gap = f32x4.pmin(spread(net, weightsOf(net, tile) + at, row), f32x4.splat(1));
    v128.store(PULLS + at, f32x4.mul(v128.load(PULLS + at), gap));
  }
  if (place >= 0) moveEstimates(net, tile, place, PULLS);
  if (postponing) {
    const pulls = postpone(net, tile, row);
    for (let at: usize = 0; at < PLANE; at += 32) {
      v128.store(pulls + at, v128.load(PULLS + at));
      v128.store(pulls + at, v128.load(PULLS + at, 16), 16);
    }
    return;
  }
  if (net.boxed && net.metric != Metric.Cosine && kind != Neighborhood.MexicanHat) {
    pullBoxed(net, tile, row);
    return;
  }
  pullUnboxed(net, tile, row);
  if (kind == Neighborhood.MexicanHat) fence(net, tile);
  if (net.metric == Metric.Cosine) aimKeys(net, tile);
  if (net.boxed) boxKeys(net, tile);
}

/** Moves the tiles `x` to `last` of tile row `y`, where `table` is the entry for the lattice's first column. */
@inline function moveRun(net: Net, y: i32, x: i32, last: i32, table: usize, row: usize, common: bool, dynamic: bool): void {
  const first = y * net.tilesX;
  const shift = net.shiftX + 2;
  if (net.boxed) markTiles(net, first + x, first + last);
  if (!common) {
    for (; x <= last; x++) moveAny(net, first + x, table + (x << shift), row, dynamic);
  } else if (!net.boxed || sliding) {
    if (sliding) slideBoxes(net, y, x, last, STRIPS, row);
    sweepUnboxed(net, first + x, first + last, table + (x << shift), row);
  } else {
    const lastFull = net.signed || y == net.height >> net.shiftY ? -1 : min(last, (net.width >> net.shiftX) - 1);
    if (x <= lastFull) sweepBits(net, first + x, first + lastFull, table + (x << shift), row);
    x = max(x, lastFull + 1);
    if (x <= last) sweepFloats(net, first + x, first + last, table + (x << shift), row);
  }
}

@inline function toStrips(net: Net, rows: v128): v128 {
  if (net.shiftY == 2) return rows;
  return net.shiftY ? v128.shuffle<u32>(rows, rows, 0, 0, 1, 1) : v128.shuffle<u32>(rows, rows, 0, 0, 0, 0);
}

/** Moves the nodes around (x, y) toward a row; in a dynamic SOM, each in proportion to its own gap. */
export function update(net: Net, x: i32, y: i32, row: usize, rate: f32, dynamic: bool): void {
  fillTables(net);
  const kind = net.neighborhood;
  const curved = kind == Neighborhood.Gaussian || kind == Neighborhood.MexicanHat;
  const special = net.pinned || dynamic || gappy || place >= 0 || postponing || net.metric == Metric.Cosine;
  const common = !special && kind == Neighborhood.Gaussian;

  // On a hex lattice, the rows of the other parity lie half a step right of an even row, or left of an odd one.
  const even = net.hex && y & 1 ? net.halfColumns - 4 : net.columns;
  const odd = net.hex && !(y & 1) ? net.halfColumns : net.columns;
  second = net.shiftY == 2 ? odd - even : 32;
  third = net.shiftY == 2 ? 0 : net.shiftY ? odd - even : 64;

  sliding = common && chooseSliding(net);
  if (sliding) {
    span(x, reachAcross(net, 0), net.width, net.shiftX, net.tilesX, net.wrap);
    const seen = 4 * seenCenter, turn = 4 * net.width;
    noteColumns(net, firstTile, min(lastTile, net.tilesX - 1), even - seen, odd - seen);
    noteColumns(net, 0, lastTile - net.tilesX, even - seen + turn, odd - seen + turn);
  }

  span(y, reachDown(net), net.height, net.shiftY, net.tilesY, net.wrap);
  for (let tileY = firstTile, lastY = lastTile, centerY = seenCenter; tileY <= lastY; tileY++) {
    if (tileY == net.tilesY) (tileY = 0), (lastY -= net.tilesY), (centerY -= net.height);
    const rows = net.rows + 4 * ((tileY << 2) - centerY);
    const down = toStrips(net, v128.load(rows + net.tableBytes));
    const nearest = f32x4.extract_lane(least(down), 0);
    if (nearest > reachSquared) continue;
    v128.store(STRIPS, curved ? f32x4.mul(f32x4.splat(rate), toStrips(net, v128.load(rows))) : f32x4.splat(rate));
    v128.store(STRIPS, down, 16);

    span(x, reachAcross(net, nearest), net.width, net.shiftX, net.tilesX, net.wrap);
    for (let first = firstTile, last = lastTile, center = seenCenter; last >= 0; last -= net.tilesX) {
      moveRun(net, tileY, first, min(last, net.tilesX - 1), even - 4 * center, row, common, dynamic);
      first = 0;
      center -= net.width;
    }
  }
}
