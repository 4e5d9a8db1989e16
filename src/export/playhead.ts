import { gpuInUse } from "../som/backend.ts";
import { Recording } from "../som/tape.ts";
import { TICK_RATE } from "../sketch/clock.ts";
import { GPU_LOST, USE_CPU } from "../sketch/run/fallback.ts";
import { keepMoment, mixMoments, type Moment } from "../sketch/run/moment.ts";
import { Replay, type Score } from "../composition/replay.ts";
import type { Composition } from "../composition/composition.ts";

/** The winners that a GPU found, by tick. */
export type Winners = Map<number, Uint8Array>;

const later = (moment: Moment, seconds: number): Moment => ({ ...moment, time: moment.time + seconds });

/** A show that can also be looked at between two ticks. */
export class Playhead extends Replay {
  readonly #losses = gpuInUse()?.losses;
  #before: { readonly tick: number; readonly moment: Moment } | undefined;

  /** `origin` is the snapshot to start again from, in order to go back. */
  constructor(
    show: Composition,
    score: Score | undefined,
    private readonly origin: Uint8Array,
    private readonly winners: Winners,
  ) {
    super(show, score);
  }

  /** Where a live piece would carry on as best it could, a film fails: it would be of another work. */
  override step(): void {
    const known = this.winners.get(this.tick);
    if (known) this.show.apply({ tick: this.tick, key: "winners", value: known });
    super.step();
    const { show, score } = this;
    // A take's own fallbacks are part of it.
    if (show.run.fallback && !score?.weightsAt) throw new Error(`${show.run.fallback} ${USE_CPU}`);
    if (show.onGpu && gpuInUse()?.losses !== this.#losses) throw new Error(GPU_LOST);
  }

  /** Plays on to a tick, and adds the winners on the way to `heard`. */
  async rehearse(tick: number, heard: Winners): Promise<void> {
    const recording = (this.show.recording = new Recording());
    while (this.tick + 1 <= tick) {
      this.step();
      const winners = await recording.cut();
      if (winners) heard.set(this.tick - 1, winners);
    }
    this.show.recording = undefined;
  }

  at(tick: number): Moment {
    const whole = Math.floor(tick);
    if (this.#before?.tick !== whole || this.tick !== whole + 1) {
      if (whole < this.tick) this.restore(this.origin);
      while (this.tick < whole) this.step();
      if (tick === whole) return this.show.moment();
      // Mixing would fetch the weights twice a frame. They hardly move in a tick, so only the time does.
      if (this.show.onGpu) return later(this.show.moment(), (tick - whole) / TICK_RATE);
      this.#before = { tick: whole, moment: keepMoment(this.show.moment()) };
      this.step();
    }
    const { moment } = this.#before;
    if (tick === whole) return moment;
    const next = this.show.moment();
    // Nothing lies between the two sides of a cut.
    return next.sketch === moment.sketch && next.time >= moment.time
      ? mixMoments(moment, next, tick - whole)
      : moment;
  }
}
