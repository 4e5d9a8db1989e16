import { pow } from "../math/portable.ts";
import { checkChoice } from "./check.ts";

/** The value at step `t` of `n`, on the way from `from` to `to`. */
export type Schedule = (from: number, to: number, t: number, n: number) => number;

/** The built-in decays; each starts at `from` and would reach `to` at step `n`. */
export const decays = {
  exponential: (from, to, t, n) => (from === to ? from : from * pow(to / from, t / n)),
  linear: (from, to, t, n) => from + ((to - from) * t) / n,
  inverse: (from, to, t, n) => (from === to ? from : from / (1 + ((from / to - 1) * t) / n)),
} as const satisfies Record<string, Schedule>;

/** A built-in decay by name, or your own. */
export type Decay = keyof typeof decays | Schedule;

export function toSchedule(decay: Decay): Schedule {
  return typeof decay === "function"
    ? decay
    : decays[checkChoice("decay", decay, Object.keys(decays)) as keyof typeof decays];
}
