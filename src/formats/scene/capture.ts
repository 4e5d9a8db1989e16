import type { Composition } from "../../composition/composition.ts";
import { cuesOf } from "../../composition/cue.ts";
import { globalMediaIds, persistentGlobals } from "../../composition/globals.ts";
import { piecesOf, sceneMediaIds } from "../../sketch/run/scene.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import type { SavedScene } from "./scene-file.ts";

export interface CaptureOptions {
  /** False to keep the settings alone, which spares reading the weights back from a GPU. */
  readonly state?: boolean;
  /** True to keep the camera's last frame. Nothing that is stored does. */
  readonly camera?: boolean;
}

/**
 * What a composition shows now, with the files that it uses and no others. A scene file, a still, the autosave,
 * undo and a recording from now all start from this.
 */
export function captureScene(
  composition: Composition,
  { state = true, camera }: CaptureOptions = {},
): SavedScene {
  const { run, globals, beat, timeline, mediaIds } = composition;
  return {
    scene: state ? run.scene() : run.top(),
    globals: persistentGlobals(globals),
    clock: { beat, timeline: timeline.seconds, held: timeline.held },
    media: mediaIds.flatMap((id) => run.library.get(id) ?? []),
    snapshot: state
      ? composition.snapshot({ tick: 0, globals: {}, ...(!camera && { feed: null }) })
      : undefined,
  };
}

/** The ids of the pieces and of the files that a scene and its globals may come to use. */
export function needsOf(
  sketches: Sketches,
  { scene, globals = {} }: Pick<SavedScene, "scene" | "globals">,
): { pieces: string[]; media: string[] } {
  return {
    pieces: [scene, ...cuesOf(globals)].flatMap(piecesOf),
    media: [...sceneMediaIds(sketches, scene), ...globalMediaIds(sketches, globals)],
  };
}
