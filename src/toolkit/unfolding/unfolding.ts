// How a map that begins with x and y opens out over the source, lets go when it is reheated, and drifts when cold.

import { TICK_RATE } from "../../sketch/clock.ts";
import {
  type ChoiceParam,
  type NumberParam,
  param,
  type Value,
  type Values,
} from "../../sketch/params/param.ts";
import type { StepContext } from "../../sketch/sketch.ts";
import { sin } from "../../math/portable.ts";
import { clamp, lerp, logLerp, smoothstep, TAU } from "../../math/scalar.ts";
import type { Som } from "../../som/index.ts";
import type { Features } from "../../sources/source.ts";
import { drift, flatten, tumble } from "./currents.ts";
import { gridWeights, type Lattice } from "../geometry/lattice.ts";
import { keepUp } from "../moving/keep-up.ts";
import { blendOver, type Opening, openingPoints, OPENINGS } from "./openings.ts";
import { startStrikes, strike, type Strikes } from "./strikes.ts";
import { withWeights } from "../scratch.ts";

interface UnfoldingSettings {
  readonly opening: Opening;
  readonly twist: number;
  readonly drift: number;
  readonly strikes: number;
}
type UnfoldingContext = Pick<StepContext, "source" | "random" | "heat" | "time" | "tick" | "flow"> & {
  readonly params: UnfoldingSettings & Partial<Record<"source" | "reheat" | "scatter", Value>>;
};

/** Shared values that suit an opening: time to watch it, a margin around it, and tones fitted to any picture. */
export const UNFOLDING_DEFAULTS: Values = {
  "source.follow": true,
  "source.auto": 1,
  "source.toning": 0.7,
  "heat.cooling": 22,
  "heat.hold": 16,
  "heat.cues": true,
  "frame.fit": "inset",
};

/** Declares `opening`, `twist`, `drift` and `strikes`, with a piece's own defaults. */
export function unfoldingParams(
  defaults: UnfoldingSettings,
): { opening: ChoiceParam<Opening> } & Record<"twist" | "drift" | "strikes", NumberParam> {
  const share = { min: 0, max: 1 };
  return {
    opening: param.choice(defaults.opening, OPENINGS, {
      restart: true,
      featured: true,
      help: "How the lattice starts. A grid starts in order, and stays so when it is reheated.",
    }),
    twist: param.number(defaults.twist, {
      ...share,
      featured: true,
      when: (values) => values.opening !== "grid",
      help: "How many of the opening's twists and tears survive. Reheat to see a change.",
    }),
    drift: param.number(defaults.drift, {
      ...share,
      help: "How fast the cold lattice moves over the picture.",
    }),
    strikes: param.number(defaults.strikes, {
      ...share,
      help: "How plainly samples show as sparks, and send ripples from the nodes that they strike.",
    }),
  };
}

/** How many rows to train on in one tick, and how. */
interface Pace {
  readonly count: number;
  readonly radius: number;
  readonly rate: number;
}

/** What `unfold` remembers. It belongs in the piece's state. */
export interface Unfolding {
  /** The last tick's source and heat, and the lowest heat since the last tumble. */
  source: string;
  heat: number;
  lowest: number;
  /** From 0, where the lattice is spread over the picture, to 1, where it is as loose as at its opening. */
  loose: number;
  /** Runs from 0 to 1 while the lattice tumbles, and is 1 otherwise. */
  tumbled: number;
  /** The shape that it last took, and the x and y that each node tumbles toward. */
  opening: Opening;
  target: Float32Array;
  /** A chance angle, which makes each tumble and each settled lattice lie its own way. */
  sweep: number;
  readonly strikes: Strikes;
}

/**
 * Starting weights for the piece's `opening`. Each node is x and y and then, in a grid, `rest`. In any other
 * opening the rest is blended from samples with these `features`. On a moving source the opening is skipped.
 */
export function openingWeights(
  { params, source, random }: UnfoldingContext,
  lattice: Lattice,
  rest: readonly number[] = [],
  features: Features = {},
): Float32Array {
  const dimensions = 2 + rest.length;
  if (source.lag) {
    const weights = gridWeights(lattice, source.bounds, rest);
    for (let at = 0; features.color && at < weights.length; at += dimensions) {
      source.colorAt(weights[at], weights[at + 1], weights, at + dimensions - 3);
      for (let k = dimensions - 3; k < dimensions; k++) weights[at + k] *= features.color;
    }
    return weights;
  }
  if (params.opening === "grid") return gridWeights(lattice, source.bounds, rest);
  const weights = blendOver(lattice, source.samples(random, 16, { ...features, position: 1 }), dimensions);
  const points = openingPoints(params.opening, lattice, source.bounds, random, params.twist);
  for (let i = 0; i < points.length; i++) weights[(i >> 1) * dimensions + (i & 1)] = points[i];
  return weights;
}

/** The unfolding of a piece that has just started. */
export function startUnfolding({ params, random, heat }: UnfoldingContext, lattice: Lattice): Unfolding {
  const free = params.opening !== "grid";
  return {
    source: String(params.source),
    heat,
    lowest: heat,
    loose: free ? heat : 0,
    tumbled: 1,
    opening: params.opening,
    target: new Float32Array(free ? 2 * lattice.width * lattice.height : 0),
    sweep: free ? random.range(0, TAU) : 0,
    strikes: startStrikes(lattice),
  };
}

const DRIFT_TICKS = 3;
const TUMBLE_TICKS = 4 * TICK_RATE;
/** The fewest and the most ticks that a lattice takes to settle once the heat has left it behind. */
const [FASTEST, SLOWEST] = [3 * TICK_RATE, 15 * TICK_RATE];

/** Follows the heat, and starts a tumble on Reheat, on Scatter, at a new source, or when the heat has risen far. */
function loosen(unfolding: Unfolding, som: Som, { params, source, random, heat }: UnfoldingContext): void {
  const asked =
    params.reheat || params.scatter || (!source.lag && String(params.source) !== unfolding.source);
  if (unfolding.tumbled >= 1 && (asked || heat > Math.max(0.35, unfolding.lowest + 0.2))) {
    // Each tumble takes another shape than the last, so that no two cycles are alike.
    const others = OPENINGS.filter((each) => each !== "grid" && each !== unfolding.opening);
    unfolding.opening = params.scatter ? "tangle" : others[random.int(others.length)];
    unfolding.target = openingPoints(unfolding.opening, som, source.bounds, random, params.twist);
    unfolding.sweep = random.range(0, TAU);
    unfolding.tumbled = 0;
  }
  unfolding.tumbled = Math.min(1, unfolding.tumbled + 1 / TUMBLE_TICKS);
  const tumbling = unfolding.tumbled < 1;
  // A tumble leaves the lattice looser than a new source's heat would, and it catches up as it cools.
  const goal = tumbling ? Math.max(heat, 0.9) : heat;
  const fall = clamp(1.35 * (unfolding.heat - heat), 1 / SLOWEST, 1 / FASTEST);
  unfolding.loose += clamp(goal - unfolding.loose, -fall, (2.2 * unfolding.tumbled) / TUMBLE_TICKS);
  unfolding.lowest = tumbling ? heat : Math.min(unfolding.lowest, heat);
  unfolding.source = String(params.source);
  unfolding.heat = heat;
}

/** A loose lattice has a wide radius and learns slowly, so that each stage of its ordering can be watched. */
function paceOf(loose: number, twist: number, size: number, settled: Pace): Pace {
  if (loose <= 0) return settled;
  const widest = Math.sqrt(size) * logLerp(0.18, 0.07, twist);
  const radius = logLerp(settled.radius, widest, clamp(loose / 0.8));
  // The share of the way that nodes go in a tick sets the speed, whatever the radius.
  const shareOf = (pace: Pace): number => (pace.count * pace.rate * TAU * pace.radius * pace.radius) / size;
  const share = lerp(shareOf(settled), logLerp(0.07, 0.007, loose * loose), smoothstep(0, 0.25, loose));
  const rate = lerp(settled.rate, 0.025, smoothstep(0, 0.6, loose));
  const wanted = share / shareOf({ count: 1, radius, rate });
  const count = Math.ceil(Math.min(wanted, size / 12));
  return { count, radius, rate: rate * Math.min(wanted / count, 2) };
}

/**
 * Trains a map for one tick on samples of position and these `features`, and gives the error. `settled` is the
 * pace of a grid, and of any other lattice once it is cold.
 */
export function unfold(
  unfolding: Unfolding,
  som: Som,
  context: UnfoldingContext,
  settled: Pace,
  features: Features = {},
): number {
  const { params, source, random, time, tick } = context;
  if (params.opening !== "grid") loosen(unfolding, som, context);
  const { loose, tumbled, target, sweep } = unfolding;
  // Setting weights costs more than a cold tick's training, so the drift comes in steps, which `follow` smooths.
  const drifts = params.drift > 0 && !source.lag && tick % DRIFT_TICKS === 0;
  if (loose > 0.25 || tumbled < 1 || drifts) {
    withWeights(som, (weights) => {
      const untwist = (1 - params.twist) * smoothstep(0.78, 0.58, loose) * smoothstep(0.25, 0.45, loose);
      if (tumbled < 1) tumble(weights, som, target, sweep, tumbled);
      else if (untwist > 0)
        flatten(weights, som, source.bounds, 1.3 * sin(sweep), 0.05 * untwist * untwist * untwist);
      if (drifts) drift(weights, som, 6e-5 * DRIFT_TICKS * params.drift, time + 40 * sweep);
      som.setWeights(weights);
    });
  }
  if (tumbled >= 1 && loose < 0.5) keepUp(som, context);
  // On a moving source the current does much of the work, and fewer samples make the lattice tremble less.
  const { count, radius, rate } = paceOf(
    loose,
    params.twist,
    som.size,
    source.lag ? { ...settled, count: Math.ceil(settled.count / 2) } : settled,
  );
  const rows = source.samples(random, count, { position: 1, ...features });
  if (params.strikes > 0) strike(unfolding.strikes, som, rows, source, tick);
  // A tumbling lattice all but stops learning, so it carries its picture away with it.
  const learning = tumbled < 1 ? smoothstep(0.7, 1, tumbled) + smoothstep(0.15, 0, tumbled) : 1;
  return som.train(rows, { epochs: 1, radius, rate: rate * Math.max(0.02, learning) });
}
