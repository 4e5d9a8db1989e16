import { morphsSchema } from "./morph.ts";
import { param, readValue, type Value, type Values } from "../sketch/params/param.ts";
import type { Run } from "../sketch/run/run.ts";
import { CUES, cueSettings, MAX_CROSSFADE, readCue } from "./cue.ts";
import { BIN_SIZE, binOf } from "./globals.ts";

/** Keys that trigger an action and store no value. */
export const actionParams = {
  cue: param.int(1, { min: 1, max: CUES, help: "Goes to the cue with this number." }),
  bin: param.int(1, { min: 1, max: BIN_SIZE, help: "Makes the bin's picture with this number the source." }),
  beat: param.number(0, { min: 0, max: 1e9, help: "Says which beat it is now." }),
  crossfade: param.number(0, {
    min: 0,
    max: MAX_CROSSFADE,
    help: "The seconds that the settings given with it take to arrive.",
  }),
};

/** Sets which keys ignore their keyframes, as a list with spaces between. Undo and saved scenes use it. */
export const HELD = "timeline.held";
/** Undo sets this to the morphs that a change cut short, as JSON. */
export const MORPHS = "crossfade.morphs";

/** Validates an action's number. A beat or a crossfade is clamped to its range. */
export const readAction = (key: keyof typeof actionParams, given: Value): number =>
  Number(readValue(key, actionParams[key], given, key === "beat" || key === "crossfade"));

/**
 * Separates the actions from some settings. `piece` is the rest, plus the values of any cue or bin number, and `named`
 * lists the keys that were given themselves, in lower case.
 */
export function expandActions(
  { cue, bin, beat, [HELD]: held, [MORPHS]: morphs, ...others }: Values,
  globals: Values,
  run: Run,
) {
  const number = cue === undefined ? undefined : readAction("cue", cue);
  const { crossfade = 0, ...piece }: Values = {
    ...(number && settingsOfCue(number, globals, run)),
    ...(bin !== undefined && settingsOfBin(readAction("bin", bin), globals)),
    ...others,
  };
  return {
    piece,
    named: Object.keys(others).map((key) => key.toLowerCase()),
    cue: number,
    crossfade: readAction("crossfade", crossfade),
    beat: beat === undefined ? undefined : readAction("beat", beat),
    morphs: morphs === undefined ? undefined : morphsSchema.parse(JSON.parse(String(morphs))),
    held: held === undefined ? undefined : String(held).split(" ").filter(Boolean),
  };
}

function settingsOfCue(number: number, globals: Values, run: Run): Values {
  const text = String(globals[`cue.${number}`]);
  if (!text) throw new Error(`Cue ${number} is empty. Store a look in it first.`);
  const { crossfade, ...settings } = cueSettings(run.sketches, readCue(text), run);
  // A piece that starts again has its opening, and a new picture warms the map by itself.
  const playsOn = !run.plan(settings).scene && settings.source === run.values.source;
  const layers = Object.keys(settings).filter((key) => playsOn && key.endsWith("heat.cues") && settings[key]);
  return {
    ...settings,
    crossfade,
    ...Object.fromEntries(layers.map((key) => [key.replace("heat.cues", "reheat"), true])),
  };
}

function settingsOfBin(number: number, globals: Values): Values {
  const source = binOf(globals["bin.pictures"]).at(number - 1);
  if (!source) throw new Error(`The bin has no picture ${number}. Add one under Perform.`);
  return { source };
}
