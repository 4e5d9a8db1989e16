import type { Random } from "../math/random.ts";
import { chunkSize, DISTANCES, NODES, RADII, RATES, ROWS, RULE } from "./kernel.ts";
import { mapRows, matchRows, sumDistances } from "./match.ts";
import { kernel } from "./net.ts";
import type { KernelNet } from "./net.ts";
import type { TrainOptions } from "./options.ts";
import { fillRamp, inOrder, shuffle } from "./plan.ts";
import type { TrainingPlan } from "./plan.ts";
import { gather, type Rows } from "./rows.ts";

type ProgressListener = TrainOptions["onProgress"];

function trainOnline(
  net: KernelNet,
  rows: Rows,
  plan: TrainingPlan,
  random: Random,
  onProgress?: ProgressListener,
): number {
  const { dimensions } = net.config;
  const { steps, conscience, elasticity } = plan;
  const order = inOrder(rows.count);
  // The caller's own decay may use other maps, so it writes here rather than to the kernel's staging buffers.
  const rates = new Float64Array(Math.min(chunkSize(dimensions), rows.count, steps));
  const radii = new Float64Array(rates.length);
  let error = 0;
  for (let done = 0; done < steps;) {
    const pass = Math.min(rows.count, steps - done);
    if (plan.shuffle) shuffle(order, pass, random);
    let sum = 0;
    for (let first = 0; first < pass; first += chunkSize(dimensions)) {
      const count = Math.min(chunkSize(dimensions), pass - first);
      fillRamp(plan.rate, done, count, steps, rates);
      fillRamp(plan.radius, done, count, steps, radii);
      const address = net.change(conscience > 0);
      kernel().rates.set(rates);
      kernel().radii.set(radii);
      kernel().rule.set([conscience, elasticity]);
      gather(rows.values, dimensions, order, first, count, kernel().rows);
      kernel().call.online(address, count, ROWS, RATES, RADII, NODES, DISTANCES, RULE);
      sum += sumDistances(count);
      done += count;
      onProgress?.(done, steps);
    }
    error = sum / pass;
  }
  return error;
}

function trainBatch(
  net: KernelNet,
  rows: Rows,
  { steps, radius }: TrainingPlan,
  onProgress?: ProgressListener,
): number {
  const radii = new Float64Array(1);
  let error = 0;
  for (let epoch = 0; epoch < steps; epoch++) {
    fillRamp(radius, epoch, 1, steps, radii);
    const address = net.change(false);
    const { call } = kernel();
    const spare = call.placeSums(address, net.spare(), rows.missing) >>> 0;
    kernel().reserve(spare);
    call.clearSums();
    let sum = 0;
    const addRows = (_first: number, count: number): void => {
      call.addRows(address, count, ROWS, NODES);
      sum += sumDistances(count);
    };
    matchRows(net, rows, epoch === steps - 1, addRows, spare);
    call.applySums(address, radii[0]);
    error = sum / rows.count;
    onProgress?.((epoch + 1) * rows.count, steps * rows.count);
  }
  return error;
}

/**
 * Whether random weights in the unit cube are too far from the rows for batch training: with one BMU for all,
 * every node would become the same mean and stay so.
 */
export function wouldCollapse(net: KernelNet, rows: Rows): boolean {
  if (rows.low < 0 || rows.high > 1) return true;
  const { dimensions } = net.config;
  const count = Math.min(rows.count, 64);
  const values = new Float32Array(count * dimensions).map(
    (_, i) =>
      rows.values[
        Math.floor((Math.floor(i / dimensions) * rows.count) / count) * dimensions + (i % dimensions)
      ],
  );
  return count > 1 && new Set(mapRows(net, { ...rows, values, count })).size === 1;
}

/** Follows a plan over one or more rows, and returns their mean distance to their BMUs as met in the last pass. */
export function train(
  net: KernelNet,
  rows: Rows,
  plan: TrainingPlan,
  random: Random,
  onProgress?: ProgressListener,
): number {
  return plan.mode === "online"
    ? trainOnline(net, rows, plan, random, onProgress)
    : trainBatch(net, rows, plan, onProgress);
}
