// A training run as plain data: its length, its schedules and its order of rows, for any back end to follow.

import { pow } from "../math/portable.ts";
import type { Random } from "../math/random.ts";
import { clamp } from "../math/scalar.ts";
import { checkChoice, checkKeys, checkNumber, checkWhole } from "./check.ts";
import type { Config } from "./config.ts";
import type { Range, StepOptions, TrainOptions } from "./options.ts";
import { decays, toSchedule } from "./schedule.ts";
import type { Schedule } from "./schedule.ts";

/** A value that changes over a run. */
export interface Ramp {
  readonly name: "rate" | "radius";
  readonly from: number;
  readonly to: number;
  readonly schedule: Schedule;
}

export interface TrainingPlan {
  readonly mode: "online" | "batch";
  /** Updates: one a row online, one an epoch in batch. */
  readonly steps: number;
  readonly rate: Ramp;
  readonly radius: Ramp;
  readonly shuffle: boolean;
  readonly conscience: number;
  readonly elasticity: number;
}

const ONLINE_ONLY = ["steps", "conscience", "elasticity"] as const;
const KEYS: (keyof TrainOptions)[] = [
  "mode",
  "epochs",
  "rate",
  "radius",
  "decay",
  "shuffle",
  "start",
  "onProgress",
  ...ONLINE_ONLY,
];
const CEILING = { rate: 1, radius: Infinity };

/** Checks the options that choose an online rule. `step` runs this, so it must not allocate for valid ones. */
export function checkRule({ metric }: Config, options: StepOptions | TrainOptions): void {
  const { conscience = 0, elasticity = 0 } = options;
  if (!(Number.isFinite(conscience) && conscience >= 0 && conscience <= 1))
    checkNumber("conscience", conscience, 0, 1);
  if (!(Number.isFinite(elasticity) && elasticity >= 0)) checkNumber("elasticity", elasticity, 0);
  if (conscience > 0 && metric === "informational") {
    throw new RangeError(
      'conscience cannot be used with the "informational" metric, whose distances tie at 0.',
    );
  }
  if (elasticity > 0 && options.radius !== undefined) {
    throw new RangeError("elasticity sets the radius of each step itself. Give one or the other.");
  }
}

function toRamp(name: Ramp["name"], range: Range, schedule: Schedule): Ramp {
  if (Array.isArray(range) && range.length !== 2)
    throw new RangeError(`${name} must be a number or [from, to].`);
  const from = checkNumber(name, Array.isArray(range) ? range[0] : range, 0, CEILING[name]);
  const to = checkNumber(name, Array.isArray(range) ? range[1] : range, 0, CEILING[name]);
  if (from !== to && from * to === 0 && (schedule === decays.exponential || schedule === decays.inverse)) {
    throw new RangeError(
      `${name} cannot start or end at 0 under "${schedule.name}" decay. Use decay: "linear".`,
    );
  }
  return { name, from, to, schedule: typeof range === "number" ? decays.exponential : schedule };
}

/** About 300 updates a node, but every row at least once and no more than a few seconds' work on a large map. */
function defaultSteps(size: number, count: number): number {
  return Math.max(count, Math.min(300 * size, Math.max(200 * count, 1000), 500_000));
}

/** From half the map down. The more rows each node has, the less it needs its neighbors to keep it in order. */
function defaultRadius({ width, height }: Config, count: number): Range {
  return [Math.max(width, height, 2) / 2, clamp(0.6 * pow((2 * width * height) / count, 0.2), 0.4, 0.6)];
}

function checkMode({ neighborhood }: Config, options: TrainOptions): TrainingPlan["mode"] {
  const mode = checkChoice("mode", options.mode ?? "online", ["online", "batch"] as const);
  if (mode === "online") return mode;
  const unused = ONLINE_ONLY.find((key) => options[key]);
  if (unused)
    throw new RangeError(`${unused} has no meaning in "batch" mode. Leave it out, or use mode: "online".`);
  if (neighborhood === "mexican-hat") {
    throw new RangeError(
      '"batch" mode cannot take a mean with the negative weights of "mexican-hat". Use mode: "online".',
    );
  }
  return mode;
}

function countSteps({ width, height }: Config, count: number, { mode, steps, epochs }: TrainOptions): number {
  if (mode === "batch") return checkWhole("epochs", epochs ?? 50, 0);
  if (epochs === undefined) return checkWhole("steps", steps ?? defaultSteps(width * height, count), 0);
  if (steps !== undefined) throw new RangeError("Give steps or epochs, not both.");
  return checkWhole("epochs", epochs, 0) * count;
}

/** Checks the options of a run over `count` rows and fills in the defaults. */
export function toPlan(config: Config, count: number, options: TrainOptions): TrainingPlan {
  checkKeys("train()", options, KEYS);
  checkRule(config, options);
  const schedule = toSchedule(options.decay ?? "exponential");
  return {
    mode: checkMode(config, options),
    steps: countSteps(config, count, options),
    rate: toRamp("rate", options.rate ?? [0.5, 0.05], schedule),
    radius: toRamp("radius", options.radius ?? defaultRadius(config, count), schedule),
    shuffle: checkChoice("shuffle", options.shuffle ?? true, [true, false]),
    conscience: options.conscience ?? 0,
    elasticity: options.elasticity ?? 0,
  };
}

/** Writes a ramp's values at `count` of a run's `steps`, from step `first` on. */
export function fillRamp(
  { name, from, to, schedule }: Ramp,
  first: number,
  count: number,
  steps: number,
  out: Float64Array,
): void {
  if (schedule === decays.exponential) {
    // A product costs far less than a power, and strays by under 1e-12 over one call's worth of steps.
    const ratio = from === to ? 1 : schedule(1, to / from, 1, steps);
    for (let i = 0, value = schedule(from, to, first, steps); i < count; i++, value *= ratio) out[i] = value;
    return;
  }
  for (let i = 0; i < count; i++)
    out[i] = checkNumber(name, schedule(from, to, first + i, steps), 0, CEILING[name]);
}

/** Shuffles the first `count` places of an order of rows (Fisher and Yates). */
export function shuffle(order: Uint32Array, count: number, random: Random): void {
  for (let i = 0; i < count; i++) {
    const j = i + random.int(order.length - i);
    const row = order[j];
    order[j] = order[i];
    order[i] = row;
  }
}

/** The numbers from 0 up to `count`. */
export function inOrder(count: number): Uint32Array {
  const order = new Uint32Array(count);
  for (let i = 0; i < count; i++) order[i] = i;
  return order;
}
