import { Composition } from "../../src/composition/composition.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { fitScene } from "../../src/composition/fit.ts";
import { resumeScene } from "../../src/formats/scene/resume.ts";

/** A lone run as a scene to store. */
export const saveRun = (run) => captureScene(new Composition(run));

/** The composition in a saved scene, with no files at hand but its own. */
export function resume(saved, sketches, warn) {
  const library = new Map(saved.media.map((media) => [media.id, media]));
  return resumeScene({ ...saved, scene: fitScene(sketches, saved.scene, warn) }, sketches, library, { warn });
}

/** Cuts a composition to a copy of itself, as undo and opening a scene do. */
export function reopen(composition) {
  const { sketches, library } = composition.run;
  composition.open(resumeScene(captureScene(composition), sketches, library));
}
