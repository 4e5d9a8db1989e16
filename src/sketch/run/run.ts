import { Random } from "../../math/random.ts";
import { needGpu } from "../../som/backend.ts";
import { type Backend, Som } from "../../som/index.ts";
import type { Library } from "../../sources/media.ts";
import type { Raster, Source } from "../../sources/source.ts";
import { TICK_RATE } from "../clock.ts";
import { refusalIn } from "./fallback.ts";
import { fitToCpu } from "../fine.ts";
import { feltHeat, startHeat, stepHeat } from "../heat/heat.ts";
import type { Moment } from "./moment.ts";
import type { Values } from "../params/param.ts";
import { scatter } from "../heat/scatter.ts";
import { createScene, latestValues, type Scene, type SceneEvent } from "./scene.ts";
import { carriedValues, paramsOf, presetValues, readValues } from "../params/settings.ts";
import { findSketch, type Sketch, type Sketches, type StepContext } from "../sketch.ts";
import { Sources } from "../source/sources.ts";
import { hashOf } from "./state.ts";
import { decodeWorld, easeBounds, encodeWorld, nameSource, type World } from "./world.ts";

/** A piece with no source is handed a fractal, which needs no file and is painted only if it is read. */
const NO_SOURCE: Values = { source: "fractal" };
/** A scene remembers this many events. Then it starts from its latest values, and relies on its snapshot. */
const MAX_EVENTS = 2000;

/** A piece being played. Its state at a tick is a pure function of its sketch, scene and media. */
export class Run {
  /** What the last step returned, for the error graph. */
  error: number | undefined;
  /** Why the piece runs on the CPU, if it was asked to run on the GPU. */
  fallback: string | undefined;
  #start: Scene;
  #sketch: Sketch;
  #world: World;
  #events: SceneEvent[];
  /** How many of the events have taken effect. */
  #applied = 0;
  #driven: Values | undefined;
  #live: Raster | undefined;
  readonly #sources: Sources;

  /**
   * Starts at tick 0, or at the snapshot's tick. The library must already hold the scene's media.
   * It shares the work that a `previous` run has done on its sources, which changes no result.
   */
  constructor(
    scene: Scene,
    readonly sketches: Sketches,
    readonly library: Library,
    snapshot?: Uint8Array,
    previous?: Run,
  ) {
    this.#sources = previous ? previous.#sources : new Sources(library);
    this.#start = scene;
    this.#sketch = findSketch(sketches, scene.piece);
    this.#events = [...scene.events];
    this.#world = snapshot ? decodeWorld(snapshot, this.#sketch) : this.#open(this.#sketch, scene);
    this.#rewindEvents();
  }

  get sketch(): Sketch {
    return this.#sketch;
  }

  get piece(): string {
    return this.#start.piece;
  }

  get seed(): number {
    return this.#start.seed;
  }

  /** Steps since the piece last started. */
  get tick(): number {
    return this.#world.tick;
  }

  /** Every parameter's value now. The object is replaced, never changed. */
  get values(): Values {
    return this.#world.values;
  }

  /** Whether its maps are on the GPU, where its state is not exact from one machine to the next. */
  get onGpu(): boolean {
    return this.values.backend === "gpu";
  }

  /** The scene so far: its start, its events and the present tick. */
  scene(): Scene {
    return { ...this.#start, events: [...this.#events], tick: this.tick };
  }

  /** What `set` would do with some settings: the values it reads in them and, if it would start again, as what. */
  plan({ piece, seed, preset, ...given }: Values): { changes: Values; scene?: Scene } {
    const id = String(piece ?? this.piece);
    const sketch = findSketch(this.sketches, id);
    const params = paramsOf(sketch);
    const changes = {
      ...(preset !== undefined && presetValues(sketch, String(preset))),
      ...readValues(sketch, given, true),
    };
    const restarts = (key: string): boolean => !!params[key].restart && changes[key] !== this.values[key];
    if (sketch === this.#sketch && seed === undefined && !Object.keys(changes).some(restarts))
      return { changes };
    const kept = sketch === this.#sketch ? this.values : carriedValues(this.#sketch, sketch, this.values);
    return {
      changes,
      scene: createScene(this.sketches, { ...kept, ...changes, piece: id, seed: seed ?? this.seed }),
    };
  }

  /**
   * Changes parameters now, held to their ranges, and logs them in place of any events still to come.
   * `piece`, `seed` and parameters marked `restart` start the piece again; `preset` sets a preset's values.
   * If anything is refused, nothing changes.
   */
  set(settings: Values): void {
    const { changes, scene } = this.plan(settings);
    if (scene) return this.#begin(scene);
    const changed = Object.entries(changes).filter(([key, value]) => value !== this.values[key]);
    if (changed.length === 0) return;
    // A file that is missing or unreadable must fail here, not in the next step.
    this.#sourceAt({ ...this.values, ...changes }, this.tick);
    this.#events.length = this.#applied;
    if (this.#applied >= MAX_EVENTS) this.#forget();
    for (const [key, value] of changed) this.#events.push({ tick: this.tick, key, value });
    this.#applyEvents();
  }

  /** Lays values over the set ones, and gives the `live` source its pixels, until the next call. Nothing is logged. */
  drive(values: Values, live?: Raster): void {
    this.#driven = Object.keys(values).length > 0 ? values : undefined;
    this.#live = live;
  }

  /** Starts again from tick 0, with the same seed and the present values. */
  restart(): void {
    this.set({ seed: this.#start.seed });
  }

  /** The piece at tick 0, with the same seed and the latest values. */
  top(): Scene {
    return createScene(this.sketches, {}, this.scene());
  }

  /** Moves on by one tick. */
  step(): void {
    const world = this.#world;
    const context = this.#context(world);
    const values = context.params;
    const sourceName = nameSource(values);
    stepHeat(world.heat, values, sourceName !== world.sourceName);
    if (values.scatter) scatter(world.state, world.random);
    world.sourceName = sourceName;
    world.stage = easeBounds(world.stage, context.source.bounds);
    try {
      this.error = this.#sketch.step(world.state, context) ?? undefined;
    } catch (error) {
      this.#world = this.#fallBack(error, this.#sketch, this.top());
      [this.#events, this.#applied] = [[], 0];
      return;
    }

    for (const [key, declared] of Object.entries(paramsOf(this.#sketch))) {
      if (declared.kind === "trigger" && world.values[key]) world.values = { ...world.values, [key]: false };
    }
    world.tick++;
    this.#applyEvents();
  }

  /** Plays on to a tick, from the start if it is in the past. */
  seek(tick: number): void {
    if (tick < this.tick) {
      this.#world = this.#setup(this.#sketch, this.#start);
      this.#rewindEvents();
    }
    while (this.tick < tick) this.step();
  }

  /** The present, for drawing. It holds the live state: pass it to `keepMoment` to outlast a step. */
  moment(): Moment {
    const { state, stage } = this.#world;
    const { params: values, source, heat, time } = this.#context(this.#world);
    const sketch = this.#sketch;
    return {
      sketch,
      values,
      state,
      source,
      library: this.library,
      stage: sketch.stage?.(values) ?? stage,
      heat,
      time,
    };
  }

  /** The whole state as bytes, from which a new run of the same scene carries on. */
  snapshot(): Uint8Array {
    return encodeWorld(this.#world, this.#sketch);
  }

  /** A fingerprint of the whole state. */
  hash(): string {
    return hashOf(this.snapshot());
  }

  #begin(scene: Scene): void {
    const sketch = findSketch(this.sketches, scene.piece);
    this.#world = this.#open(sketch, scene);
    this.#sketch = sketch;
    this.#events = [];
    this.#applied = 0;
    this.error = undefined;
  }

  #forget(): void {
    this.#start = { ...this.#start, values: latestValues(this.#sketch, this.scene()) };
    this.#events = [];
    this.#applied = 0;
  }

  /** Sets a scene up, and makes it the start. */
  #open(sketch: Sketch, scene: Scene): World {
    try {
      if (scene.values.backend === "gpu") needGpu();
      const world = this.#setup(sketch, scene);
      [this.#start, this.fallback] = [scene, undefined];
      return world;
    } catch (error) {
      return this.#fallBack(error, sketch, scene);
    }
  }

  /** Starts a scene on the CPU if it was the GPU that failed it. */
  #fallBack(error: unknown, sketch: Sketch, scene: Scene): World {
    const refusal = scene.values.backend === "gpu" && refusalIn(error);
    if (!refusal) throw error;
    const world = this.#open(sketch, { ...scene, values: fitToCpu(scene.values) });
    this.fallback = refusal.message;
    return world;
  }

  #setup(sketch: Sketch, { seed, values }: Scene): World {
    const stage = { ...this.#sourceAt(values, 0).bounds };
    const random = new Random(seed);
    const world: World = {
      tick: 0,
      values,
      random,
      heat: startHeat(),
      stage,
      sourceName: nameSource(values),
      state: null,
    };
    world.state = sketch.setup(this.#context(world));
    return world;
  }

  #sourceAt(values: Values, tick: number): Source {
    return this.#sources.at("source" in values ? values : NO_SOURCE, tick, this.#live);
  }

  #context({ tick, values: set, random, heat }: World): StepContext {
    const values = this.#driven ? { ...set, ...this.#driven } : set;
    return {
      params: values,
      source: this.#sourceAt(values, tick),
      library: this.library,
      heat: feltHeat(heat, values),
      time: tick / TICK_RATE,
      tick,
      random,
      createSom: (options) =>
        new Som({ seed: random.int(0x1_0000_0000), backend: set.backend as Backend, ...options }),
    };
  }

  /** An event only sets a value, so those of the present tick can safely take effect a second time. */
  #rewindEvents(): void {
    this.#applied = this.#events.findLastIndex((event) => event.tick < this.tick) + 1;
    this.#applyEvents();
  }

  /** The one place where an event changes a value. */
  #applyEvents(): void {
    const world = this.#world;
    while (this.#events[this.#applied]?.tick <= world.tick) {
      const { key, value } = this.#events[this.#applied++];
      world.values = { ...world.values, [key]: value };
    }
  }
}
