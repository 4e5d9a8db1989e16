import { cameraRaster } from "../../sources/frames.ts";
import type { Library } from "../../sources/media.ts";
import { type Moment } from "./moment.ts";
import { showsCamera } from "../params/layers.ts";
import type { Values } from "../params/param.ts";
import { createScene, layerScenes, type Scene } from "./scene.ts";
import type { Sketches } from "../sketch.ts";
import { encodeState, hashOf } from "./state.ts";
import { decodeWorld, encodeWorld, withoutCamera, type World } from "./world.ts";
import { type Plan, planSettings } from "./plan.ts";
import {
  advanceLayers,
  changesIn,
  type FirstLayer,
  momentsOfLayers,
  setLayers,
  withScatter,
} from "./upper-layers.ts";
import { shownTrail, stepTrail } from "./trail.ts";
import { PieceRun } from "./piece-run.ts";

/** A piece being played, with any layers over it and the echoes of its trails. */
export class Run extends PieceRun {
  /** The runs of the layers over the first, by their numbers. Change them only through this run. */
  readonly layers = new Map<number, Run>();

  /**
   * Starts at tick 0, or at the snapshot's tick. The library must already hold the scene's media.
   * It shares the work that a `previous` run has done on its sources, which changes no result.
   */
  constructor(
    scene: Scene,
    sketches: Sketches,
    library: Library,
    snapshot?: Uint8Array | World | Pick<World, "layers">,
    previous?: Run,
  ) {
    const given = snapshot instanceof Uint8Array ? decodeWorld(snapshot) : snapshot;
    super(scene, sketches, library, given && "tick" in given ? (given as World) : undefined, previous);
    for (const [layer, own] of [...layerScenes(sketches, scene)].slice(1)) {
      const run = new Run(own, sketches, library, given?.layers?.[layer], previous?.layers.get(layer));
      this.layers.set(layer, run);
      this.replaceValues({ ...this.values, ...Object.fromEntries(changesIn(layer, own.values, run.values)) });
    }
    this.#gatherLayers();
  }

  override get onGpu(): boolean {
    return super.onGpu || [...this.layers.values()].some((run) => run.onGpu);
  }

  /** What some settings would do: see `planSettings`. */
  plan(settings: Values): Plan {
    return planSettings(this.sketches, this.scene(), this.sketch, settings);
  }

  /** Changes parameters that need no new run. If anything is refused, nothing changes. */
  set(settings: Values): void {
    const { changes, scene } = this.plan(settings);
    if (scene) throw new Error("These settings start the piece again, which takes a new run.");
    if (Object.keys(changes).every((key) => changes[key] === this.values[key])) return;
    const values = { ...this.values, ...withScatter(changes, this.layers) };
    // A file that is missing or unreadable must fail here, not in the next step.
    this.checkSource(values);
    setLayers(this.layers, values);
    this.replaceValues(values);
  }

  /** The piece at tick 0, with the same seed and the latest values. */
  top(): Scene {
    return createScene(this.sketches, {}, this.scene());
  }

  override advance(rate?: number): void {
    super.advance(rate);
    this.#gatherLayers();
  }

  override step(): void {
    super.step();
    this.#gatherLayers();
  }

  /** Plays on to one of the piece's ticks. */
  seek(tick: number): void {
    while (this.tick < tick) this.step();
  }

  override moment(): Moment {
    const moment = super.moment();
    const layers = this.layers.size > 0 && momentsOfLayers(this.layers, this.#first);
    const trail = shownTrail(this.world.trail, this.sketch, moment.values, ({ values, world, camera }) => {
      const echo = new Run({ ...this.scene(), values }, this.sketches, this.library, world, this);
      echo.drive({}, camera ? cameraRaster(camera) : this.driving.live);
      return echo.moment();
    });
    return { ...moment, ...(layers && { layers }), ...(trail && { trail }) };
  }

  /** The world as bytes, from which a new run of the same scene carries on. It can leave out what the `camera` saw. */
  snapshot(camera = true): Uint8Array {
    return encodeWorld(camera ? this.world : withoutCamera(this.world), true);
  }

  /** As `snapshot`, but equal for equal worlds. */
  fingerprint(): Uint8Array {
    return encodeWorld(this.world, false);
  }

  /** A short digest of its settings and its world. */
  hash(): string {
    return hashOf(encodeState([this.scene(), this.fingerprint()]));
  }

  get #first(): FirstLayer {
    return { ...this.driving, values: this.values, tick: this.tick, clipTime: this.clipTime };
  }

  /** Moves the trail and the upper layers on. */
  protected beforeSteps(rate: number): void {
    const world: World = this.world;
    if (world.trail || (this.driving.driven?.["finish.trails"] ?? this.values["finish.trails"]))
      world.trail = stepTrail(world.trail, this.sketch, this.playing, rate, () => ({
        world: encodeWorld(withoutCamera({ ...world, trail: undefined }), true),
        camera: showsCamera(this.values) ? this.driving.live?.jpeg : undefined,
      }));
    if (this.layers.size > 0) this.replaceValues(advanceLayers(this.layers, this.#first, rate));
  }

  /** Takes in the upper layers' worlds, which a fall back on the CPU replaces, and the reason for that. */
  #gatherLayers(): void {
    const [world, layers]: [World, [number, Run][]] = [this.world, [...this.layers]];
    world.layers = layers[0] && Object.fromEntries(layers.map(([n, run]) => [n, run.world]));
    for (const [, run] of layers) this.fallback ??= run.fallback;
  }
}
