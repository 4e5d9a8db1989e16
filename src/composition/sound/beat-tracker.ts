// Finds a steady tempo from the autocorrelation of the onset strength, and the beat's phase by folding the same
// signal at that period.

import type { SoundFeatures } from "./analyzer.ts";
import { exp, log } from "../../math/portable.ts";
import { lerp } from "../../math/scalar.ts";
import { TICK_RATE } from "../../sketch/clock.ts";

/** In ticks: the sound that is needed, the most that is used, and the longest lag that is compared. */
const [SHORTEST, LONGEST, MAX_LAG] = [6 * TICK_RATE, 10 * TICK_RATE, 4 * TICK_RATE];
/** In beats a minute. Of two tempos that fit alike, such as 70 and 140, the one nearer `usual` wins. */
const TEMPO = { min: 70, max: 180, step: 0.1, usual: 125 };
/** How much a rise in each band counts. The bass drum marks the beat, and hi-hats often fall between. */
const WEIGHTS = [1, 2, 0.5, 0.25];
/** Below this correlation, the sound has no steady beat. */
const MIN_CORRELATION = 0.25;

/** A tempo in beats a minute, and how far the present tick is into a beat, from 0 to 1. */
export interface Pulse {
  readonly tempo: number;
  readonly phase: number;
}

const periodOf = (tempo: number): number => (60 * TICK_RATE) / tempo;
const at = (values: readonly number[], index: number): number =>
  lerp(values[Math.floor(index)], values[Math.ceil(index)], index % 1);

/** The mean of the values at `start`, `start + period` and so on. */
function meanEvery(values: readonly number[], start: number, period: number): number {
  let [sum, count] = [0, 0];
  for (let index = start; index <= values.length - 1; index += period, count++) sum += at(values, index);
  return sum / count;
}

/** The candidate with the highest score. */
function best(from: number, to: number, step: number, scoreOf: (candidate: number) => number): number {
  const scores = Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => scoreOf(from + i * step));
  return from + step * scores.indexOf(Math.max(...scores));
}

function autocorrelate(values: readonly number[]): number[] {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  return Array.from({ length: MAX_LAG + 1 }, (_, lag) => {
    let sum = 0;
    for (let i = lag; i < values.length; i++) sum += (values[i] - mean) * (values[i - lag] - mean);
    return sum / (values.length - lag);
  });
}

function findPulse(rises: readonly number[]): Pulse | undefined {
  // A beat is rarely a whole number of ticks, so each rise is spread over its neighbors.
  const strengths = rises.map((rise, i) => 2 * rise + (rises[i - 1] ?? 0) + (rises[i + 1] ?? 0));
  const correlations = autocorrelate(strengths);
  const fit = (tempo: number): number => meanEvery(correlations, periodOf(tempo), periodOf(tempo));
  const octaves = (tempo: number): number => log(tempo / TEMPO.usual) / Math.LN2;
  const prior = (tempo: number): number => exp(-0.5 * octaves(tempo) * octaves(tempo));
  const tempo = best(TEMPO.min, TEMPO.max, TEMPO.step, (each) => fit(each) * prior(each));
  if (!(fit(tempo) > MIN_CORRELATION * correlations[0])) return undefined;
  const period = periodOf(tempo);
  const since = best(0, period, 0.25, (ticks) => meanEvery(strengths, ticks, period));
  return { tempo: Number(tempo.toFixed(1)), phase: since / period };
}

/** The beat that falls with a pulse, less than half a beat from this one. */
export const beatOn = ({ phase }: Pulse, beat: number): number => Math.round(beat - phase) + phase;

/** The pulse of a recording at each of its seconds. It looks ahead, and so has one from the start. */
export function pulsesOf(ticks: readonly SoundFeatures[]): Map<number, Pulse> {
  const [tracker, pulses] = [new BeatTracker(), new Map<number, Pulse>()];
  ticks.forEach((features, tick) => {
    const pulse = tracker.push(features);
    const phase = pulse && pulse.phase - (SHORTEST - 1) / periodOf(pulse.tempo);
    if (pulse) pulses.set(tick + 1 - SHORTEST, { ...pulse, phase: phase! - Math.floor(phase!) });
  });
  return pulses;
}

/** Follows the beat of some music. */
export class BeatTracker {
  /** The onset strength at each tick, the latest first. */
  readonly #rises: number[] = [];
  #last?: SoundFeatures;
  #ticks = 0;

  /** Takes one tick of sound. Once a second it returns the pulse, if there is a steady one. */
  push(features: SoundFeatures): Pulse | undefined {
    const last = this.#last ?? features;
    this.#last = features;
    this.#rises.unshift(
      WEIGHTS.reduce((sum, weight, i) => sum + weight * Math.max(0, features[i] - last[i]), 0),
    );
    this.#rises.splice(LONGEST);
    return ++this.#ticks % TICK_RATE === 0 && this.#ticks >= SHORTEST ? findPulse(this.#rises) : undefined;
  }
}
