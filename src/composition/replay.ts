import { gpuInUse } from "../som/backend.ts";
import { TICK_RATE } from "../sketch/clock.ts";
import type { LogEvent } from "./log.ts";
import { Composition } from "./composition.ts";

/** Events known in advance, such as a take's. */
export interface Score {
  /** The events made after this many steps, in order. */
  eventsAt(tick: number): readonly LogEvent[];
  /** The score as it goes with a film whose first frame is at this tick. */
  filmedFrom?(tick: number): Score;
  /** A snapshot that the show must take on as it reaches this tick, since no replay would make it exactly. */
  weightsAt?(tick: number): Uint8Array | undefined;
  /** Throws if a show that has just stepped is not in the state that it should be. */
  check?(show: Composition): void;
  /** The error to throw in place of one from a step. */
  blame?(error: unknown, tick: number): Error;
  /** In place of `Composition.restore`, for snapshots that come from a file. */
  readonly restore?: typeof Composition.restore;
  /** Fetches what `eventsAt` needs for these ticks, and may forget earlier ones. */
  load?(from: number, to: number): Promise<void>;
  /** The latest snapshot after one tick and up to another. */
  snapshotWithin?(after: number, upTo: number): Promise<Uint8Array | undefined>;
}

/** A show that plays by itself, from a score if it has one. */
export class Replay {
  constructor(
    public show: Composition,
    readonly score?: Score,
  ) {}

  get tick(): number {
    return this.show.tick;
  }

  step(): void {
    const { show, score } = this;
    const { tick } = show;
    try {
      for (const event of score?.eventsAt(tick) ?? []) show.apply(event);
      show.step();
    } catch (error) {
      throw score?.blame?.(error, tick) ?? error;
    }
    const weights = score?.weightsAt?.(show.tick);
    if (weights) this.restore(weights);
    score?.check?.(this.show);
  }

  /** Puts the show in another state. */
  restore(snapshot: Uint8Array): void {
    const { sketches, library } = this.show.run;
    this.show = (this.score?.restore ?? Composition.restore)(snapshot, sketches, library);
  }

  /** Jumps as near to a tick as the score's snapshots allow, and gets ready to step the rest of the way. */
  async approach(tick: number): Promise<void> {
    const snapshot = await this.score?.snapshotWithin?.(tick < this.tick ? -1 : this.tick, tick);
    if (snapshot) this.restore(snapshot);
    await this.score?.load?.(this.tick, tick);
  }

  async seek(tick: number): Promise<void> {
    await this.approach(tick);
    while (this.tick < tick) {
      this.step();
      if (this.show.onGpu && this.tick % TICK_RATE === 0) await gpuInUse()?.done();
    }
  }
}
