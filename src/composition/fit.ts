// A sketch can change after a scene of it was saved. These functions fit what was stored to the sketch as it is now.

import { CUE_KEYS, readCue } from "./cue.ts";
import type { Values } from "../sketch/params/param.ts";
import { defaultValues, fittingValues } from "../sketch/params/settings.ts";
import { type Scene, sketchOf } from "../sketch/run/scene.ts";
import { isRecord } from "../sketch/run/state.ts";
import { type Sketches } from "../sketch/sketch.ts";

/** Receives a message about something that could not be opened as it was saved. */
export type Warn = (text: string) => void;

function fitValues(sketches: Sketches, piece: string, values: Values, warn?: Warn): Values {
  const sketch = sketchOf(sketches, { piece, values });
  const fitted = fittingValues(sketch, values);
  const changes = Object.entries(values)
    .filter(([key, value]) => fitted[key] !== value)
    .map(
      ([key, value]) => `${key}=${String(value).slice(0, 40)}${key in fitted ? ` (now ${fitted[key]})` : ""}`,
    );
  if (changes.length > 0)
    warn?.(`${sketch.title} no longer takes ${changes.join(", ")}, so it opens without.`);
  return { ...defaultValues(sketch), ...fitted };
}

/** A scene with a value for each parameter that its piece has now, and no others. */
export const fitScene = (sketches: Sketches, scene: Scene, warn?: Warn): Scene => ({
  ...scene,
  values: fitValues(sketches, scene.piece, scene.values, warn),
});

/** The cues among some globals, each fitted to its piece. */
export function fitCues(sketches: Sketches, globals: Values, warn?: Warn): Values {
  const fit = (key: string): [string, string] => {
    const cue = readCue(String(globals[key]));
    const fitted = fitValues(sketches, cue.piece, cue.values, warn);
    const kept = Object.keys(cue.values).filter((name) => name in fitted);
    return [
      key,
      JSON.stringify({ ...cue, values: Object.fromEntries(kept.map((name) => [name, fitted[name]])) }),
    ];
  };
  return Object.fromEntries(CUE_KEYS.filter((key) => globals[key]).map(fit));
}

/** Gives stored data each field that it lacks, but not one that it has emptied. It throws if the two differ in a field's type. */
export function fillFields<Data>(stored: unknown, fresh: Data): Data {
  if (stored === undefined) return fresh;
  if (fresh === null || fresh === undefined) return stored as Data;
  if (stored?.constructor !== fresh.constructor) throw new TypeError("The stored state has another shape.");
  if (isRecord(stored))
    for (const [key, part] of Object.entries(fresh))
      if (stored[key] !== undefined || !Object.hasOwn(stored, key))
        stored[key] = fillFields(stored[key], part);
  return stored as Data;
}
