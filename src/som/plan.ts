// A training run as plain data: its length, its schedules and its order of rows, for any back end to follow.

import type { Random } from "../math/random.ts";
import { checkChoice, checkKeys, checkNumber, checkWhole } from "./check.ts";
import type { Config } from "./config.ts";
import type { Range, StepOptions, TrainOptions } from "./options.ts";
import { decays, toSchedule } from "./schedule.ts";
import type { Schedule } from "./schedule.ts";

/** A value that changes over a run. */
export interface Course {
  readonly name: "rate" | "radius";
  readonly from: number;
  readonly to: number;
  readonly schedule: Schedule;
}

export interface Plan {
  readonly mode: "online" | "batch";
  /** Updates: one a row online, one an epoch in batch. */
  readonly steps: number;
  readonly rate: Course;
  readonly radius: Course;
  readonly shuffle: boolean;
  readonly conscience: number;
  readonly elasticity: number;
}

const ONLINE_ONLY = ["steps", "rate", "conscience", "elasticity"] as const;
const KEYS: (keyof TrainOptions)[] = [
  "mode",
  "epochs",
  "radius",
  "decay",
  "shuffle",
  "start",
  "onProgress",
  ...ONLINE_ONLY,
];
const CEILING = { rate: 1, radius: Number.MAX_VALUE };

export function checkConscience({ metric }: Config, { conscience = 0 }: StepOptions | TrainOptions): number {
  if (conscience > 0 && metric === "informational") {
    throw new RangeError(
      'conscience cannot be used with the "informational" metric, whose distances tie at 0.',
    );
  }
  return checkNumber("conscience", conscience, 0, 1);
}

export function checkElasticity({ elasticity = 0, radius }: StepOptions | TrainOptions): number {
  if (elasticity > 0 && radius !== undefined) {
    throw new RangeError("elasticity sets the radius of each step itself. Give one or the other.");
  }
  return checkNumber("elasticity", elasticity, 0);
}

function toCourse(name: Course["name"], range: Range, schedule: Schedule): Course {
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

/** Checks the options of a run over `count` rows and fills in the defaults. */
export function toPlan(config: Config, count: number, options: TrainOptions): Plan {
  checkKeys("train()", options, KEYS);
  const onlineOnly = ONLINE_ONLY.find((key) => options[key] !== undefined);
  const repels = config.neighborhood === "mexican-hat";
  const mode = checkChoice("mode", options.mode ?? (onlineOnly || repels ? "online" : "batch"), [
    "online",
    "batch",
  ] as const);
  if (mode === "batch" && onlineOnly)
    throw new RangeError(`${onlineOnly} has no meaning in "batch" mode. Use mode: "online".`);
  if (mode === "batch" && repels) {
    throw new RangeError(
      '"batch" mode cannot take a mean with the negative weights of "mexican-hat". Use mode: "online".',
    );
  }
  if (options.steps !== undefined && options.epochs !== undefined)
    throw new RangeError("Give steps or epochs, not both.");
  const epochs = checkWhole("epochs", options.epochs ?? 20, 0);
  const schedule = toSchedule(options.decay ?? "exponential");
  return {
    mode,
    steps: checkWhole("steps", options.steps ?? (mode === "batch" ? epochs : epochs * count), 0),
    rate: toCourse("rate", options.rate ?? [0.5, 0.01], schedule),
    radius: toCourse(
      "radius",
      options.radius ?? [Math.max(config.width, config.height, 2) / 2, 0.5],
      schedule,
    ),
    shuffle: checkChoice("shuffle", options.shuffle ?? true, [true, false]),
    conscience: checkConscience(config, options),
    elasticity: checkElasticity(options),
  };
}

/** Writes a course's values at `count` of a run's `steps`, from step `first` on. */
export function fillCourse(
  { name, from, to, schedule }: Course,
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
