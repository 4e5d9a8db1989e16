// The current that carries nodes over a moving source: the picture's own flow, and a flow from where nodes are crowded
// to where they are too few, as in Gastner and Newman's cartograms.

import { smoothstep } from "../../math/scalar.ts";
import { Bilinear } from "../../sources/bilinear.ts";
import { blur } from "../../sources/blur.ts";
import { pixelSize } from "../../sources/bounds.ts";
import type { Flow, PlacedFlow } from "../../sources/moving/flow.ts";
import type { Bounds, Source } from "../../sources/source.ts";
import { gridWeights, type Lattice } from "../geometry/lattice.ts";

/** Cells along the source's long side. */
const CELLS = 44;
/** Crowding is counted from about this many nodes. */
const COUNTED = 12_000;
/** A move is held to this, in source units, or a fast pan would sweep the whole map to one side. */
const FASTEST = 0.02;

const wants = new WeakMap<Source, Float32Array>();

/** The share of a map's nodes that learning would put in each cell, which goes by the root of the density. */
function wanted(source: Source, grid: Lattice): Float32Array {
  if (wants.has(source)) return wants.get(source)!;
  const points = gridWeights(grid, source.bounds);
  const shares = new Float32Array(points.length / 2);
  const off = 0.25 / CELLS;
  let total = 0;
  for (let i = 0; i < shares.length; i++) {
    const [x, y] = [points[2 * i], points[2 * i + 1]];
    total += shares[i] = Math.sqrt(
      source.densityAt(x - off, y - off) + source.densityAt(x + off, y + off) + 0.004,
    );
  }
  for (let i = 0; i < shares.length; i++) shares[i] /= total;
  return wants.set(source, blur(shares, grid.width, 1)).get(source)!;
}

/** How crowded each cell and its surroundings are, beside the share of the nodes that it should have. */
function pressureOf(
  rows: Float32Array,
  dimensions: number,
  { left, top, width, height }: Bounds,
  grid: Lattice,
  want: Float32Array,
): Float32Array {
  const have = new Float32Array(want.length);
  const step = dimensions * Math.max(1, Math.floor(rows.length / dimensions / COUNTED));
  let count = 1e-9;
  for (let at = 0; at < rows.length; at += step) {
    const x = (rows[at] - left) / width;
    const y = (rows[at + 1] - top) / height;
    if (x < 0 || x >= 1 || y < 0 || y >= 1) continue;
    have[((y * grid.height) | 0) * grid.width + ((x * grid.width) | 0)]++;
    count++;
  }
  const excess = blur(have, grid.width, 1);
  for (let i = 0; i < want.length; i++)
    excess[i] = (excess[i] - count * want[i]) / (excess[i] + count * want[i]);
  const [near, far] = [blur(excess, grid.width, 2), blur(excess, grid.width, 6)];
  for (let i = 0; i < want.length; i++) excess[i] = 3 * excess[i] + 8 * near[i] + 24 * far[i];
  return excess;
}

/** How far some rows, which begin with x and y, go in each cell. Crowding is eased by about a `share`. */
export function currentOf(
  rows: Float32Array,
  dimensions: number,
  source: Source,
  flow: PlacedFlow | undefined,
  share: number,
): Flow {
  const size = pixelSize(source.bounds, CELLS);
  const grid = { width: Math.max(2, size.width), height: Math.max(2, size.height) };
  const { width, height } = grid;
  const pressure = pressureOf(rows, dimensions, source.bounds, grid, wanted(source, grid));
  const points = gridWeights(grid, source.bounds);
  const moves = new Float32Array(points.length);
  const gain = (0.35 * share) / CELLS;
  for (let axis = 0; axis < 2; axis++) {
    const measured = new Float32Array(pressure.length);
    if (flow) {
      const cells = new Bilinear(flow, flow.bounds);
      for (let i = 0; i < measured.length; i++)
        measured[i] = flow.scale * cells.seek(points[2 * i], points[2 * i + 1]).value(flow.moves, 2, axis);
    }
    const carried = blur(measured, width, 1);
    const [step, count] = axis ? [width, height] : [1, width];
    for (let i = 0; i < carried.length; i++) {
      const place = axis ? (i / width) | 0 : i % width;
      const inside = Math.min(place, count - 1 - place);
      if (inside === 0) continue;
      moves[2 * i + axis] =
        (smoothstep(0, 7, inside) * carried[i]) / (1 + Math.abs(carried[i]) / FASTEST) +
        smoothstep(0, 3, inside) * gain * (pressure[i - step] - pressure[i + step]);
    }
  }
  return { width, height, moves };
}
