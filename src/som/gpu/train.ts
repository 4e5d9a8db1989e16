// Turns a plan into updates for the GPU. Batch epochs match the CPU's. Online steps are taken many at a time, as mini-batches.

import type { Random } from "../../math/random.ts";
import { TAU } from "../../math/scalar.ts";
import type { Config } from "../config.ts";
import { type Ramp, fillRamp, inOrder, type TrainingPlan, shuffle } from "../plan.ts";
import { gather, type Rows } from "../rows.ts";
import type { MapUpdate } from "./update.ts";
import { BUDGETS } from "./search.ts";

/** An update, with the rows to upload for it unless the previous one had the same. */
export interface Batch extends MapUpdate {
  readonly rows: Float32Array | undefined;
}

/** A mini-batch moves a node about this share of the way at most, so that it acts like its steps taken one by one. */
const STRIDE = 0.35;
/** Each mini-batch is a pass over the whole map, so it takes at least this many rows, and one for this many nodes. */
const [FEWEST, NODES_A_ROW] = [64, 8192];
const BATCH_RATE = 1e30;

function valueAt(ramp: Ramp, step: number, steps: number): number {
  const out = new Float64Array(1);
  fillRamp(ramp, step, 1, steps, out);
  return out[0];
}

function batchSize({ width, height }: Config, radius: number, rate: number): number {
  const along = (length: number): number => Math.max(1, length / Math.max(1, Math.sqrt(TAU) * radius));
  return Math.ceil(
    Math.max(FEWEST, (STRIDE * along(width) * along(height)) / rate, (width * height) / NODES_A_ROW),
  );
}

/** Mini-batches sum their rows in cells about a radius wide, so that an update costs the same at any radius. */
export const cellSide = ({ mode }: TrainingPlan, radius: number): number =>
  mode === "batch" ? 1 : Math.max(1, Math.floor(radius));

/** The updates that make up a plan. */
export function* updatesOf(config: Config, rows: Rows, plan: TrainingPlan, random: Random): Generator<Batch> {
  const { dimensions } = config;
  const { steps } = plan;
  if (plan.mode === "batch") {
    for (let epoch = 0; epoch < steps; epoch++) {
      const radius = valueAt(plan.radius, epoch, steps);
      const loaded = epoch === 0 ? rows.values : undefined;
      yield {
        rows: loaded,
        count: rows.count,
        radius,
        side: cellSide(plan, radius),
        rate: BATCH_RATE,
        budget: BUDGETS.exact,
      };
    }
    return;
  }
  const order = inOrder(rows.count);
  for (let done = 0; done < steps;) {
    const first = done % rows.count;
    const left = Math.min(rows.count - first, steps - done);
    if (first === 0 && plan.shuffle) shuffle(order, left, random);
    const count = Math.min(
      left,
      batchSize(config, valueAt(plan.radius, done, steps), valueAt(plan.rate, done, steps)),
    );
    const batch = new Float32Array(count * dimensions);
    gather(rows.values, dimensions, order, first, count, batch);
    const [radius, rate] = [plan.radius, plan.rate].map((ramp) => valueAt(ramp, done + (count >> 1), steps));
    yield { rows: batch, count, radius, side: cellSide(plan, radius), rate, budget: BUDGETS.training };
    done += count;
  }
}
