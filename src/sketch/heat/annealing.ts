// How a fine form is trained from tick to tick.

import { clamp, lerp, logLerp, TAU } from "../../math/scalar.ts";
import type { Som } from "../../som/index.ts";
import { TICK_RATE } from "../clock.ts";
import { type NumberParam, param, type Value } from "../params/param.ts";

/** A fine form's radii and speed. */
export interface Temper {
  /** The radius when cold, in nodes at a fineness of 1440. It shrinks less than the map does, so a coarse one stays smooth. */
  readonly cold: number;
  /** The radius when hot, as a share of the fineness. */
  readonly hot: number;
  /** How far a node goes toward its samples in a tick. */
  readonly share: number;
}

/** A fader for the radius when cold. The GPU is slower below 3 nodes. */
export const coldParam = (radius: number, help: string): NumberParam =>
  param.number(radius, { min: 3, max: 24, scale: "log", featured: true, help });

/** What `anneal` remembers. It belongs in the piece's state. */
export interface Annealing {
  source: string;
  heat: number;
  /** From 1, just after a new source or a sudden reheat, down to 0. */
  melt: number;
  /** The last radius, as a share of the fineness, or 0 before the first tick. */
  radius: number;
}

/** What annealing reads of a step's context. */
export interface AnnealingContext {
  readonly params: { readonly fineness: number; readonly source?: Value };
  readonly heat: number;
}

/** A molten map's radius and speed. Any narrower or slower, and a large map keeps islands of its last picture. */
const MOLTEN = { radius: 1 / 6, share: 0.06 };
const MELT_TICKS = 10 * TICK_RATE;
/** Heat that rises by more than this in a tick, as a reheat's or a new source's does, melts the map. */
const SUDDEN = 0.01;

/** How many rows a node hears in a tick, where there are enough to be had. */
const COVER = 1;
const [FEWEST, MOST] = [48, 16_384];

/**
 * The rows to draw for one tick, and the rate to train on them at, for nodes to go about `share` of the way to
 * where those rows pull them. The cost is then the same at any radius, and the look at any size.
 */
function pace({ size }: Pick<Som, "size">, radius: number, share: number): { count: number; rate: number } {
  const neighborhoods = size / (TAU * radius * radius);
  const count = Math.round(clamp(COVER * neighborhoods, FEWEST, Math.max(FEWEST, Math.min(MOST, size / 32))));
  return { count, rate: Math.min(1, (share * neighborhoods) / count) };
}

/** The annealing of a piece that has just started. */
export const startAnnealing = ({ params, heat }: AnnealingContext): Annealing => ({
  source: String(params.source),
  heat,
  melt: 0,
  radius: 0,
});

/** Moves an annealing on by a tick, and gives the number of rows to draw and how to train on them. */
export function anneal(
  annealing: Annealing,
  som: Pick<Som, "size">,
  situation: AnnealingContext,
  { cold, hot, share }: Temper,
): { count: number; training: { epochs: 1; radius: number; rate: number } } {
  const { params, heat } = situation;
  const now = startAnnealing(situation);
  const shocked = now.source !== annealing.source || (heat > 0.6 && heat - annealing.heat > SUDDEN);
  const melt = shocked ? 1 : Math.max(0, annealing.melt - 1 / MELT_TICKS);

  const tightest = cold * Math.sqrt(params.fineness / 1440);
  const widened = (most: number, amount: number): number =>
    Math.max(tightest, logLerp(tightest, most * params.fineness, amount));
  const radius = Math.max(widened(hot, heat), widened(MOLTEN.radius, melt));
  Object.assign(annealing, now, { melt, radius: radius / params.fineness });
  const { count, rate } = pace(som, radius, lerp(share, MOLTEN.share, melt));
  return { count, training: { epochs: 1, radius, rate } };
}
