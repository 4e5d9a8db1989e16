import { readValue, type Value, type Values } from "../sketch/params/param.ts";
import type { Run } from "../sketch/run/run.ts";
import { cueSettings, readCue } from "./cue.ts";
import { actionParams, binOf } from "./globals.ts";

/** The number that an action was given. A beat or a crossfade out of range is held to it. */
export const readAction = (key: keyof typeof actionParams, given: Value): number =>
  Number(readValue(key, actionParams[key], given, key === "beat" || key === "crossfade"));

/** Settings with any `cue` or `bin` replaced by what it stands for on this desk. */
export function spellOut({ cue, bin, ...others }: Values, desk: Values, run: Run): Values {
  return {
    ...(cue !== undefined && settingsOfCue(readAction("cue", cue), desk, run)),
    ...(bin !== undefined && settingsOfBin(readAction("bin", bin), desk)),
    ...others,
  };
}

function settingsOfCue(number: number, desk: Values, run: Run): Values {
  const text = String(desk[`cue.${number}`]);
  if (!text) throw new Error(`Cue ${number} is empty. Store a look in it first.`);
  return cueSettings(run.sketches, readCue(text), run);
}

function settingsOfBin(number: number, desk: Values): Values {
  const source = binOf(desk["bin.pictures"]).at(number - 1);
  if (!source) throw new Error(`The bin has no picture ${number}. Add one under Perform.`);
  return { source };
}
