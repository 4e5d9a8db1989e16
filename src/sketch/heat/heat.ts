import { TICK_RATE } from "../clock.ts";
import { param, type Values } from "../params/param.ts";

/** The annealing schedule that every piece shares: it gathers, holds, dissolves, and gathers again. */
export interface Heat {
  /** From 1 (hot, a wide radius) to 0 (cold). */
  level: number;
  /** The level it is rising to, or 0 while it cools. */
  goal: number;
  /** The seconds that a rise from 0 to 1 would take. */
  rise: number;
  /** Ticks spent cold. */
  rested: number;
}

export const heatParams = {
  reheat: param.trigger({ help: "Widens the radius again, so that the piece dissolves and gathers anew." }),
  "heat.level": param.number(0, {
    min: 0,
    max: 1,
    label: "heat",
    featured: true,
    help: "Keeps the piece at least this hot: up melts it, down lets it set.",
  }),
  "heat.cooling": param.number(12, { min: 0.5, max: 600, scale: "log", help: "Seconds from hot to cold." }),
  "heat.hold": param.number(20, {
    min: 0,
    max: 600,
    help: "Seconds it stays cold before it reheats by itself.",
  }),
  "heat.cues": param.boolean(false, {
    label: "Cue reheats",
    help: "Going to a cue with this on also reheats the piece, so that it lets go and finds the picture again.",
  }),
  "heat.peak": param.number(0.8, { min: 0, max: 1, help: "How hot it gets by itself. At 0 it stays cold." }),
};

/** A piece with no source has no heat parameters, and follows their defaults. */
const setting = (values: Values, key: keyof typeof heatParams): number =>
  Number(values[key] ?? heatParams[key].default);

/** The most seconds that a piece takes to cool while it keeps up with a moving source. */
const QUICK_COOLING = 3;

/** A piece starts hot, unless it has to keep up with a moving source. */
export const startHeat = (keepingUp = false): Heat => ({
  level: keepingUp ? 0 : 1,
  goal: 0,
  rise: 1,
  rested: 0,
});

/** Moves the heat on by one tick. A new source warms the map enough to migrate to it. A piece that is `keepingUp` warms only when it is asked to. */
export function stepHeat(heat: Heat, values: Values, sourceChanged: boolean, keepingUp = false): void {
  if (values.reheat) Object.assign(heat, { goal: 1, rise: 1 });
  else if (values.scatter) Object.assign(heat, { goal: 0.8, rise: 2.5 });
  else if (keepingUp) heat.rested = 0;
  else if (sourceChanged) Object.assign(heat, { goal: 0.7, rise: 1.5 });
  else if (heat.rested > setting(values, "heat.hold") * TICK_RATE) {
    Object.assign(heat, { goal: setting(values, "heat.peak"), rise: 6 });
  }

  const cooling = Math.min(setting(values, "heat.cooling"), keepingUp ? QUICK_COOLING : Infinity);
  if (heat.level < heat.goal) heat.level = Math.min(heat.goal, heat.level + 1 / (heat.rise * TICK_RATE));
  else heat.level = Math.max(0, heat.level - 1 / (cooling * TICK_RATE));
  if (heat.level >= heat.goal) heat.goal = 0;
  heat.rested = heat.level > 0 ? 0 : heat.rested + 1;
}

/** The heat that a sketch feels: the schedule's, or the fader's if that is higher. */
export const feltHeat = (heat: Heat, values: Values): number =>
  Math.max(heat.level, setting(values, "heat.level"));
