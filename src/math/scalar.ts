import { pow } from "./portable.ts";

/** A full turn in radians. */
export const TAU: number = 2 * Math.PI;

/** Holds a value between two bounds, 0 and 1 unless given. */
export function clamp(value: number, low = 0, high = 1): number {
  return value < low ? low : value > high ? high : value;
}

/** The value a share `t` of the way from `from` to `to`. */
export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

/** Like `lerp`, in equal ratios rather than equal steps: right for radii and rates. */
export function logLerp(from: number, to: number, t: number): number {
  return from * pow(to / from, t);
}

/** Rises smoothly from 0 at `low` to 1 at `high`. */
export function smoothstep(low: number, high: number, value: number): number {
  const t = clamp((value - low) / (high - low));
  return t * t * (3 - 2 * t);
}

/** Within 0.002 of the sine of so many whole turns, and much quicker. */
export function wave(turns: number): number {
  const t = 0.5 - turns + Math.floor(turns);
  const rough = t * (8 - 16 * Math.abs(t));
  return rough * (0.775 + 0.225 * Math.abs(rough));
}
