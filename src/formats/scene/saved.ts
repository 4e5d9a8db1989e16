import type { SavedScene } from "./scene-file.ts";
import { sceneMediaIds } from "../../sketch/run/scene.ts";
import { deskMediaIds, lastingDesk } from "../../composition/globals.ts";
import type { Composition } from "../../composition/composition.ts";

/** The id of every file that a show may read as it stands. */
export function showMediaIds({ run, runs, desk }: Composition): string[] {
  const playing = runs.flatMap((each) => sceneMediaIds(run.sketches, each.scene()));
  return [...new Set([...playing, ...deskMediaIds(run.sketches, desk)])];
}

/** What a scene keeps of the show around its piece. */
export const saveDesk = ({ desk, beat, timeline }: Composition): Pick<SavedScene, "desk" | "clock"> => ({
  desk: lastingDesk(desk),
  clock: { beat, timeline: timeline.seconds },
});

/** The present piece with the desk's lasting settings, ready to store as a scene: as it stands, or else at its top. */
export function saveShow(show: Composition, asItStands = true): SavedScene {
  const { run } = show;
  const media = showMediaIds(show).flatMap((id) => run.library.get(id) ?? []);
  if (!asItStands) return { scene: run.top(), media, ...saveDesk(show) };
  return { scene: run.scene(), media, snapshot: run.snapshot(), ...saveDesk(show) };
}
