import { replayBmus, type BmuLog, withBmuLog } from "../som/bmu-log.ts";
import type { FramePixels } from "../sources/jpeg.ts";
import type { Library } from "../sources/media.ts";
import { ticksOf } from "../sketch/clock.ts";
import type { SketchInput } from "../sketch/input.ts";
import { showsCamera } from "../sketch/params/layers.ts";
import type { Values } from "../sketch/params/param.ts";
import { blackedOut, type Moment } from "../sketch/run/moment.ts";
import { Run } from "../sketch/run/run.ts";
import { sceneMediaIds } from "../sketch/run/scene.ts";
import { decodeState, encodeState, hashOf } from "../sketch/run/state.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { readAction, expandActions } from "./actions.ts";
import { nextFeed, rasterOfFeed, sharpenFeed } from "./feed.ts";
import { fillFields } from "./fit.ts";
import { DEFAULT_GLOBALS, globalMediaIds, transientGlobals, readGlobals, splitGlobals } from "./globals.ts";
import { Mixer } from "./mixer.ts";
import { Log, type LogEvent } from "./log.ts";
import { type Playhead, playheadOf, type TimelineState } from "./modulators/timeline.ts";
import type { Morphs } from "./morph.ts";
import { restoreMixer, restoreRun, type StoredComposition, storeMixer } from "./snapshot.ts";
import { type CompositionState, drivenValues, startState, stepState, notifyModulators } from "./state.ts";

/**
 * All that is on screen: piece after piece, under global parameters that outlast them. Its state at its own
 * ever-rising tick is a pure function of its start, its media and one log of events.
 */
export class Composition {
  /** Receives each tick's events, and the ids of the files that they used. Without it, nothing is logged. */
  onEvents?: (events: readonly LogEvent[], media: readonly string[]) => void;
  /** The number of the cue that it last went to. It is for the controls, and no part of the state. */
  lastCue?: number;
  /** Records the BMUs of whatever trains on the GPU. As a `winners` event, they make another GPU train alike. */
  bmuRecorder?: BmuLog;
  #winners: Uint8Array | undefined;
  #mixer: Mixer;
  #state: CompositionState;
  readonly #log = new Log();

  /** Starts at tick 0 or from a state, around a run or a mixer that nothing else may change from now on. */
  constructor(contents: Run | Mixer, globals: Values = {}, state = startState()) {
    this.#mixer = contents instanceof Run ? new Mixer(contents) : contents;
    this.#state = { ...state, globals: { ...state.globals, ...readGlobals(this.run.sketches, globals) } };
  }

  /** Carries on from a snapshot, or from one that is decoded. The library must already hold its media. */
  static restore(
    snapshot: Uint8Array | StoredComposition,
    sketches: Sketches,
    library: Library,
    makeRun = restoreRun,
  ): Composition {
    const { state, mixer } =
      snapshot instanceof Uint8Array ? (decodeState(snapshot) as StoredComposition) : snapshot;
    const restored = restoreMixer(mixer, (run) => makeRun(run, sketches, library));
    return new Composition(
      restored,
      state.globals,
      fillFields({ ...state, globals: DEFAULT_GLOBALS }, startState()),
    );
  }

  /** The present piece, to read. Change it through `set`. */
  get run(): Run {
    return this.#mixer.run;
  }

  /** The present piece, then any that are fading out. */
  get runs(): Run[] {
    return this.#mixer.runs;
  }

  /** Whether any of its state is on the GPU, and so not exact from one machine to the next. */
  get onGpu(): boolean {
    return this.runs.some((run) => run.onGpu);
  }

  /** Steps since it began, whatever its pieces have done. */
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

  /** The parameters that are gliding to new values. */
  get morphs(): Readonly<Morphs> {
    return this.#mixer.morphs;
  }

  /** The global parameters' values. The object is replaced, never changed. */
  get globals(): Values {
    return this.#state.globals;
  }

  /** The piece's values with morphs and keyframes applied, but without LFOs and sound. */
  get look(): Values {
    return { ...this.run.values, ...drivenValues(this.#state, this.#mixer, ["timeline"]) };
  }

  /** The id of every file that it may read as it stands. */
  get mediaIds(): string[] {
    const { sketches } = this.run;
    const shown = this.runs.flatMap((run) => sceneMediaIds(sketches, run.scene()));
    return [...new Set([...shown, ...globalMediaIds(sketches, this.globals)])];
  }

  /**
   * Changes the piece's parameters and global ones, and logs the change. It takes what `Run.plan` does, and the
   * keys of `actionParams`. If anything is refused, nothing changes.
   */
  set(settings: Values): void {
    const { params } = this.#mixer;
    this.#set(settings);
    if (!this.onEvents) return;
    this.#log.set(this.tick, settings, params);
    if (Object.values(settings).some((value) => typeof value === "string")) this.#log.use(this.mediaIds);
  }

  /** What `set` would do to the piece. */
  plan(settings: Values): ReturnType<Run["plan"]> {
    return this.run.plan(expandActions(splitGlobals(settings)[1], this.globals, this.run).piece);
  }

  /** Gives the `live` source its next frame. Its `pixels` spare decoding it, and a `sharp` picture is only drawn. */
  frame(bytes: Uint8Array, { pixels, sharp }: { pixels?: FramePixels; sharp?: ImageBitmap } = {}): void {
    const feed = (this.#state.feed = nextFeed(this.#state.feed, bytes, pixels));
    if (sharp) sharpenFeed(feed, sharp);
    if (this.onEvents) this.#append("frame", bytes);
  }

  /** Gives the piece a pointer or key event, if it takes them. */
  input(input: SketchInput): void {
    if (this.run.sketch.input) this.apply({ tick: this.tick, key: "input", value: encodeState(input) });
  }

  /**
   * Cuts or crossfades to another composition, which must not be used afterward. This one keeps its tick, its camera
   * frame and its transient globals, such as a blackout.
   */
  open(other: Composition, crossfade = 0): void {
    const value = this.onEvents && encodeState({ snapshot: other.snapshot(), crossfade });
    const { tick, feed, globals } = this.#state;
    this.#mixer.replace(other.#mixer, ticksOf(readAction("crossfade", crossfade)), this.#driven);
    this.#state = {
      ...other.#state,
      tick,
      feed,
      globals: { ...other.globals, ...transientGlobals(globals) },
    };
    if (value) this.#append("open", value);
  }

  /** Logs the whole state, for a change that a replay could not repeat, such as a step that threw halfway. */
  logState(): void {
    if (this.onEvents) this.#append("state", this.snapshot());
  }

  /** Cuts to a run that was made outside the log, as one under an edited sketch is. */
  adopt(run: Run): void {
    this.#mixer = new Mixer(run);
    this.logState();
  }

  /** Carries out a logged event. A replay is this and `step`, in the log's order. */
  apply({ key, value }: LogEvent): void {
    if (!(value instanceof Uint8Array)) return this.set(typeof value === "object" ? value : { [key]: value });
    const restore = (bytes: Uint8Array): Composition =>
      Composition.restore(bytes, this.run.sketches, this.run.library);
    if (key === "open") {
      const { snapshot, crossfade } = decodeState(value) as { snapshot: Uint8Array; crossfade: number };
      return this.open(restore(snapshot), crossfade);
    }
    if (key === "frame") return this.frame(value);
    if (key === "winners") this.#winners = value;
    else if (key === "input") this.run.sketch.input?.(this.run.state, decodeState(value) as SketchInput);
    else {
      const other = restore(value);
      [this.#mixer, this.#state] = [other.#mixer, other.#state];
    }
    if (this.onEvents) this.#append(key, value);
  }

  /** Sends this tick's events so far to `onEvents`. Stepping does so too. */
  flush(): void {
    const { events, media } = this.#log.drain();
    if (events.length > 0) this.onEvents?.(events, media);
  }

  /** Moves on by one tick. */
  step(): void {
    this.flush();
    this.#drive();
    const log = this.#winners ? replayBmus(this.#winners) : this.bmuRecorder;
    this.#winners = undefined;
    withBmuLog(log, () => {
      this.#mixer.step(this.globals.freeze === true);
      for (const settings of stepState(this.#state, this.#mixer)) this.#set(settings);
    });
    // The last visitor's picture must not outlast the camera. Version 1's takes, whose frames have `motion`, kept it.
    const { feed } = this.#state;
    if (feed && !feed.motion && !this.runs.some(({ values }) => showsCamera(values))) this.#state.feed = null;
  }

  /** The present, for drawing. */
  moment(): Moment {
    this.#drive();
    const moment = this.#mixer.moment();
    return this.globals.blackout ? blackedOut(moment) : moment;
  }

  /** The whole state as bytes, with any of its parts replaced. `{ feed: null }` leaves out what the camera saw. */
  snapshot(replaced?: Partial<CompositionState>): Uint8Array {
    return this.#encode(
      { ...this.#state, ...replaced },
      (run) => run.snapshot(replaced?.feed !== null),
      true,
    );
  }

  /** The bytes that `hash` digests. Equal states give equal bytes. */
  fingerprint(): Uint8Array {
    return this.#encode(this.#state, (run) => run.fingerprint(), false);
  }

  hash(): string {
    return hashOf(this.fingerprint());
  }

  readonly #driven = (): Values => drivenValues(this.#state, this.#mixer);

  #encode(state: CompositionState, encodeRun: (run: Run) => Uint8Array, whole: boolean): Uint8Array {
    return encodeState({
      state,
      mixer: storeMixer(this.#mixer, encodeRun, whole),
    } satisfies StoredComposition);
  }

  #append(key: string, value: Uint8Array): void {
    this.#log.append({ tick: this.tick, key, value });
    if (key === "open" || key === "state") this.#log.use(this.mediaIds);
  }

  #set(settings: Values): void {
    const state = this.#state;
    const [given, rest] = splitGlobals(settings);
    const globals = readGlobals(this.run.sketches, given);
    const { piece, named, crossfade, cue, beat, held, morphs } = expandActions(rest, this.globals, this.run);
    const keys =
      Object.keys(piece).length > 0 ? this.#mixer.set(piece, ticksOf(crossfade), this.#driven) : [];
    // What a cue or a preset sets stays on its keyframes.
    const byName = keys.filter((key) => named.includes(key.toLowerCase()));
    notifyModulators(state, byName, this.#mixer);
    if (Object.keys(globals).length > 0) state.globals = { ...state.globals, ...globals };
    notifyModulators(state, Object.keys(globals), this.#mixer);
    if (morphs) this.#mixer.resumeMorphs(morphs);
    if (held) (state.modulators.timeline as TimelineState).held = held;
    state.beat = beat ?? state.beat;
    this.lastCue = cue ?? this.lastCue;
  }

  #drive(): void {
    const { feed } = this.#state;
    this.#mixer.drive(this.#driven(), feed ? rasterOfFeed(feed) : undefined);
  }
}
