import { showsCamera } from "../sketch/params/layers.ts";
import type { Values } from "../sketch/params/param.ts";
import { readCue } from "./cue.ts";
import { readTracks } from "./modulators/keyframes.ts";

/** Whether a work shows the camera with nobody playing it: now, or at a cue on its timeline. */
export function needsCamera(values: Values, globals: Values): boolean {
  const { cue: keyed = [] } = readTracks(globals["timeline.keys"] ?? "");
  const cues = keyed.map(({ value }) => globals[`cue.${value}`]).filter(Boolean);
  return [values, ...cues.map((cue) => readCue(String(cue)).values)].some(showsCamera);
}
