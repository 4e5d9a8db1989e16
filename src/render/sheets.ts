// What fine forms share: a large map that starts with positions, and so lies over the source as a sheet.

import type { StepContext } from "../engine/sketch.ts";
import type { Som } from "../som/index.ts";
import { gridWeights, latticeFor } from "./lattice.ts";

/** The small map that a sheet grows from has this radius, in its own nodes. */
const SEED_RADIUS = 2;

/**
 * A map of any fineness that is already at rest at a wide radius, given as a share of the fineness. `rows` draws
 * that many samples, each beginning with x and y times `position`. A map that started flat would leave nodes idle.
 */
export function growSheet(
  { source: { bounds }, createSom }: Pick<StepContext, "source" | "createSom">,
  { fineness, radius, position = 1 }: { fineness: number; radius: number; position?: number },
  rows: (count: number) => Float32Array,
): Som {
  const small = latticeFor(bounds, SEED_RADIUS / radius);
  const dimensions = rows(1).length;
  const weights = gridWeights(
    small,
    bounds,
    Array.from({ length: dimensions - 2 }, () => 0),
  ).map((w) => w * position);
  const seed = createSom({ ...small, dimensions, weights });
  const data = rows(Math.min(4 * seed.size, 16_000));
  // The other weights come first from the rows that lie nearest, so that every node starts close to some data.
  const flat = data.map((value, i) => (i % dimensions < 2 ? value : 0));
  const counts = new Uint32Array(seed.size);
  seed.map(flat).forEach((node, row) => {
    counts[node]++;
    for (let i = 2, at = node * dimensions; i < dimensions; i++)
      weights[at + i] += (data[row * dimensions + i] - weights[at + i]) / counts[node];
  });
  seed.setWeights(weights);
  seed.train(data, { epochs: 1, radius: [2 * SEED_RADIUS, SEED_RADIUS], rate: [0.1, 0.03] });
  const { width, height } = latticeFor(bounds, fineness);
  return seed.resize(width, height);
}

/** A radius in nodes, from one meant for a fineness of 1440. A coarser map keeps more of its detail. */
export const radiusAt = (fineness: number, radius: number): number => radius * Math.sqrt(fineness / 1440);
