// What fine forms share: large maps that start with positions, and so lie over the source as sheets.

import {
  anneal,
  type Annealing,
  type AnnealingContext,
  startAnnealing,
  type Temper,
} from "../../sketch/heat/annealing.ts";
import type { StepContext } from "../../sketch/sketch.ts";
import { Som } from "../../som/index.ts";
import type { Bounds } from "../../sources/source.ts";
import { columns, gridWeights, type Lattice, latticeFor } from "./lattice.ts";
import { refit } from "./refit.ts";

/** A sheet's part of a piece's state. */
export interface Sheet {
  readonly som: Som;
  /** The bounds that it lies in. */
  bounds: Bounds;
  readonly annealing: Annealing;
}

type SheetContext = AnnealingContext & Pick<StepContext, "source" | "createSom">;
/** Draws so many rows, each beginning with x and y. */
type Sampler = (count: number) => Float32Array;

/** The small map that a sheet grows from has this radius, in its own nodes. */
const SEED_RADIUS = 2;
const SEED_ROWS = 16_000;

/**
 * A map of any fineness that is already at rest at a wide radius, given as a share of the fineness.
 * A map that started flat would take minutes to draw itself together.
 */
export function growSheet(context: SheetContext, radius: number, sample: Sampler): Sheet {
  const {
    source: { bounds },
    createSom,
  } = context;
  const rows = sample(SEED_ROWS);
  const dimensions = rows.length / SEED_ROWS;
  const places = columns(rows, dimensions, 0, 2);
  const resized = (som: Som, { width, height }: Lattice): Som => som.resize(width, height);

  // Places come first, since the smaller a map, the sooner it spreads itself by density.
  const [tiny, small] = [0.25, 1].map((share) => latticeFor(bounds, (share * SEED_RADIUS) / radius));
  let flat = new Som({ ...tiny, dimensions: 2, weights: gridWeights(tiny, bounds) });
  // Pinned at its border, it cannot turn or let its corners slide.
  flat.pin([...Array(flat.size).keys()].filter((node) => flat.neighbors(node).length < 8));
  flat.train(places, { epochs: 1, radius: [2, 0.6], rate: [0.3, 0.03] });
  flat = resized(flat, small);

  // Each node then takes its other weights from the rows around it, so that none starts out of reach.
  const [sums, counts] = [new Float32Array(flat.size * dimensions), new Float32Array(flat.size)];
  const around = Array.from({ length: flat.size }, (_, node) => [node, ...flat.neighbors(node)]);
  flat.map(places).forEach((node, row) => {
    for (const near of around[node]) {
      counts[near]++;
      for (let i = 2; i < dimensions; i++) sums[near * dimensions + i] += rows[row * dimensions + i];
    }
  });
  const points = flat.weights();
  const weights = sums.map((sum, at) => {
    const [node, i] = [Math.floor(at / dimensions), at % dimensions];
    return i < 2 ? points[2 * node + i] : counts[node] > 0 ? sum / counts[node] : rows[i];
  });
  const seed = createSom({ ...small, dimensions, weights });
  seed.train(rows, { epochs: 1, radius: [1.5 * SEED_RADIUS, SEED_RADIUS], rate: [0.1, 0.03] });
  const som = resized(seed, latticeFor(bounds, context.params.fineness));
  return { som, bounds, annealing: { ...startAnnealing(context), radius } };
}

/** Trains a sheet for one tick, and gives the error. */
export function trainSheet(sheet: Sheet, context: SheetContext, temper: Temper, sample: Sampler): number {
  sheet.bounds = refit(sheet.som, sheet.bounds, context.source.bounds);
  const { count, training } = anneal(sheet.annealing, sheet.som, context, temper);
  return sheet.som.train(sample(count), training);
}

/** Enough cells to draw a sheet smoothly: one for every two nodes each way, or more for a coarse one. */
export function cellsFor(som: Lattice): Lattice {
  const fineness = Math.sqrt(som.width * som.height);
  return latticeFor(som, Math.max(fineness / 2, Math.min(2.5 * fineness, 480)));
}
