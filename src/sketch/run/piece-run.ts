import { Random } from "../../math/random.ts";
import { needGpu } from "../../som/backend.ts";
import { type Backend, Som } from "../../som/index.ts";
import { collectionOf } from "../../sources/collection.ts";
import type { Library } from "../../sources/media.ts";
import { placeFlow } from "../../sources/moving/tracking.ts";
import type { Raster, Source } from "../../sources/source.ts";
import { TICK_RATE } from "../clock.ts";
import { refusalIn } from "./fallback.ts";
import { fitToCpu } from "../fine.ts";
import { drifted, startGaze, stepGaze } from "../gaze.ts";
import { feltHeat, startHeat, stepHeat } from "../heat/heat.ts";
import { copyState, mixMoments, type Moment } from "./moment.ts";
import type { Values } from "../params/param.ts";
import { noteClipTime } from "../plain/clip-journal.ts";
import { preparedWorld } from "./prepared-start.ts";
import { scatter } from "../heat/scatter.ts";
import { pressedKeys, type Scene, sketchOf, withoutPresses } from "./scene.ts";
import { layersOf } from "../params/settings.ts";
import type { Sketch, Sketches, StepContext } from "../sketch.ts";
import { type ClipClock, clipClock, placeInFolder, stepClock } from "../source/clip-time.ts";
import { onGround, stepGround } from "../source/ground.ts";
import { Sources } from "../source/sources.ts";
import { easeBounds, nameSource, type World } from "./world.ts";
import { type SourceTime } from "./upper-layers.ts";

/** A piece with no source is handed a fractal, which needs no file and is painted only if it is read. */
const NO_SOURCE: Values = { source: "fractal" };
/** Sums of speeds can miss a whole tick by this much. */
const ROUNDING = 1e-9;

/** One piece being played, with no layers over it. Its state is a pure function of its sketch, its seed, its media and the values at each step. */
export abstract class PieceRun {
  /** What the last step returned, for the error graph. */
  error: number | undefined;
  /** Why the piece runs on the CPU, if it was asked to run on the GPU. */
  fallback: string | undefined;
  /** The first layer's piece, with the parameters of them all. */
  readonly sketch: Sketch;
  readonly piece: string;
  readonly seed: number;
  #values: Values;
  #world: World;
  #driven: Values | undefined;
  #live: Raster | undefined;
  #shared: SourceTime | undefined;
  readonly #sources: Sources;

  constructor(
    scene: Scene,
    readonly sketches: Sketches,
    readonly library: Library,
    world?: World,
    previous?: PieceRun,
  ) {
    this.#sources = previous ? previous.#sources : new Sources(library);
    [this.piece, this.seed, this.#values] = [scene.piece, scene.seed, scene.values];
    this.sketch = sketchOf(sketches, scene);
    this.#world = world ?? preparedWorld(scene) ?? this.#start();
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

  /** The values that were set, under those that are driven. */
  get playing(): Values {
    return this.#driven ? { ...this.values, ...this.#driven } : this.values;
  }

  /** The seconds that its clips have played, if it shows any. */
  get clipTime(): number | undefined {
    return this.#shared?.clipTime ?? clipClock(this.library, this.playing, this.#world.clip)?.time;
  }

  /** Whether its maps are on the GPU, where its state is not exact from one machine to the next. */
  get onGpu(): boolean {
    return this.values.backend === "gpu";
  }

  scene(): Scene {
    return { piece: this.piece, seed: this.seed, values: this.values, tick: this.tick };
  }

  /**
   * Overrides some values, and gives the `live` source its pixels, until the next call. Nothing is logged.
   * A layer that shares the first one's source reads it at that one's time, which is `shared`.
   */
  drive(values: Values, live?: Raster, shared?: SourceTime): void {
    this.#driven = Object.keys(values).length > 0 ? values : undefined;
    [this.#live, this.#shared] = [live, shared];
  }

  /** Moves on by one of the composition's ticks, which is `rate` times `time.speed` of the piece's own. */
  advance(rate = 1): void {
    const speed = rate * Number(this.#driven?.["time.speed"] ?? this.values["time.speed"]);
    this.beforeSteps(speed);
    if (this.#driven) {
      // A button that a modulator presses counts for the next step, however many steps this tick has.
      const pressed = pressedKeys(this.#own, this.#driven);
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
      this.#step();
    }
    this.#world.between = lag > ROUNDING ? { lag, state } : undefined;
  }

  /** Moves on by one of the piece's own ticks. */
  step(): void {
    this.beforeSteps(1);
    this.#step();
  }

  #step(): void {
    const world = this.#world;
    const clipTime = this.#sourceTime(this.playing, world.clip);
    world.trackings = this.#sources.track(this.playing, world.tick, this.#live, world.trackings, clipTime);
    world.ground = stepGround(this.#own, this.playing, this.library, world.ground);
    const context = this.#context(world);
    const values = context.params;
    const sourceName = nameSource(values) + placeInFolder(this.library, values, clipTime);
    stepHeat(world.heat, values, sourceName !== world.sourceName, context.source.lag > 0);
    if (values.scatter) scatter(world.state, world.random);
    world.gaze = stepGaze(world.gaze, {
      source: "source" in values ? context.source : undefined,
      isNewSource: sourceName !== world.sourceName,
      drifts: Number(values["frame.drift"]) > 0,
      seed: this.seed,
      tick: world.tick,
    });
    world.sourceName = sourceName;
    if (this.sketch.plain) world.clipJournal = noteClipTime(world.clipJournal, world.tick, values, clipTime);
    world.stage = easeBounds(world.stage, context.source.bounds);
    try {
      this.error = this.sketch.step(world.state, context) ?? undefined;
      world.tick++;
      world.clip = stepClock(this.library, values, world.clip);
    } catch (error) {
      this.#world = this.#fallBack(error);
    }
    this.#values = withoutPresses(this.#own, this.values);
  }

  /** The present, for drawing. It holds the live state: pass it to `keepMoment` to outlast a step. */
  moment(): Moment {
    const [sketch, { seed, library }] = [this.#own, this];
    const { state, stage, gaze, between, clipJournal } = this.#world;
    const { params: values, source, heat, time } = this.#context(this.#world);
    const now = {
      sketch,
      seed,
      values: drifted(values, gaze, stage, this.tick - (between?.lag ?? 0)),
      focus: gaze.focus,
      state,
      source,
      library,
      stage: sketch.stage?.(values) ?? stage,
      heat,
      time,
      clipTime: this.clipTime,
      clipJournal,
    };
    if (!between) return now;
    const shown =
      between.state === undefined ? now : mixMoments({ ...now, state: between.state }, now, 1 - between.lag);
    return { ...shown, time: time - between.lag / TICK_RATE };
  }

  /** Called before the piece moves on by `rate` of its ticks. */
  protected abstract beforeSteps(rate: number): void;

  /** What it was last driven with. */
  protected get driving(): { driven?: Values; live?: Raster } {
    return { driven: this.#driven, live: this.#live };
  }

  /** Throws if these values name a file that is missing or unreadable. */
  protected checkSource(values: Values): void {
    this.#sourceAt(values, this.#world);
  }

  protected replaceValues(values: Values): void {
    this.#values = values;
  }

  /** The first layer's piece alone. */
  get #own(): Sketch {
    return layersOf(this.sketch).get(1)!;
  }

  /** The world at tick 0. */
  #start(): World {
    try {
      if (this.values.backend === "gpu") needGpu();
      const source = this.#sourceAt(this.values, { tick: 0 });
      const random = new Random(this.seed);
      const world: World = {
        tick: 0,
        random,
        heat: startHeat(source.lag > 0),
        stage: { ...source.bounds },
        gaze: startGaze("source" in this.values ? source : undefined),
        sourceName: nameSource(this.values),
        ground: stepGround(this.#own, this.values, this.library, undefined, true),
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
    const refusal = this.values.backend === "gpu" && refusalIn(error);
    if (!refusal) throw error;
    this.#values = fitToCpu(this.sketch, this.values);
    this.fallback = refusal.message;
    return this.#start();
  }

  /** The clip time at which the source is read. A piece that shows a whole folder has none for that. */
  #sourceTime(values: Values, clock?: ClipClock): number | undefined {
    if (this.#own.showsFolder && collectionOf(this.library.get(String(values.source)))) return undefined;
    return this.#shared?.clipTime ?? clipClock(this.library, values, clock)?.time;
  }

  #sourceAt(values: Values, { tick, trackings, clip }: Pick<World, "tick" | "trackings" | "clip">): Source {
    const [own, clipTime] = ["source" in values ? values : NO_SOURCE, this.#sourceTime(values, clip)];
    return this.#sources.at(own, this.#shared?.tick ?? tick, this.#live, trackings, clipTime);
  }

  #context(world: World): StepContext {
    const [set, values] = [this.values, onGround(this.#own, this.playing, world.ground)];
    const { tick, random, heat, trackings } = world;
    const source = this.#sourceAt(values, world);
    // Of two clips, the map goes with the stronger.
    const leading = (Number(values["source.mix"]) > 0.5 && trackings?.[1]) || trackings?.find(Boolean);
    return {
      params: values,
      source,
      flow: leading ? placeFlow(leading, source.bounds) : undefined,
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
