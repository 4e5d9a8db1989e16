// The common step, a Gaussian with no pins, gaps or waiting moves, whose pulls stay in registers.
//
// Each kind of loop is a function of its own, or the compiler would merge them and test the flags within.

import { boxOfTile, markTiles } from "./boxes";
import { Boxing, moved, moveTile } from "./move";
import { Net, PLANE, weightsOf } from "./net";
import { NodeRun, RUN, second, third } from "./runs";

/** Moves a run's tiles from `tile` to `last`. */
@inline function sweep(boxing: Boxing, net: Net, run: NodeRun, tile: i32, last: i32, row: usize): void {
  const end = row + (net.dimensions << 2), bytes = PLANE * net.dimensions, stride = 4 << net.shiftX;
  const rates = changetype<usize>(run), toSecond = second, toThird = third;
  let columns = run.columns + stride * (tile - run.first);
  for (let plane = weightsOf(net, tile); tile <= last; tile++, plane += bytes, columns += stride) {
    const r0 = v128.load32_splat(rates), r1 = v128.load32_splat(rates, 4);
    const r2 = v128.load32_splat(rates, 8), r3 = v128.load32_splat(rates, 12);
    const c1 = columns + toSecond, c2 = columns + toThird, c3 = c1 + toThird;
    moveTile(
      boxing, false, plane, boxing == Boxing.None ? 0 : boxOfTile(net, tile), row, end,
      f32x4.mul(r0, v128.load(columns)), f32x4.mul(r0, v128.load(columns, 16)),
      f32x4.mul(r1, v128.load(c1)), f32x4.mul(r1, v128.load(c1, 16)),
      f32x4.mul(r2, v128.load(c2)), f32x4.mul(r2, v128.load(c2, 16)),
      f32x4.mul(r3, v128.load(c3)), f32x4.mul(r3, v128.load(c3, 16)),
    );
  }
}

function sweepRun(net: Net, run: NodeRun, row: usize): void {
  sweep(Boxing.None, net, run, run.first, run.last, row);
}

function sweepBits(net: Net, run: NodeRun, last: i32, row: usize): void {
  sweep(Boxing.Bits, net, run, run.first, last, row);
}

function sweepFloats(net: Net, run: NodeRun, first: i32, row: usize): void {
  sweep(Boxing.Floats, net, run, first, run.last, row);
}

@inline function moveColors(at: usize, pull: v128, red: v128, green: v128, blue: v128): void {
  v128.store(at, moved(v128.load(at), red, pull));
  v128.store(at, moved(v128.load(at, PLANE), green, pull), PLANE);
  v128.store(at, moved(v128.load(at, 2 * PLANE), blue, pull), 2 * PLANE);
}

/** For three dimensions on 8×4 tiles, where the row fits in registers too. */
function sweepColors(net: Net, end: usize, row: usize): void {
  const red = v128.load32_splat(row), green = v128.load32_splat(row, 4), blue = v128.load32_splat(row, 8);
  const toSecond = second, weights = net.weights;
  for (let rates = net.runs; rates < end; rates += RUN) {
    const r0 = v128.load32_splat(rates), r1 = v128.load32_splat(rates, 4);
    const r2 = v128.load32_splat(rates, 8), r3 = v128.load32_splat(rates, 12);
    const run = changetype<NodeRun>(rates), last = weights + 3 * PLANE * run.last;
    let columns = run.columns, at = weights + 3 * PLANE * run.first;
    do {
      let bells = v128.load(columns);
      moveColors(at, f32x4.mul(r0, bells), red, green, blue);
      moveColors(at + 64, f32x4.mul(r2, bells), red, green, blue);
      bells = v128.load(columns, 16);
      moveColors(at + 16, f32x4.mul(r0, bells), red, green, blue);
      moveColors(at + 80, f32x4.mul(r2, bells), red, green, blue);
      bells = v128.load(columns + toSecond);
      moveColors(at + 32, f32x4.mul(r1, bells), red, green, blue);
      moveColors(at + 96, f32x4.mul(r3, bells), red, green, blue);
      bells = v128.load(columns + toSecond, 16);
      moveColors(at + 48, f32x4.mul(r1, bells), red, green, blue);
      moveColors(at + 112, f32x4.mul(r3, bells), red, green, blue);
      columns += 32, at += 3 * PLANE;
    } while (at <= last);
  }
}

/** Moves the runs listed up to `end` toward a row, and leaves the boxes alone. */
@inline export function sweepUnboxed(net: Net, end: usize, row: usize): void {
  if (net.dimensions == 3 && net.shiftY == 2) sweepColors(net, end, row);
  else for (let at = net.runs; at < end; at += RUN) sweepRun(net, changetype<NodeRun>(at), row);
}

/** Moves the runs listed up to `end` toward a row, and measures their boxes. */
@inline export function sweepBoxed(net: Net, end: usize, row: usize): void {
  for (let at = net.runs; at < end; at += RUN) {
    const run = changetype<NodeRun>(at);
    markTiles(net, run.first, run.last);
    const full = net.signed || run.y == net.height >> net.shiftY ? 0 : net.width >> net.shiftX;
    const lastFull = min(run.last, run.y * net.tilesX + full - 1);
    if (run.first <= lastFull) sweepBits(net, run, lastFull, row);
    if (lastFull < run.last) sweepFloats(net, run, max(run.first, lastFull + 1), row);
  }
}
