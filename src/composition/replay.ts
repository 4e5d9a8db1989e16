import { gpuInUse } from "../som/backend.ts";
import { BmuRecorder } from "../som/bmu-log.ts";
import { TICK_RATE } from "../sketch/clock.ts";
import { GPU_LOST, USE_CPU } from "../sketch/run/fallback.ts";
import { continues, keepMoment, mixMoments, type Moment } from "../sketch/run/moment.ts";
import type { Sketches } from "../sketch/sketch.ts";
import type { Library } from "../sources/media.ts";
import { Composition } from "./composition.ts";

/** Events known in advance: a take's, or a soundtrack's. */
export interface Score {
  /** Carries out the events of the tick that a composition is at. */
  apply(composition: Composition): void;
  /** This score, aligned with a film whose first frame is at this tick. */
  filmedFrom?(tick: number): Score;
  /** The tick that a film shows at a time, which is counted in ticks too. Without this, they are equal. */
  tickAt?(time: number): number;
  /** A snapshot to restore on reaching this tick, because it holds GPU weights that a replay cannot repeat. */
  weightsAt?(tick: number): Uint8Array | undefined;
  /** Throws if a composition that has just stepped is not in the state that it should be. */
  check?(composition: Composition): void;
  /** The error to throw in place of one from a step. */
  blame?(error: unknown, tick: number): Error;
  /** In place of `Composition.restore`, for snapshots that come from a file. */
  restore?(this: void, snapshot: Uint8Array, sketches: Sketches, library: Library): Composition;
  /** Fetches what `apply` needs for these ticks, and may forget earlier ones. */
  load?(from: number, to: number): Promise<void>;
  /** The latest snapshot after one tick and up to another. */
  snapshotWithin?(after: number, upTo: number): Promise<Uint8Array | undefined>;
}

/** The winners that a GPU found, by tick. */
export type Winners = Map<number, Uint8Array>;

/** A composition that plays by itself, from a score if it has one. It can also be looked at between two ticks. */
export class Replay {
  /** Called after each step. */
  onStep?: (composition: Composition) => void;
  readonly #losses = gpuInUse()?.losses;
  #before: { readonly tick: number; readonly moment: Moment } | undefined;

  /** With `winners`, a piece on the GPU trains as it did where they were found. */
  constructor(
    public composition: Composition,
    readonly score?: Score,
    private readonly winners?: Winners,
  ) {}

  get tick(): number {
    return this.composition.tick;
  }

  /** If the GPU fails, this throws. A live piece would fall back on the CPU, but that gives another picture. */
  step(): void {
    const { composition, score, tick } = this;
    try {
      const winners = this.winners?.get(tick);
      if (winners) composition.apply({ tick, key: "winners", value: winners });
      score?.apply(composition);
      composition.step();
    } catch (error) {
      throw score?.blame?.(error, tick) ?? error;
    }
    const weights = score?.weightsAt?.(this.tick);
    if (weights) this.restore(weights);
    score?.check?.(this.composition);
    this.onStep?.(this.composition);
    const { run, onGpu } = this.composition;
    // A take's own fallbacks are part of it.
    if (run.fallback && !score?.weightsAt) throw new Error(`${run.fallback} ${USE_CPU}`);
    if (onGpu && gpuInUse()?.losses !== this.#losses) throw new Error(GPU_LOST);
  }

  /** Puts the composition in another state. */
  restore(snapshot: Uint8Array): void {
    const { sketches, library } = this.composition.run;
    this.composition = (this.score?.restore ?? Composition.restore)(snapshot, sketches, library);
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
      if (this.composition.onGpu && this.tick % TICK_RATE === 0) await gpuInUse()?.done();
    }
  }

  /** Plays on to a tick, and adds the winners on the way to `found`. */
  async recordWinners(tick: number, found: Winners): Promise<void> {
    const bmuRecorder = (this.composition.bmuRecorder = new BmuRecorder());
    while (this.tick + 1 <= tick) {
      this.step();
      const winners = await bmuRecorder.cut();
      if (winners) found.set(this.tick - 1, winners);
    }
    this.composition.bmuRecorder = undefined;
  }

  /** The moment at a tick, which may have a fraction. To go back, it plays again from the `origin` snapshot. */
  momentAt(tick: number, origin: Uint8Array): Moment {
    const whole = Math.floor(tick);
    if (this.#before?.tick !== whole || this.tick !== whole + 1) {
      if (whole < this.tick) this.restore(origin);
      while (this.tick < whole) this.step();
      const now = this.composition.moment();
      // Mixing would fetch the weights from the GPU twice a frame. They hardly move in a tick, so only the time does.
      if (tick === whole || this.composition.onGpu)
        return { ...now, time: now.time + (tick - whole) / TICK_RATE };
      this.#before = { tick: whole, moment: keepMoment(now) };
      this.step();
    }
    const { moment } = this.#before;
    if (tick === whole) return moment;
    const next = this.composition.moment();
    // The two sides of a cut cannot be mixed.
    return continues(moment, next) ? mixMoments(moment, next, tick - whole) : moment;
  }
}
