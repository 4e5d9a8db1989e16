// The online update: works out rate · h for each tile that a step reaches, and moves it.
//
// Each kind of loop is a function of its own, or the compiler would merge them and test the flags within.

import { postpone } from "./backlog";
import { boxOfTile, markTiles, setLazyKeys } from "./boxes";
import { MOST_LAZY, normalizeKeys } from "./directions";
import { moveEstimates } from "./estimates";
import { place, postponing } from "./lookahead";
import { Boxing, moveTile, BOUNDS } from "./move";
import { shape } from "./neighborhood";
import { Metric, Neighborhood, Net, PLANE, weightsOf } from "./net";
import { hasMissing } from "./query";
import { findRuns, NodeRun, RUN, second, third } from "./runs";
import { slideBoxes, slides } from "./slide";
import { sweepBoxed, sweepUnboxed } from "./sweep";

/** The 32 values of rate · h for the tile being moved. */
const PULLS = memory.data(128, 16);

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

/** The Mexican hat pushes as well as pulls; its weights are clamped, or they could grow without bound. */
function pullClamped(net: Net, tile: i32, row: usize): void {
  const bound = min<f32>(2 * net.magnitude, 1e15);
  store<f32>(BOUNDS, -bound);
  store<f32>(BOUNDS, bound, 4);
  pull(Boxing.Clamped, true, net, tile, row);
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

@inline function fillStrip(kind: Neighborhood, run: usize, columns: usize, toSquares: usize, pulls: usize): void {
  const rate = v128.load32_splat(run);
  if (kind == Neighborhood.Gaussian) {
    v128.store(pulls, f32x4.mul(rate, v128.load(columns)));
    v128.store(pulls, f32x4.mul(rate, v128.load(columns, 16)), 16);
    return;
  }
  const down = v128.load32_splat(run, 16), across = columns + toSquares;
  v128.store(pulls, f32x4.mul(rate, shape(kind, f32x4.add(v128.load(across), down), v128.load(columns))));
  v128.store(pulls, f32x4.mul(rate, shape(kind, f32x4.add(v128.load(across, 16), down), v128.load(columns, 16))), 16);
}

@inline function fillStrips(kind: Neighborhood, run: usize, columns: usize, toSquares: usize, pulls: usize): void {
  const toSecond = second, toThird = third;
  fillStrip(kind, run, columns, toSquares, pulls);
  fillStrip(kind, run + 4, columns + toSecond, toSquares, pulls + 32);
  fillStrip(kind, run + 8, columns + toThird, toSquares, pulls + 64);
  fillStrip(kind, run + 12, columns + toSecond + toThird, toSquares, pulls + 96);
}

/** Scales a tile's pulls by its pins and, in a dynamic SOM, by each node's own gap. */
function scalePulls(net: Net, tile: i32, pulls: usize, row: usize, dynamic: bool): void {
  for (let at: usize = 0; at < PLANE; at += 16) {
    let pull = f32x4.mul(v128.load(pulls + at), v128.load(net.mobility + PLANE * tile + at));
    if (dynamic) pull = f32x4.mul(pull, f32x4.pmin(spread(net, weightsOf(net, tile) + at, row), f32x4.splat(1)));
    v128.store(pulls + at, pull);
  }
}

@inline function moveAny(net: Net, run: NodeRun, tile: i32, columns: usize, row: usize, dynamic: bool): void {
  const kind = net.neighborhood;
  const pulls = postponing ? postpone(net, tile, row) : PULLS;
  const at = changetype<usize>(run);
  if (kind == Neighborhood.Gaussian) fillStrips(Neighborhood.Gaussian, at, columns, 0, pulls);
  else if (kind == Neighborhood.MexicanHat) fillStrips(Neighborhood.MexicanHat, at, columns, net.tableBytes, pulls);
  else if (kind == Neighborhood.Bubble) fillStrips(Neighborhood.Bubble, at, columns, net.tableBytes, pulls);
  else fillStrips(Neighborhood.Triangle, at, columns, net.tableBytes, pulls);
  if (net.pinned || dynamic) scalePulls(net, tile, pulls, row, dynamic);
  if (place >= 0) moveEstimates(net, tile, place, pulls);
  if (postponing) return;
  if (kind == Neighborhood.MexicanHat) pullClamped(net, tile, row);
  else if (net.boxed && (net.metric != Metric.Cosine || net.lazyKeys)) pullBoxed(net, tile, row);
  else pullUnboxed(net, tile, row);
}

function moveRun(net: Net, run: NodeRun, row: usize, dynamic: bool): void {
  if (net.boxed) markTiles(net, run.first, run.last);
  for (let tile = run.first, columns = run.columns; tile <= run.last; tile++, columns += 4 << net.shiftX) {
    moveAny(net, run, tile, columns, row, dynamic);
  }
}

function normalizeRuns(net: Net, end: usize): void {
  for (let at = net.runs; at < end; at += RUN) {
    const run = changetype<NodeRun>(at);
    if (net.lazyKeys) {
      for (let flag = net.staleKeys + run.first, last = net.staleKeys + run.last; flag <= last; flag++) store<bool>(flag, true);
      continue;
    }
    if (net.boxed) markTiles(net, run.first, run.last);
    for (let tile = run.first; tile <= run.last; tile++) normalizeKeys(net, tile);
  }
}

/** Whether the runs up to `end` cover enough tiles, and enough of the map, for lazy keys to pay. */
function isWide(net: Net, end: usize): bool {
  let tiles = 0;
  for (let at = net.runs; at < end; at += RUN) tiles += changetype<NodeRun>(at).last - changetype<NodeRun>(at).first + 1;
  return tiles > max(24, net.tiles >> 5);
}

/** Moves the nodes around (x, y) toward a row; in a dynamic SOM, each in proportion to its own gap. */
export function update(net: Net, x: i32, y: i32, row: usize, rate: f32, dynamic: bool): void {
  const end = findRuns(net, x, y, rate);
  const cosine = net.metric == Metric.Cosine;
  if (cosine && net.age % 64 == 0 && net.dimensions <= MOST_LAZY) setLazyKeys(net, isWide(net, end));
  if (net.pinned || dynamic || hasMissing || place >= 0 || postponing || net.neighborhood != Neighborhood.Gaussian) {
    for (let at = net.runs; at < end; at += RUN) moveRun(net, changetype<NodeRun>(at), row, dynamic);
  } else if (!net.boxed || (cosine && !net.lazyKeys)) {
    sweepUnboxed(net, end, row);
  } else if (slides(net)) {
    slideBoxes(net, x, y, row, rate);
    sweepUnboxed(net, end, row);
  } else {
    sweepBoxed(net, end, row);
  }
  if (cosine) normalizeRuns(net, end);
}
