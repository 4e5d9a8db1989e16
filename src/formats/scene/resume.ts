import { decode } from "@msgpack/msgpack";
import { HELD } from "../../composition/actions.ts";
import { Composition } from "../../composition/composition.ts";
import {
  storedMixer,
  storedRuns,
  type StoredComposition,
  type StoredRun,
} from "../../composition/snapshot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import { fittingValues } from "../../sketch/params/settings.ts";
import { Run } from "../../sketch/run/run.ts";
import { createScene, type Scene } from "../../sketch/run/scene.ts";
import { decodeState } from "../../sketch/run/state.ts";
import { decodeWorld, encodeWorld } from "../../sketch/run/world.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import type { Library } from "../../sources/media.ts";
import { isVersion1, upgradeSnapshot, valuesInWorld } from "../migrate.ts";
import { fillFields, fitScene, type Warn } from "../../composition/fit.ts";
import { type SavedScene } from "./scene-file.ts";

/** Without a usable snapshot, a scene further on than this starts again rather than keep the artist waiting. */
export const MAX_REPLAY = 60 * TICK_RATE;

/** A run from a stored one, with any state field that its sketch has gained since taken from a fresh setup. */
function resumeRun({ scene: stored, world }: StoredRun, sketches: Sketches, library: Library): Run {
  const scene = fitScene(sketches, stored);
  const fresh = new Run({ ...scene, tick: 0 }, sketches, library);
  if (fresh.fallback) throw new Error(fresh.fallback);
  const { between, ...now } = decodeWorld(world);
  if (now.tick !== scene.tick) throw new RangeError("The state is of another tick.");
  if (between)
    fillFields(between.state, new Run({ ...scene, tick: 0 }, sketches, library, undefined, fresh).state);
  const shapeOf = (): unknown => now.trail && encodeWorld({ ...now, trail: undefined }, false).length;
  const before = shapeOf();
  fillFields(now, fresh.world);
  // A trail's earlier worlds lack whatever this one lacked.
  const fits =
    before === shapeOf() && String(Object.keys(scene.values)) === String(Object.keys(stored.values));
  return new Run(scene, sketches, library, { ...now, between, trail: fits ? now.trail : undefined }, fresh);
}

/** As `Composition.restore`, for a snapshot that version 1 may have written. Only that one's state can lack fields. */
export function resumeSnapshot(snapshot: Uint8Array, sketches: Sketches, library: Library): Composition {
  const decoded = decodeState(snapshot);
  const stored = upgradeSnapshot(decoded);
  return Composition.restore(stored, sketches, library, stored === decoded ? undefined : resumeRun);
}

/** The settings in a snapshot: its globals, and the values of each of its runs. */
export function settingsIn(snapshot: Uint8Array): Values[] {
  const { state, mixer } = upgradeSnapshot(decodeState(snapshot));
  return [state.globals, ...storedRuns(mixer).map(({ scene }) => scene.values)];
}

function withClock(composition: Composition, { clock }: SavedScene): Composition {
  if (clock)
    composition.set({
      beat: clock.beat,
      "timeline.seek": clock.timeline,
      [HELD]: clock.held?.join(" ") ?? "",
    });
  return composition;
}

/** The composition in a scene's snapshot. The settings come from scene.json, which a user may have edited. */
function fromSnapshot(saved: SavedScene, sketches: Sketches, library: Library): Composition {
  const { scene, globals = {}, snapshot } = saved;
  if (isVersion1(snapshot!)) {
    const run = {
      scene: { ...scene, values: { ...scene.values, ...valuesInWorld(snapshot!) } },
      world: snapshot!,
    };
    return withClock(new Composition(resumeRun(run, sketches, library), globals), saved);
  }
  const { state, mixer } = decodeState(snapshot!) as StoredComposition;
  const edited = { ...mixer, run: { ...mixer.run, scene } };
  const stored = { state: { ...state, tick: 0, globals }, mixer: edited };
  return Composition.restore(stored, sketches, library, resumeRun);
}

/** Plays a scene from its start to its tick. */
function replayed({ scene, history }: SavedScene, sketches: Sketches, library: Library): Run {
  const start = history ? fitScene(sketches, { ...scene, values: history.values }) : scene;
  const run = new Run(scene.tick > 0 ? createScene(sketches, {}, start) : scene, sketches, library);
  for (const { tick, key, value } of history?.events ?? []) {
    run.seek(tick);
    run.set(fittingValues(run.sketch, { [key]: value }));
  }
  run.seek(scene.tick);
  return run;
}

/** Every scene whose files `resumeScene` may read: its own, those of its history, and any that are fading out. */
export function scenesIn({ scene, history, snapshot }: SavedScene): Scene[] {
  if (history)
    return [
      scene,
      { ...scene, values: history.values },
      ...history.events.map(({ key, value }) => ({ ...scene, values: { [key]: value } })),
    ];
  try {
    const [, ...fading] = storedRuns(storedMixer.parse((decode(snapshot!) as StoredComposition).mixer));
    return [scene, ...fading.map((run) => run.scene)];
  } catch {
    return [scene];
  }
}

export interface ResumeOptions {
  readonly warn?: Warn;
  /** Replays to the saved moment, if it must, however long that takes. */
  readonly patient?: boolean;
}

/**
 * Carries on from where a scene was saved. Its settings must fit its piece, and the library must hold its media.
 * If the snapshot is missing or cannot be played on, the scene is replayed.
 */
export function resumeScene(
  saved: SavedScene,
  sketches: Sketches,
  library: Library,
  options: ResumeOptions = {},
): Composition {
  const { scene, globals, snapshot } = saved;
  try {
    const resumed = snapshot && fromSnapshot(saved, sketches, library);
    // Only a step shows whether a state still fits its sketch, so a copy takes one.
    if (resumed && !resumed.onGpu) {
      const trial = Composition.restore(resumed.snapshot(), sketches, library);
      trial.moment();
      trial.step();
    }
    if (resumed) return resumed;
  } catch {
    // The warning below covers it.
  }
  const restarts = scene.tick > MAX_REPLAY && !options.patient;
  const run = restarts
    ? new Run(createScene(sketches, {}, scene), sketches, library)
    : replayed(saved, sketches, library);
  if (scene.tick > 0 && !run.fallback)
    options.warn?.(
      `The scene's trained map is missing or no longer fits ${run.sketch.title}, so the piece ` +
        (restarts ? "starts again." : "was played again from its start."),
    );
  return withClock(new Composition(run, globals), saved);
}
