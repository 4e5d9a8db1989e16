import { TICK_RATE } from "../../sketch/clock.ts";
import { gpuInUse } from "../../som/backend.ts";

/** Past this many ticks a frame, the piece slows down instead. */
export const MAX_TICKS = 6;
/** The share of the fractional remainder that is dropped each frame. */
const LEAK = 0.03;

/**
 * Turns frame times into whole ticks. Shrinking the remainder keeps it away from the rounding threshold, so a screen
 * near 60 or 120 Hz gets a steady number of ticks a frame in spite of jitter.
 */
export class Pacer {
  #remainder = 0;

  /** How many ticks are due after a frame that took this many milliseconds. */
  ticksAfter(elapsed: number): number {
    const due = this.#remainder + (elapsed * TICK_RATE) / 1000;
    const ticks = Math.floor(due + 0.5);
    this.#remainder = (due - ticks) * (1 - LEAK);
    return Math.min(ticks, MAX_TICKS);
  }
}

/** The most ticks that may wait on the GPU. */
const MAX_QUEUED = 2;

/** Holds ticks back while the GPU is behind, since a step only queues its work and so seems to take no time. */
export class GpuQueue {
  #queued = 0;

  /** How many of the ticks that are due may be stepped now. */
  admit(due: number): number {
    return Math.min(due, MAX_QUEUED - this.#queued);
  }

  /** Call after each step. */
  stepped(): void {
    this.#queued++;
    void Promise.resolve(gpuInUse()?.done()).then(() => this.#queued--);
  }
}
