import type { SavedScene } from "./scene-file.ts";
import { latestValues, type Scene, sceneMediaIds } from "../../sketch/run/scene.ts";
import { findSketch, type Sketches } from "../../sketch/sketch.ts";
import { cuesOf } from "../../composition/cue.ts";
import { deskMediaIds } from "../../composition/globals.ts";

/** The ids of the pieces and of the files that a scene and its desk may come to use. */
export function needsOf(
  sketches: Sketches,
  { scene, desk = {} }: Pick<SavedScene, "scene" | "desk">,
): { pieces: string[]; media: string[] } {
  return {
    pieces: [scene, ...cuesOf(desk)].map(({ piece }) => piece),
    media: [...sceneMediaIds(sketches, scene), ...deskMediaIds(sketches, desk)],
  };
}

/** A scene from its present moment on, which no longer names the files that were tried before it. */
export const withoutPast = (sketches: Sketches, scene: Scene): Scene => ({
  ...scene,
  values: latestValues(findSketch(sketches, scene.piece), scene),
  events: scene.events.filter(({ tick }) => tick >= scene.tick),
});
