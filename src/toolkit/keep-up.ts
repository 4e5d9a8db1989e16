// How a map keeps up with a clip or a camera. Learning alone moves nodes only a few places a second, so they are also
// carried along with the picture's movement, and drawn toward wherever samples outnumber them.

import { exp } from "../math/portable.ts";
import { clamp, smoothstep } from "../math/scalar.ts";
import { TICK_RATE } from "../sketch/clock.ts";
import type { StepContext } from "../sketch/sketch.ts";
import type { Som } from "../som/index.ts";
import { Bilinear } from "../sources/bilinear.ts";
import { blur } from "../sources/blur.ts";
import { pixelSize } from "../sources/bounds.ts";
import type { Source } from "../sources/source.ts";
import { gridWeights, type Lattice } from "./geometry/lattice.ts";

/**
 * The share of the way to go in one of every so many `ticks`: the `usual` one on a still picture, and on a moving one
 * what covers nine tenths of the way in `source.lag` seconds.
 */
export const easing = ({ lag }: Source, usual: number, ticks = 1): number =>
  lag ? 1 - exp((-2.3 * ticks) / (lag * TICK_RATE)) : usual;

/** Over how many ticks to spread a reading of the source: the `usual` number, or as few as the `fewest` if that would lag. */
export const turns = ({ lag }: Source, usual: number, fewest = 2): number =>
  lag ? clamp(Math.floor((lag * TICK_RATE) / 4), Math.ceil(fewest), usual) : usual;

/** Nodes are moved every so many ticks, by a field with this many cells along its long side. */
const [EVERY, CELLS] = [2, 48];

/** How hard nodes are drawn back to where they lay, beside how hard the samples draw them. */
const SPRING = 0.03;

const wants = new WeakMap<Source, Float32Array>();

/** The share of a map's nodes that learning would put in each cell, which goes by the root of the density. */
function wanted(source: Source, grid: Lattice): Float32Array {
  let shares = wants.get(source);
  if (shares) return shares;
  const fine = { width: 2 * grid.width, height: 2 * grid.height };
  const points = gridWeights(fine, source.bounds);
  shares = new Float32Array(grid.width * grid.height);
  let total = 1e-9;
  for (let i = 0; i < points.length / 2; i++) {
    const share = Math.sqrt(source.densityAt(points[2 * i], points[2 * i + 1]) + 0.002);
    shares[((i / fine.width) >> 1) * grid.width + ((i % fine.width) >> 1)] += share;
    total += share;
  }
  wants.set(source, (shares = blur(shares, grid.width, 1).map((share) => share / total)));
  return shares;
}

/** How crowded each cell and its surroundings are. Nodes run down its slope (Gastner and Newman's cartogram). */
function pressure(rows: Float32Array, dimensions: number, source: Source, grid: Lattice): Float32Array {
  const { left, top, width, height } = source.bounds;
  const want = wanted(source, grid);
  const have = new Float32Array(want.length);
  let count = 0;
  for (let at = 0; at < rows.length; at += dimensions) {
    const x = (rows[at] - left) / width;
    const y = (rows[at + 1] - top) / height;
    if (x < 0 || x >= 1 || y < 0 || y >= 1) continue;
    have[((y * grid.height) | 0) * grid.width + ((x * grid.width) | 0)]++;
    count++;
  }
  const excess = blur(have, grid.width, 1).map(
    (nodes, i) => (nodes - count * want[i]) / (nodes + count * want[i] + 1e-9),
  );
  const [middle, far] = [blur(excess, grid.width, 2), blur(excess, grid.width, 6)];
  return excess.map((each, i) => 3 * each + 8 * middle[i] + 24 * far[i]);
}

/** How far a node in each cell goes across and down. Nothing crosses the border. */
function currents(slopes: Float32Array, grid: Lattice, { source, flow }: KeepUpContext): Float32Array[] {
  const { width, height } = grid;
  const points = gridWeights(grid, source.bounds);
  const moved = flow && new Bilinear(flow, flow.bounds);
  const gain = (0.35 * easing(source, 0, EVERY)) / CELLS;
  return [0, 1].map((axis) => {
    const [step, count] = axis ? [width, height] : [1, width];
    const carried = slopes.map((_, i) =>
      moved
        ? EVERY * flow.scale * moved.seek(points[2 * i], points[2 * i + 1]).value(flow.moves, 2, axis)
        : 0,
    );
    return blur(carried, width, 1).map((move, i) => {
      const place = axis ? Math.floor(i / width) : i % width;
      const inside = Math.min(place, count - 1 - place);
      if (inside === 0) return 0;
      // A fast pan would sweep the whole map to one side.
      const limited = move / (1 + Math.abs(move) / 0.02);
      return (
        smoothstep(0, 7, inside) * limited +
        smoothstep(0, 3, inside) * gain * (slopes[i - step] - slopes[i + step])
      );
    });
  });
}

type KeepUpContext = Pick<StepContext, "source" | "flow" | "tick">;

/** Moves rows that begin with x and y, in place, and draws them back toward any `homes`. */
function move(rows: Float32Array, dimensions: number, context: KeepUpContext, homes?: Float32Array): void {
  const { source } = context;
  const grid = pixelSize(source.bounds, CELLS);
  const [across, down] = currents(pressure(rows, dimensions, source, grid), grid, context);
  const field = new Bilinear(grid, source.bounds);
  const spring = SPRING * easing(source, 0, EVERY);
  for (let home = 0, at = 0; at < rows.length; home += 2, at += dimensions) {
    field.seek(rows[at], rows[at + 1]);
    rows[at] += field.value(across) + (homes ? spring * (homes[home] - rows[at]) : 0);
    rows[at + 1] += field.value(down) + (homes ? spring * (homes[home + 1] - rows[at + 1]) : 0);
  }
}

const isDue = ({ source, tick }: KeepUpContext): boolean => source.lag > 0 && tick % EVERY === 0;

/** Carries points along with a moving source, in place, and lets them drift back to their `homes`. Call it every tick. */
export function carry(points: Float32Array, homes: Float32Array, context: KeepUpContext): void {
  if (isDue(context)) move(points, 2, context, homes);
}

/** Carries a map whose first two weights are x and y along with a moving source. Call it every tick. */
export function keepUp(som: Som, context: KeepUpContext): void {
  if (!isDue(context)) return;
  const weights = som.weights();
  // A lattice is drawn back toward lying flat, or it would wind up without end. A ring has no shape to go back to.
  move(
    weights,
    som.dimensions,
    context,
    som.height > 1 ? gridWeights(som, context.source.bounds) : undefined,
  );
  som.setWeights(weights);
}
