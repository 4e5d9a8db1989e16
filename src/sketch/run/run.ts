import { Random } from "../../math/random.ts";
import { needGpu } from "../../som/backend.ts";
import { type Backend, Som } from "../../som/index.ts";
import type { Library } from "../../sources/media.ts";
import type { Raster, Source } from "../../sources/source.ts";
import { TICK_RATE } from "../clock.ts";
import { refusalIn } from "./fallback.ts";
import { fitToCpu } from "../fine.ts";
import { feltHeat, startHeat, stepHeat } from "../heat/heat.ts";
import { copyState, mixMoments, type Moment } from "./moment.ts";
import type { Values } from "../params/param.ts";
import { scatter } from "../heat/scatter.ts";
import { createScene, pressedKeys, type Scene, withoutPresses } from "./scene.ts";
import { carriedValues, paramsOf, presetValues, readValues } from "../params/settings.ts";
import { findSketch, type Sketch, type Sketches, type StepContext } from "../sketch.ts";
import { Sources } from "../source/sources.ts";
import { encodeState, hashOf } from "./state.ts";
import { decodeWorld, easeBounds, encodeWorld, nameSource, type World } from "./world.ts";

/** A piece with no source is handed a fractal, which needs no file and is painted only if it is read. */
const NO_SOURCE: Values = { source: "fractal" };
/** Sums of speeds can miss a whole tick by this much. */
const ROUNDING = 1e-9;

/** A piece being played. Its state is a pure function of its sketch, its seed, its media and the values at each step. */
export class Run {
  /** What the last step returned, for the error graph. */
  error: number | undefined;
  /** Why the piece runs on the CPU, if it was asked to run on the GPU. */
  fallback: string | undefined;
  readonly sketch: Sketch;
  readonly piece: string;
  readonly seed: number;
  #values: Values;
  #world: World;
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
    snapshot?: Uint8Array | World,
    previous?: Run,
  ) {
    this.#sources = previous ? previous.#sources : new Sources(library);
    [this.piece, this.seed, this.#values] = [scene.piece, scene.seed, scene.values];
    this.sketch = findSketch(sketches, scene.piece);
    this.#world = snapshot instanceof Uint8Array ? decodeWorld(snapshot) : (snapshot ?? this.#start());
  }

  /** Everything that changes from tick to tick. Do not modify it. */
  get world(): Readonly<World> {
    return this.#world;
  }

  /** The sketch's own state at the present tick. */
  get state(): unknown {
    return this.#world.state;
  }

  /** Steps since the piece last started. */
  get tick(): number {
    return this.#world.tick;
  }

  /** Every parameter's value now. The object is replaced, never changed. */
  get values(): Values {
    return this.#values;
  }

  /** Whether its maps are on the GPU, where its state is not exact from one machine to the next. */
  get onGpu(): boolean {
    return this.values.backend === "gpu";
  }

  scene(): Scene {
    return { piece: this.piece, seed: this.seed, values: this.values, tick: this.tick };
  }

  /**
   * Reads settings: parameters, which are clamped to their ranges, and `piece`, `seed` and `preset`. It returns the
   * values to change and, if they restart the piece, the scene for a new run.
   */
  plan({ piece, seed, preset, ...given }: Values): { changes: Values; scene?: Scene } {
    const id = String(piece ?? this.piece);
    const sketch = findSketch(this.sketches, id);
    const params = paramsOf(sketch);
    const changes = {
      ...(preset !== undefined && presetValues(sketch, String(preset))),
      ...readValues(sketch, given, true),
    };
    const restarts = (key: string): boolean => !!params[key].restart && changes[key] !== this.values[key];
    if (sketch === this.sketch && seed === undefined && !Object.keys(changes).some(restarts))
      return { changes };
    const kept = sketch === this.sketch ? this.values : carriedValues(this.sketch, sketch, this.values);
    return {
      changes,
      scene: createScene(this.sketches, { ...kept, ...changes, piece: id, seed: seed ?? this.seed }),
    };
  }

  /** Changes parameters that need no new run. If anything is refused, nothing changes. */
  set(settings: Values): void {
    const { changes, scene } = this.plan(settings);
    if (scene) throw new Error("These settings start the piece again, which takes a new run.");
    if (Object.keys(changes).every((key) => changes[key] === this.values[key])) return;
    const values = { ...this.values, ...changes };
    // A file that is missing or unreadable must fail here, not in the next step.
    this.#sourceAt(values, this.tick);
    this.#values = values;
  }

  /** Overrides some values, and gives the `live` source its pixels, until the next call. Nothing is logged. */
  drive(values: Values, live?: Raster): void {
    this.#driven = Object.keys(values).length > 0 ? values : undefined;
    this.#live = live;
  }

  /** The piece at tick 0, with the same seed and the latest values. */
  top(): Scene {
    return createScene(this.sketches, {}, this.scene());
  }

  /** Moves on by one of the composition's ticks, which is `time.speed` of the piece's own. */
  advance(): void {
    const speed = Number(this.#driven?.["time.speed"] ?? this.values["time.speed"]);
    if (this.#driven) {
      // A button that a modulator presses counts for the next step, however many steps this tick has.
      const pressed = pressedKeys(this.sketch, this.#driven);
      if (pressed.length > 0) {
        this.#values = { ...this.values, ...Object.fromEntries(pressed.map((key) => [key, true])) };
        this.#driven = Object.fromEntries(
          Object.entries(this.#driven).filter(([key]) => !pressed.includes(key)),
        );
      }
    }
    let { lag = 0, state } = (!Number.isInteger(speed) && this.#world.between) || {};
    for (lag -= speed; lag < -ROUNDING; lag++) {
      // The weights on a GPU are not copied, so there only the time is smooth.
      state = lag + 1 > ROUNDING && !this.onGpu ? copyState(this.state) : undefined;
      this.step();
    }
    this.#world.between = lag > ROUNDING ? { lag, state } : undefined;
  }

  /** Moves on by one of the piece's own ticks. */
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
      this.error = this.sketch.step(world.state, context) ?? undefined;
      world.tick++;
    } catch (error) {
      this.#world = this.#fallBack(error);
    }
    this.#values = withoutPresses(this.sketch, this.values);
  }

  /** Plays on to one of the piece's ticks. */
  seek(tick: number): void {
    while (this.tick < tick) this.step();
  }

  /** The present, for drawing. It holds the live state: pass it to `keepMoment` to outlast a step. */
  moment(): Moment {
    const { sketch, seed, library } = this;
    const { state, stage, between } = this.#world;
    const { params: values, source, heat, time } = this.#context(this.#world);
    const now = {
      sketch,
      seed,
      values,
      state,
      source,
      library,
      stage: sketch.stage?.(values) ?? stage,
      heat,
      time,
    };
    if (!between) return now;
    const shown =
      between.state === undefined ? now : mixMoments({ ...now, state: between.state }, now, 1 - between.lag);
    return { ...shown, time: time - between.lag / TICK_RATE };
  }

  /** The world as bytes, from which a new run of the same scene carries on. */
  snapshot(): Uint8Array {
    return encodeWorld(this.#world, true);
  }

  /** As `snapshot`, but equal for equal worlds. */
  fingerprint(): Uint8Array {
    return encodeWorld(this.#world, false);
  }

  /** A short digest of its settings and its world. */
  hash(): string {
    return hashOf(encodeState([this.scene(), this.fingerprint()]));
  }

  /** The world at tick 0. */
  #start(): World {
    try {
      if (this.onGpu) needGpu();
      const stage = { ...this.#sourceAt(this.values, 0).bounds };
      const random = new Random(this.seed);
      const world: World = {
        tick: 0,
        random,
        heat: startHeat(),
        stage,
        sourceName: nameSource(this.values),
        state: null,
      };
      world.state = this.sketch.setup(this.#context(world));
      return world;
    } catch (error) {
      return this.#fallBack(error);
    }
  }

  /** Starts again on the CPU if it was the GPU that failed. */
  #fallBack(error: unknown): World {
    const refusal = this.onGpu && refusalIn(error);
    if (!refusal) throw error;
    this.#values = fitToCpu(this.sketch, this.values);
    this.fallback = refusal.message;
    return this.#start();
  }

  #sourceAt(values: Values, tick: number): Source {
    return this.#sources.at("source" in values ? values : NO_SOURCE, tick, this.#live);
  }

  #context({ tick, random, heat }: World): StepContext {
    const set = this.values;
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
}
