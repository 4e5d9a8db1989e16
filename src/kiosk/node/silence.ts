import { cpus } from "node:os";

/** The seconds of processor time that the browser has spent on its pages, and on drawing for them. */
export interface Work {
  readonly page: number;
  readonly graphics: number;
}

/** What the machine had done by some moment, all in seconds. */
export interface Reading {
  readonly time: number;
  /** Summed over its processors. */
  readonly idle: number;
  /** If the browser has said. */
  readonly used?: Work;
  /** Whether it has long been asked and not said, which takes it almost no time however busy the machine. */
  readonly mute?: boolean;
}

/** A page that gets no time at all is still given up on, after this many times the usual wait. */
const MOST_LENIENT = 10;
/** A longer gap between readings is the machine asleep, or this process held up. */
const LONGEST_GAP = 1;

export const readMachine = (): Reading => ({
  time: performance.now() / 1000,
  idle: cpus().reduce((sum, { times }) => sum + times.idle, 0) / 1000,
});

/**
 * Tells a dead page from a slow one. A silent page is charged only for the time that it used, as a loop does, or
 * could have used, as a deadlock does. Time that other programs took from it is not its fault, and nor is a frame
 * that the graphics process is still hard at work on.
 */
export class Silence {
  /** The seconds charged. */
  charged = 0;
  #last: Reading;
  #used: Reading["used"];

  constructor(start: Reading) {
    [this.#last, this.#used] = [start, start.used];
  }

  add(reading: Reading): void {
    const passed = Math.min(reading.time - this.#last.time, LONGEST_GAP);
    const since = (key: keyof Work): number =>
      reading.used && this.#used ? Math.max(0, reading.used[key] - this.#used[key]) : 0;
    const isDrawing = since("graphics") > Math.max(since("page"), passed / 4);
    const chance = isDrawing ? 0 : since("page") + reading.idle - this.#last.idle;
    this.charged += Math.min(passed, Math.max(reading.mute ? passed : chance, passed / MOST_LENIENT));
    this.#last = reading;
    this.#used = reading.used ?? this.#used;
  }
}
