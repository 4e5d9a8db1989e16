// The online update: w += rate · h · (x − w) over the window's tiles, which get their new boxes on the way.

import { aimKeys, boxKeys, openTileBox, storeBox } from "./boxes";
import {
  columnCount,
  COLUMNS,
  firstColumn,
  firstRow,
  reachSquared,
  rowCount,
  ROWS,
  shape,
} from "./neighborhood";
import { Metric, Neighborhood, Net, PLANE, weightsOf } from "./net";

/** The 32 values of rate · h for the tile being moved. */
const PULLS = memory.data(128, 16);

@inline function moved(weight: v128, value: v128, pull: v128): v128 {
  return f32x4.add(weight, f32x4.mul(pull, f32x4.sub(value, weight)));
}

@inline function moveTile(
  boxing: bool, plane: usize, box: usize, row: usize, end: usize,
  p0: v128, p1: v128, p2: v128, p3: v128, p4: v128, p5: v128, p6: v128, p7: v128,
): void {
  do {
    if (load<f32>(row) == load<f32>(row)) {
      const value = v128.load32_splat(row);
      let low = f32x4.splat(Infinity), high = f32x4.splat(-Infinity);
      let w = moved(v128.load(plane), value, p0);
      v128.store(plane, w); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 16), value, p1);
      v128.store(plane, w, 16); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 32), value, p2);
      v128.store(plane, w, 32); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 48), value, p3);
      v128.store(plane, w, 48); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 64), value, p4);
      v128.store(plane, w, 64); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 80), value, p5);
      v128.store(plane, w, 80); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 96), value, p6);
      v128.store(plane, w, 96); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      w = moved(v128.load(plane, 112), value, p7);
      v128.store(plane, w, 112); low = f32x4.pmin(low, w); high = f32x4.pmax(high, w);
      if (boxing) storeBox(box, low, high);
    }
    plane += PLANE;
    box += PLANE;
    row += 4;
  } while (row < end);
}

/** The common case, a Gaussian on 8×4 tiles, with its pulls kept in registers. */
@inline function moveGaussian(boxing: bool, net: Net, tile: i32, columns: usize, rows: usize, row: usize, rate: v128): void {
  const r0 = f32x4.mul(rate, v128.load32_splat(rows)), r1 = f32x4.mul(rate, v128.load32_splat(rows, 4));
  const r2 = f32x4.mul(rate, v128.load32_splat(rows, 8)), r3 = f32x4.mul(rate, v128.load32_splat(rows, 12));
  const even0 = v128.load(columns), even1 = v128.load(columns, COLUMNS);
  const odd0 = v128.load(columns, 16), odd1 = v128.load(columns, COLUMNS + 16);
  moveTile(
    boxing, weightsOf(net, tile), boxing ? openTileBox(net, tile) : 0, row, row + (net.dimensions << 2),
    f32x4.mul(r0, even0), f32x4.mul(r0, even1), f32x4.mul(r1, odd0), f32x4.mul(r1, odd1),
    f32x4.mul(r2, even0), f32x4.mul(r2, even1), f32x4.mul(r3, odd0), f32x4.mul(r3, odd1),
  );
}

@inline function movePulled(boxing: bool, net: Net, tile: i32, row: usize): void {
  moveTile(
    boxing, weightsOf(net, tile), boxing ? openTileBox(net, tile) : 0, row, row + (net.dimensions << 2),
    v128.load(PULLS), v128.load(PULLS, 16), v128.load(PULLS, 32), v128.load(PULLS, 48),
    v128.load(PULLS, 64), v128.load(PULLS, 80), v128.load(PULLS, 96), v128.load(PULLS, 112),
  );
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

@inline function fillPulls(kind: Neighborhood, shiftX: i32, columns: usize, rows: usize, rate: v128): void {
  let out = PULLS;
  for (let y = 0; out < PULLS + PLANE; y++) {
    const rowBell = v128.load32_splat(rows + 4 * y);
    const rowSquare = v128.load32_splat(rows + 4 * y, 16);
    for (let at = columns + 16 * (y & 1), end = out + (4 << shiftX); out < end; at += COLUMNS, out += 16) {
      const h = shape(kind, f32x4.add(v128.load(at, 32), rowSquare), v128.load(at));
      const curved = kind == Neighborhood.Gaussian || kind == Neighborhood.MexicanHat;
      v128.store(out, f32x4.mul(curved ? f32x4.mul(rate, rowBell) : rate, h));
    }
  }
}

/** The Mexican hat pushes as well as pulls; without a wall its nodes would run off to infinity. */
function fence(net: Net, tile: i32): void {
  const wall = f32x4.splat(min<f32>(2 * net.magnitude, 1e15));
  for (let at = weightsOf(net, tile), end = weightsOf(net, tile + 1); at < end; at += 16) {
    v128.store(at, f32x4.pmax(f32x4.pmin(v128.load(at), wall), f32x4.neg(wall)));
  }
}

function moveAny(net: Net, tile: i32, columns: usize, rows: usize, row: usize, rate: f32, dynamic: bool): void {
  const kind = net.neighborhood;
  const rates = f32x4.splat(rate);
  if (kind == Neighborhood.Gaussian) fillPulls(Neighborhood.Gaussian, net.shiftX, columns, rows, rates);
  else if (kind == Neighborhood.Bubble) fillPulls(Neighborhood.Bubble, net.shiftX, columns, rows, rates);
  else fillPulls(kind, net.shiftX, columns, rows, rates);
  if (net.pinned || dynamic) {
    for (let at: usize = 0; at < PLANE; at += 16) {
      let pull = f32x4.mul(v128.load(PULLS + at), v128.load(net.mobility + PLANE * tile + at));
      if (dynamic) pull = f32x4.mul(pull, f32x4.pmin(spread(net, weightsOf(net, tile) + at, row), f32x4.splat(1)));
      v128.store(PULLS + at, pull);
    }
  }
  if (net.boxed && net.metric != Metric.Cosine && kind != Neighborhood.MexicanHat) {
    movePulled(true, net, tile, row);
    return;
  }
  movePulled(false, net, tile, row);
  if (kind == Neighborhood.MexicanHat) fence(net, tile);
  if (net.metric == Metric.Cosine) aimKeys(net, tile);
  if (net.boxed) boxKeys(net, tile);
}

/** Moves the open window's nodes toward a row; in a dynamic SOM, each in proportion to its own gap. */
export function update(net: Net, row: usize, rate: f32, dynamic: bool): void {
  const common =
    net.neighborhood == Neighborhood.Gaussian &&
    net.shiftY == 2 &&
    net.metric != Metric.Cosine &&
    !net.pinned &&
    !dynamic;
  for (let j = rowCount, y = firstRow; j > 0; j--, y = y + 1 == net.tilesY ? 0 : y + 1) {
    const rows = net.rows + ROWS * y;
    for (let i = columnCount, x = firstColumn; i > 0; i--, x = x + 1 == net.tilesX ? 0 : x + 1) {
      const columns = net.columns + COLUMNS * (x << (net.shiftX - 2));
      if (load<f32>(columns, 64) + load<f32>(rows, 32) > reachSquared) continue;
      const tile = y * net.tilesX + x;
      if (!common) moveAny(net, tile, columns, rows, row, rate, dynamic);
      else if (net.boxed) moveGaussian(true, net, tile, columns, rows, row, f32x4.splat(rate));
      else moveGaussian(false, net, tile, columns, rows, row, f32x4.splat(rate));
    }
  }
}
