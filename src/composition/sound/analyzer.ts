import { cos, exp, sin } from "../../math/portable.ts";
import { clamp, TAU } from "../../math/scalar.ts";
import { TICK_RATE } from "../../sketch/clock.ts";

export const BANDS = ["level", "low", "mid", "high"] as const;
export const FEATURES = [...BANDS, "onset"] as const;

/** The decibels by which an input may be turned down or up. */
export const GAINS = { min: -24, max: 36 };

/** One tick of sound: a byte for each of `FEATURES`. An onset is 0 or 255. */
export type SoundFeatures = Uint8Array;

/** Where the low band ends and the high one begins, in hertz. */
const [LOW, HIGH] = [160, 2500];
/** Each band is scaled by its recent peak, but by no less than these RMS values, so that near silence stays low. */
const FLOORS = [0.03, 0.03, 0.02, 0.008];
/** The scale is also at least this share of the whole sound's peak, so that leakage into a band stays low. */
const LEAK = 0.12;
/** A peak falls by a factor of e in 12 seconds, and the average follows in half a second. */
const [PEAK_FALL, AVERAGE_PACE] = [exp(-1 / (12 * TICK_RATE)), 2 / TICK_RATE];
/**
 * An onset is a band's rise over its last few ticks, well above its average, and not too soon after another. The low
 * band is narrow and so noisier, and needs a wider margin.
 */
const ONSET = { rise: 0.16, ticks: 3, clear: [1.5, 2, 1.5, 1.5], gap: 6 };

/** A fourth-order Linkwitz-Riley filter: two Butterworth sections from Bristow-Johnson's cookbook. */
class Filter {
  readonly #b0: number;
  readonly #b1: number;
  readonly #a1: number;
  readonly #a2: number;
  /** Two delays a section, in transposed direct form II. */
  readonly #delays = new Float64Array(4);

  constructor(passes: "low" | "high", share: number) {
    const [along, alpha] = [cos(TAU * share), sin(TAU * share) * Math.SQRT1_2];
    const sign = passes === "low" ? 1 : -1;
    this.#b0 = (1 - sign * along) / 2 / (1 + alpha);
    this.#b1 = 2 * sign * this.#b0;
    this.#a1 = (-2 * along) / (1 + alpha);
    this.#a2 = (1 - alpha) / (1 + alpha);
  }

  next(sample: number): number {
    const delays = this.#delays;
    for (let at = 0; at < delays.length; at += 2) {
      const input = sample;
      sample = this.#b0 * input + delays[at];
      delays[at] = this.#b1 * input - this.#a1 * sample + delays[at + 1];
      delays[at + 1] = this.#b0 * input - this.#a2 * sample;
    }
    return sample;
  }
}

/** Turns mono samples into features, a tick at a time. Equal samples give equal bytes on every machine. */
export class Analyzer {
  readonly #filters: readonly Filter[];
  readonly #bands = FLOORS.map((floor) => ({ floor, before: 0, peak: 0, average: 0, recent: [0] }));
  readonly #energy = new Float64Array(BANDS.length);
  #count = 0;
  /** Samples since the last tick, times the tick rate. */
  #clock = 0;
  #sinceOnset = ONSET.gap;

  constructor(
    private readonly sampleRate: number,
    private readonly onTick: (features: SoundFeatures) => void,
  ) {
    const filter = (passes: "low" | "high", hertz: number): Filter => new Filter(passes, hertz / sampleRate);
    // The last takes out any constant offset, which cheap inputs have.
    this.#filters = [
      filter("low", LOW),
      filter("high", LOW),
      filter("low", HIGH),
      filter("high", HIGH),
      filter("high", 15),
    ];
  }

  push(samples: Float32Array): void {
    const [belowLow, aboveLow, belowHigh, aboveHigh, audible] = this.#filters;
    const energy = this.#energy;
    for (const sample of samples) {
      const all = audible.next(Number.isFinite(sample) ? sample : 0);
      const low = belowLow.next(all);
      const mid = belowHigh.next(aboveLow.next(all));
      const high = aboveHigh.next(all);
      energy[0] += all * all;
      energy[1] += low * low;
      energy[2] += mid * mid;
      energy[3] += high * high;
      this.#count++;
      if ((this.#clock += TICK_RATE) >= this.sampleRate) this.#tick();
    }
  }

  #tick(): void {
    const features = new Uint8Array(FEATURES.length);
    let isOnset = false;
    this.#bands.forEach((band, i) => {
      const power = this.#energy[i] / this.#count;
      // One tick is shorter than a cycle of the deepest bass, so two are averaged.
      const rms = Math.sqrt((power + band.before) / 2);
      band.before = power;
      band.peak = Math.max(rms, band.peak * PEAK_FALL);
      const full = Math.max(band.peak, band.floor, LEAK * this.#bands[0].peak);
      features[i] = Math.round(255 * clamp(rms / full));
      isOnset ||= rms - Math.max(...band.recent) > ONSET.rise * full && rms > ONSET.clear[i] * band.average;
      band.average += (rms - band.average) * AVERAGE_PACE;
      band.recent = [rms, ...band.recent].slice(0, ONSET.ticks);
    });
    if (++this.#sinceOnset > ONSET.gap && isOnset) [features[BANDS.length], this.#sinceOnset] = [255, 0];
    this.#energy.fill(0);
    this.#count = 0;
    this.#clock -= this.sampleRate;
    this.onTick(features);
  }
}
