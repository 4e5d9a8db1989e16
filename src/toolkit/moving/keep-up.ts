// How a map keeps up with a clip or a camera. Learning alone moves nodes only a few places a second, so they are also
// carried along with the picture's movement, and drawn toward wherever samples outnumber them.

import { exp } from "../../math/portable.ts";
import { clamp } from "../../math/scalar.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { StepContext } from "../../sketch/sketch.ts";
import type { Som } from "../../som/index.ts";
import type { Source } from "../../sources/source.ts";
import { gridWeights } from "../geometry/lattice.ts";
import { currentOf } from "./current.ts";
import { withWeights } from "../scratch.ts";

/**
 * The share of the way to go in one of every so many `ticks`: the `usual` one on a still picture, and on a moving one
 * what covers nine tenths of the way in `source.lag` seconds.
 */
export const easing = ({ lag }: Source, usual: number, ticks = 1): number =>
  lag ? 1 - exp((-2.3 * ticks) / (lag * TICK_RATE)) : usual;

/** Over how many ticks to spread a reading of the source: the `usual` number, or as few as the `fewest` if that would lag. */
export const turns = ({ lag }: Source, usual: number, fewest = 3): number =>
  lag ? clamp(Math.floor((lag * TICK_RATE) / 4), Math.ceil(fewest), usual) : usual;

/** Nodes are moved every so many ticks, between those on which frames are measured. */
const EVERY = 2;
/** How hard nodes are drawn back to where they lay, beside how hard the samples draw them. */
const SPRING = 0.03;

/** The flow is overstated by this much, since the crowding that it causes pushes back. */
const LEAD = 1.6;

type KeepUpContext = Pick<StepContext, "source" | "flow" | "tick">;

/** Moves rows that begin with x and y, in place, and draws them back toward their `homes`. */
function move(
  rows: Float32Array,
  dimensions: number,
  { source, flow }: KeepUpContext,
  amount: number,
  homes: Float32Array,
): void {
  const share = easing(source, 0, EVERY);
  const carried = flow && { ...flow, scale: amount * LEAD * EVERY * flow.scale };
  const { width, height, moves } = currentOf(rows, dimensions, source, carried, amount * share);
  const { bounds } = source;
  const [across, down, spring] = [width / bounds.width, height / bounds.height, SPRING * share];
  for (let home = 0, at = 0; at < rows.length; home += 2, at += dimensions) {
    const u = clamp((rows[at] - bounds.left) * across - 0.5, 0, width - 1.001);
    const v = clamp((rows[at + 1] - bounds.top) * down - 0.5, 0, height - 1.001);
    const right = u - (u | 0);
    const below = v - (v | 0);
    for (let k = 0, i = 2 * ((v | 0) * width + (u | 0)), j = i + 2 * width; k < 2; k++, i++, j++) {
      const upper = moves[i] + right * (moves[i + 2] - moves[i]);
      const lower = moves[j] + right * (moves[j + 2] - moves[j]);
      rows[at + k] += upper + below * (lower - upper) + spring * (homes[home + k] - rows[at + k]);
    }
  }
}

const isDue = ({ source, tick }: KeepUpContext): boolean => source.lag > 0 && tick % EVERY === 1;

/**
 * Carries points along with a moving source, in place, and lets them drift back to their `homes`. Call it every tick.
 * With an `amount` under 1 they go less far.
 */
export function carry(points: Float32Array, homes: Float32Array, context: KeepUpContext, amount = 1): void {
  if (isDue(context)) move(points, 2, context, amount, homes);
}

/** Carries a lattice whose first two weights are x and y along with a moving source. Call it every tick. */
export function keepUp(som: Som, context: KeepUpContext): void {
  if (!isDue(context)) return;
  withWeights(som, (weights) => {
    // It is drawn back toward lying flat, or it would wind up without end.
    move(weights, som.dimensions, context, 1, gridWeights(som, context.source.bounds));
    som.setWeights(weights);
  });
}
