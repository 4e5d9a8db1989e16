import { cpus } from "node:os";

/** The seconds of processor time that the browser has spent on its pages, and on drawing for them. */
export interface CpuTime {
  readonly page: number;
  readonly graphics: number;
}

/** The machine's CPU counters at one moment, in seconds. */
export interface CpuSample {
  readonly time: number;
  /** Summed over its processors. */
  readonly idle: number;
  /** Present if the browser has answered. */
  readonly used?: CpuTime;
  /** True if the browser's answer is overdue. Answering takes it almost no time, however busy the machine. */
  readonly mute?: boolean;
}

/** A page that gets almost no time is still given up on, after this many times the usual wait. */
const MOST_LENIENT = 10;
/** A busy machine gives a running page some time within this many seconds, so one that uses none is frozen. */
const FROZEN = 2;
/** A longer gap between readings is the machine asleep, or this process held up. */
const LONGEST_GAP = 1;

export const sampleCpu = (): CpuSample => ({
  time: performance.now() / 1000,
  idle: cpus().reduce((sum, { times }) => sum + times.idle, 0) / 1000,
});

/**
 * Times a page that draws nothing, to tell a hang from a busy machine. It counts CPU time that the page used (an
 * endless loop) or left idle (a deadlock), but not time taken by other programs or by the graphics process.
 */
export class HangTimer {
  /** The seconds counted so far. */
  seconds = 0;
  #last: CpuSample;
  #used: CpuSample["used"];
  /** The seconds for which the browser has said that neither the page nor its drawing used any time. */
  #still = 0;

  constructor(start: CpuSample) {
    [this.#last, this.#used] = [start, start.used];
  }

  add(reading: CpuSample): void {
    const passed = Math.min(reading.time - this.#last.time, LONGEST_GAP);
    const since = (key: keyof CpuTime): number =>
      reading.used && this.#used ? Math.max(0, reading.used[key] - this.#used[key]) : 0;
    const isDrawing = since("graphics") > Math.max(since("page"), passed / 4);
    const chance = isDrawing ? 0 : since("page") + reading.idle - this.#last.idle;
    const moved = since("page") > 0 || since("graphics") > passed / 20;
    this.#still = moved ? 0 : this.#still + (reading.used ? passed : 0);
    const isStuck = reading.mute || this.#still > FROZEN;
    this.seconds += Math.min(passed, Math.max(isStuck ? passed : chance, passed / MOST_LENIENT));
    this.#last = reading;
    this.#used = reading.used ?? this.#used;
  }
}
