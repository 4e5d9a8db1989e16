import { HELD } from "../../composition/actions.ts";
import { Composition } from "../../composition/composition.ts";
import { DEFAULT_GLOBALS, globalParams } from "../../composition/globals.ts";
import type { LogEvent } from "../../composition/log.ts";
import { readTracks } from "../../composition/modulators/keyframes.ts";
import { RELEASING_KEYS } from "../../composition/modulators/timeline.ts";
import type { StoredComposition } from "../../composition/snapshot.ts";
import { ticksOf } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import { decodeState } from "../../sketch/run/state.ts";
import { upgradeCues, withOldDefaults } from "../migrate.ts";
import { fitScene } from "../../composition/fit.ts";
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
  composition.set({ ...Object.fromEntries(lasting), ...withOldDefaults(globals), ...times });
}

/** Whether the timeline went to a cue in the last step. */
function followsTimelineCue({ globals, timeline }: Composition): boolean {
  const [position, length] = [ticksOf(timeline.seconds), ticksOf(Number(globals["timeline.length"]))];
  const last = (position === 0 && globals["timeline.loop"] ? length : position) - 1;
  const { cue = [] } = readTracks(globals["timeline.keys"]);
  return globals["timeline.playing"] === true && cue.some(({ at }) => ticksOf(at) === last);
}

/** In version 1 a cue or a preset took its keys off their keyframes, and nothing did just after a timeline's cue. */
function set(composition: Composition, settings: Values): void {
  const before = composition.timeline.held;
  const keys = followsTimelineCue(composition) ? [] : Object.keys(composition.plan(settings).changes);
  composition.set(settings);
  if (!RELEASING_KEYS.some((key) => key in settings))
    composition.set({ [HELD]: [...new Set([...before, ...keys])].join(" ") });
}

/** Carries out an event that version 1 logged. The composition must play the sketches of `asInVersion1`. */
export function applyVersion1(composition: Composition, event: LogEvent): void {
  const { key, value } = event;
  const { sketches, library } = composition.run;
  if (!(value instanceof Uint8Array))
    set(composition, upgradeCues(typeof value === "object" ? value : { [key]: value }));
  else if (key === "open") open(composition, value);
  else if (key === "state")
    composition.apply({ ...event, value: resumeSnapshot(value, sketches, library).snapshot() });
  else composition.apply(event);
}
