import type { Library } from "../../sources/media.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { readValue } from "../../sketch/params/param.ts";
import { Run } from "../../sketch/run/run.ts";
import { libraryOf, type SavedScene } from "./scene-file.ts";
import { checkScene, createScene, type Scene } from "../../sketch/run/scene.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import { decodeState } from "../../sketch/run/state.ts";

/** Without a usable snapshot, a scene further on than this starts again rather than keep the artist waiting. */
const MAX_REPLAY = 60 * TICK_RATE;

/** Whether stored data has every field that fresh data has, each of the same type. */
function hasShape(stored: unknown, fresh: unknown): boolean {
  if (fresh === null || fresh === undefined) return true;
  if (stored === null || stored === undefined || stored.constructor !== fresh.constructor) return false;
  if (fresh.constructor !== Object) return true;
  return Object.entries(fresh).every(([key, value]) =>
    hasShape((stored as Record<string, unknown>)[key], value),
  );
}

/**
 * Carries on from where a scene was saved. A snapshot is only a shortcut: if it no longer fits the piece,
 * the scene is replayed. Files that the scene does not carry are looked for in `others`.
 */
export function resumeRun(saved: SavedScene, sketches: Sketches, others?: Library): Run {
  const scene = checkScene(sketches, saved.scene);
  // A scene with no files of its own shares the library, and so sees files that are added to it later.
  const library = others && saved.media.length === 0 ? others : libraryOf(saved, others);
  const fresh = new Run(scene, sketches, library);
  const run = saved.snapshot && restored(saved.snapshot, scene, fresh);
  if (run) return run;
  if (scene.tick > MAX_REPLAY) return new Run(createScene(sketches, {}, scene), sketches, library);
  fresh.seek(scene.tick);
  return fresh;
}

/** Throws if a run that came from a snapshot has a value out of its range, such as a count that would never end. */
export function checkValues({ sketch, values }: Run): void {
  for (const [key, declared] of Object.entries(paramsOf(sketch)))
    if (typeof readValue(key, declared, values[key]) !== typeof values[key])
      throw new Error(`${key} is damaged.`);
}

/** A run from the snapshot, if that has the shape of a fresh one and can be played on. */
function restored(snapshot: Uint8Array, scene: Scene, fresh: Run): Run | undefined {
  const restore = (): Run => new Run(scene, fresh.sketches, fresh.library, snapshot, fresh);
  try {
    if (!hasShape(decodeState(snapshot), decodeState(fresh.snapshot()))) return undefined;
    const trial = restore();
    if (trial.tick !== scene.tick) return undefined;
    checkValues(trial);
    if (trial.onGpu) return trial;
    trial.step();
    return restore();
  } catch {
    return undefined;
  }
}
