import type { Library } from "../sources/media.ts";
import { TICK_RATE } from "./clock.ts";
import { Run } from "./run.ts";
import { libraryOf, type SavedScene } from "./scene-file.ts";
import { checkScene, createScene } from "./scene.ts";
import type { Sketches } from "./sketch.ts";
import { decodeState } from "./state.ts";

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
  if (saved.snapshot && fits(saved.snapshot, fresh, scene.tick))
    return new Run(scene, sketches, library, saved.snapshot);
  if (scene.tick > MAX_REPLAY) return new Run(createScene(sketches, {}, scene), sketches, library);
  fresh.seek(scene.tick);
  return fresh;
}

function fits(snapshot: Uint8Array, fresh: Run, tick: number): boolean {
  try {
    const stored = decodeState(snapshot);
    return hasShape(stored, decodeState(fresh.snapshot())) && (stored as { tick: number }).tick === tick;
  } catch {
    return false;
  }
}
