import { playing, type Recording, withTape } from "../som/tape.ts";
import type { Library } from "../sources/media.ts";
import { ticksOf } from "../sketch/clock.ts";
import type { Moment } from "../sketch/run/moment.ts";
import type { Params, Values } from "../sketch/params/param.ts";
import { resumeRun } from "../formats/scene/resume.ts";
import { Run } from "../sketch/run/run.ts";
import type { SavedScene, ShowClock } from "../formats/scene/scene-file.ts";
import type { Scene } from "../sketch/run/scene.ts";
import { paramsOf } from "../sketch/params/settings.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { decodeState, encodeState, hashOf } from "../sketch/run/state.ts";
import { readAction, spellOut } from "./actions.ts";
import { actionParams, DEFAULT_DESK, deskParams, isDeskKey, readDeskValue, splitDesk } from "./globals.ts";
import { nextFeed, rasterOfFeed, sharpenFeed } from "./feed.ts";
import { Log, type LogEvent } from "./log.ts";
import { morphedValues, shareOf, startMorphs } from "./morph.ts";
import { drivenValues, type CompositionState, startState, stepState, touch, wind } from "./state.ts";
import { type Playhead, playheadOf, RELEASING_KEYS, type TimelineState } from "./modulators/timeline.ts";

type Stored = [state: CompositionState, ...runs: [scene: Scene, snapshot: Uint8Array][]];

/** Keys whose effect depends on what was set before them. */
const ORDERED = new Set(["piece", "seed", "preset", ...Object.keys(actionParams), ...RELEASING_KEYS]);

/**
 * A performance: piece after piece, with the desk around them. Its state at its own ever-rising tick is a pure
 * function of its start, its media and one log of events.
 */
export class Composition {
  /** Hears the log, one tick's events at a time. While nobody listens, nothing is kept. */
  onEvents?: (events: readonly LogEvent[]) => void;
  /** The number of the cue that it last went to. It is for the controls, and no part of the state. */
  lastCue?: number;
  /** Hears the winners of whatever trains on the GPU. As a `winners` event, they make another GPU train alike. */
  recording?: Recording;
  #winners: Uint8Array | undefined;
  #run: Run;
  #outgoing: Run | undefined;
  #state = startState();
  readonly #log = new Log();

  /** Starts at tick 0, around a run that nothing else may change from now on. */
  constructor(run: Run, desk: Values = {}, clock?: ShowClock) {
    this.#run = run;
    this.#setDesk(this.#readDesk(desk));
    wind(this.#state, clock);
  }

  /** A show that carries on from another's snapshot. The library must already hold its media. */
  static restore(snapshot: Uint8Array, sketches: Sketches, library: Library): Composition {
    const [state, ...stored] = decodeState(snapshot) as Stored;
    const [run, outgoing] = stored.map(([scene, bytes]) => new Run(scene, sketches, library, bytes));
    const show = new Composition(run);
    [show.#state, show.#outgoing] = [state, outgoing];
    return show;
  }

  /** The present piece, to read. Change it through `set`. */
  get run(): Run {
    return this.#run;
  }

  /** The present piece, then the one that is fading out, if any. */
  get runs(): Run[] {
    return this.#outgoing ? [this.#run, this.#outgoing] : [this.#run];
  }

  /** Whether any of its state is on the GPU, and so not exact from one machine to the next. */
  get onGpu(): boolean {
    return this.runs.some((run) => run.onGpu);
  }

  /** Steps since the show began, whatever its pieces have done. */
  get tick(): number {
    return this.#state.tick;
  }

  /** Beats gone by at the tempo. */
  get beat(): number {
    return this.#state.beat;
  }

  get timeline(): Playhead {
    return playheadOf(this.#state.modulators.timeline as TimelineState);
  }

  /** The show's own settings. The object is replaced, never changed. */
  get desk(): Values {
    return this.#state.desk;
  }

  /**
   * Changes the piece's parameters and the desk's, and logs the change. It takes what `Run.set` does, and also
   * `cue`, `bin`, `beat`, and `crossfade` for the seconds that the rest take. If anything is refused, nothing changes.
   */
  set(settings: Values): void {
    const { tick } = this;
    const params = this.#params;
    const isPlain = (key: string): boolean =>
      !ORDERED.has(key) && (isDeskKey(key) || (Object.hasOwn(params, key) && !params[key].restart));
    this.#set(settings);
    if (!this.onEvents) return;
    const entries = Object.entries(settings);
    if (entries.every(([key]) => isPlain(key)))
      for (const [key, value] of entries) this.#log.put({ tick, key, value });
    else this.#log.append({ tick, key: "go", value: settings });
  }

  /** Gives the `live` source its next frame, a sharper picture to draw from, or both. */
  frame(bytes?: Uint8Array, sharp?: ImageBitmap): void {
    if (bytes) this.apply({ tick: this.tick, key: "frame", value: bytes });
    if (sharp && this.#state.feed) sharpenFeed(this.#state.feed, sharp);
  }

  /** Cuts or crossfades to a saved scene, and takes any desk settings. The library must already hold its media. */
  open({ scene, snapshot, desk, clock }: Omit<SavedScene, "media">, crossfade?: number): void {
    this.apply({
      tick: this.tick,
      key: "open",
      value: encodeState({ scene, snapshot, desk, clock, crossfade }),
    });
  }

  /** Logs the whole state, which no replay could work out after a step that threw halfway. */
  restate(): void {
    this.apply({ tick: this.tick, key: "state", value: this.snapshot() });
  }

  /** Cuts to a run that was made outside the log, as one under an edited sketch is. */
  adopt(run: Run): void {
    this.#replace(run, 0);
    if (this.onEvents) this.restate();
  }

  /** The reducer: carries out an event now, and logs it. A replay is this and `step`, in the log's order. */
  apply({ key, value }: LogEvent): void {
    if (!(value instanceof Uint8Array)) return this.set(typeof value === "object" ? value : { [key]: value });
    if (key === "winners") this.#winners = value;
    else if (key === "frame") this.#state.feed = nextFeed(this.#state.feed, value);
    else if (key === "open") this.#open(decodeState(value) as SavedScene);
    else this.#become(Composition.restore(value, this.#run.sketches, this.#run.library));
    if (this.onEvents) this.#log.append({ tick: this.tick, key, value });
  }

  /** Passes on the events of this tick so far. Stepping does so too. */
  flush(): void {
    const events = this.#log.drain();
    if (events.length > 0) this.onEvents?.(events);
  }

  /** Moves on by one tick. */
  step(): void {
    this.flush();
    const state = this.#state;
    this.#drive();
    const tape = this.#winners ? playing(this.#winners) : this.recording;
    this.#winners = undefined;
    withTape(tape, () => {
      if (!state.desk.freeze) for (const run of this.runs) run.step();
      const asked = stepState(state, this.#params);
      if (!state.fade) this.#outgoing = undefined;
      for (const settings of asked) this.#set(settings);
    });
  }

  /** The present, for drawing. */
  moment(): Moment {
    const { desk, fade } = this.#state;
    this.#drive();
    const moment = this.#run.moment();
    return {
      ...moment,
      ...(desk.blackout && { values: { ...moment.values, master: 0 } }),
      ...(fade && { fade: { from: this.#outgoing!.moment(), share: shareOf(fade) } }),
    };
  }

  /** The whole state as bytes. Without `feed` it leaves out what the camera saw, and so is fit to keep unasked. */
  snapshot({ feed = true } = {}): Uint8Array {
    const state = feed ? this.#state : { ...this.#state, feed: null };
    return encodeState([state, ...this.runs.map((run) => [run.scene(), run.snapshot()])]);
  }

  /** The bytes that `hash` digests: the whole state, without the runs' memory of how they got there. */
  fingerprint(): Uint8Array {
    return encodeState([this.#state, ...this.runs.map((run) => [run.piece, run.seed, run.snapshot()])]);
  }

  hash(): string {
    return hashOf(this.fingerprint());
  }

  #set(settings: Values): void {
    const [given, rest] = splitDesk(settings);
    const desk = this.#readDesk(given);
    const { beat, ...others } = rest;
    const now = beat === undefined ? this.beat : readAction("beat", beat);
    const wanted = spellOut(others, this.desk, this.#run);
    if (Object.keys(wanted).length > 0) this.#setPiece(wanted);
    if (others.cue !== undefined) this.lastCue = readAction("cue", others.cue);
    this.#state.beat = now;
    this.#setDesk(desk);
  }

  #setPiece({ crossfade = 0, ...settings }: Values): void {
    const state = this.#state;
    const run = this.#run;
    const ticks = ticksOf(readAction("crossfade", crossfade));
    const params = this.#params;
    const { scene, changes } = run.plan(settings);
    if (scene) {
      this.#replace(new Run(scene, run.sketches, run.library, undefined, run), ticks);
    } else {
      const from = ticks > 0 && { ...run.values, ...morphedValues(state.morphs, params, run.values) };
      run.set(changes);
      for (const key of Object.keys(changes)) delete state.morphs[key];
      if (from) Object.assign(state.morphs, startMorphs(params, from, changes, ticks));
    }
    touch(state, Object.keys(changes), this.#params);
  }

  #open({ crossfade = 0, ...saved }: SavedScene & { crossfade?: number }): void {
    const desk = saved.desk && this.#readDesk(saved.desk);
    const run = resumeRun({ ...saved, media: [] }, this.#run.sketches, this.#run.library);
    this.#replace(run, ticksOf(readAction("crossfade", crossfade)));
    if (!desk) return;
    const lasting = Object.entries(DEFAULT_DESK).filter(([key]) => !deskParams[key].passing);
    this.#setDesk({ ...Object.fromEntries(lasting), ...desk });
    wind(this.#state, saved.clock);
  }

  #become(other: Composition): void {
    [this.#run, this.#outgoing, this.#state] = [other.#run, other.#outgoing, other.#state];
  }

  #replace(next: Run, ticks: number): void {
    const state = this.#state;
    if (ticks === 0) [state.fade, this.#outgoing] = [null, undefined];
    else {
      // Two pieces show at most, so the fainter of an unfinished crossfade gives way.
      const stays = state.fade !== null && shareOf(state.fade) < 0.5;
      state.fade = {
        done: 0,
        ticks,
        driven: stays ? state.fade!.driven : drivenValues(this.#state, this.#run),
      };
      if (!stays) this.#outgoing = this.#run;
    }
    state.morphs = {};
    this.#run = next;
  }

  #readDesk(given: Values): Values {
    const { sketches } = this.#run;
    return Object.fromEntries(
      Object.entries(given).map(([key, value]) => [key, readDeskValue(sketches, key, value)]),
    );
  }

  #setDesk(values: Values): void {
    const keys = Object.keys(values);
    if (keys.length > 0) this.#state.desk = { ...this.desk, ...values };
    touch(this.#state, keys, this.#params);
  }

  get #params(): Params {
    return paramsOf(this.#run.sketch);
  }

  #drive(): void {
    const { fade, feed } = this.#state;
    const live = feed ? rasterOfFeed(feed) : undefined;
    this.#run.drive(drivenValues(this.#state, this.#run), live);
    if (fade) this.#outgoing!.drive(fade.driven, live);
  }
}
