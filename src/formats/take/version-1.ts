import { Composition } from "../../composition/composition.ts";
import { DEFAULT_GLOBALS, globalParams } from "../../composition/globals.ts";
import type { LogEvent } from "../../composition/log.ts";
import type { StoredComposition } from "../../composition/snapshot.ts";
import { decodeState } from "../../sketch/run/state.ts";
import { upgradeCues } from "../migrate.ts";
import { fitScene } from "../scene/fit.ts";
import { resumeScene, resumeSnapshot } from "../scene/resume.ts";
import { upgradeSavedScene } from "../scene/scene-file.ts";

/** Version 1 logged an opened scene itself. It replaced the run and any globals, and the modulators went on. */
function open(composition: Composition, bytes: Uint8Array): void {
  const { sketches, library } = composition.run;
  const { crossfade, ...stored } = decodeState(bytes) as Parameters<typeof upgradeSavedScene>[0] & {
    crossfade?: number;
  };
  const { scene, globals, clock, ...saved } = upgradeSavedScene(stored);
  const { run } = resumeScene({ ...saved, scene: fitScene(sketches, scene) }, sketches, library);
  composition.open(
    new Composition(run, {}, (decodeState(composition.snapshot()) as StoredComposition).state),
    crossfade,
  );
  if (!globals) return;
  const lasting = Object.entries(DEFAULT_GLOBALS).filter(([key]) => !globalParams[key].transient);
  const times = clock && { beat: clock.beat, "timeline.seek": clock.timeline };
  composition.set({ ...Object.fromEntries(lasting), ...globals, ...times });
}

/** Carries out an event that version 1 logged. The composition must play the sketches of `asInVersion1`. */
export function applyVersion1(composition: Composition, event: LogEvent): void {
  const { key, value } = event;
  const { sketches, library } = composition.run;
  if (!(value instanceof Uint8Array))
    composition.set(upgradeCues(typeof value === "object" ? value : { [key]: value }));
  else if (key === "open") open(composition, value);
  else if (key === "state")
    composition.apply({ ...event, value: resumeSnapshot(value, sketches, library).snapshot() });
  else composition.apply(event);
}
