import { defaultsOf, param, readValue, type Value, type Values } from "../sketch/params/param.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { cueParams, CUES, MAX_CROSSFADE } from "./cue.ts";
import type { DeskParam } from "./modulators/modulator.ts";
import { MODULATORS } from "./modulators/index.ts";

export const BIN_SIZE = 12;

/** The ids of the pictures in the bin, in order. */
export const binOf = (text: Value): string[] => String(text).split(" ").filter(Boolean);

/** The show's own settings. */
export const deskParams: Readonly<Record<string, DeskParam>> = {
  blackout: { ...param.boolean(false, { help: "Shows black, while the piece plays on." }), passing: true },
  freeze: { ...param.boolean(false, { help: "Holds the piece still. Fades go on." }), passing: true },
  tempo: param.number(120, { min: 20, max: 300, help: "Beats a minute." }),
  ...cueParams,
  "bin.pictures": {
    ...param.text("", { help: "The ids of the pictures in the bin, with spaces between." }),
    read(text) {
      if (binOf(text).length > BIN_SIZE)
        throw new Error(`The bin holds ${BIN_SIZE} pictures. Remove one first.`);
      return binOf(text).join(" ");
    },
    mediaIds: binOf,
  },
  ...Object.fromEntries(Object.values(MODULATORS).flatMap(({ params }) => Object.entries(params))),
};

/** Keys that do something, and hold no value. */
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

export const DEFAULT_DESK: Values = defaultsOf(deskParams);

export const isDeskKey = (key: string): boolean => Object.hasOwn(deskParams, key);

/** Checks a desk setting from outside, and holds a number to its range. */
export function readDeskValue(sketches: Sketches, key: string, given: Value): Value {
  if (!isDeskKey(key)) throw new Error(`A show has no setting "${key}".`);
  const declared = deskParams[key];
  return declared.read ? declared.read(String(given), sketches) : readValue(key, declared, given, true);
}

/** Parts settings into the desk's and the rest. */
export function splitDesk(settings: Values): [desk: Values, rest: Values] {
  const entries = Object.entries(settings);
  const part = (desk: boolean): Values =>
    Object.fromEntries(entries.filter(([key]) => isDeskKey(key) === desk));
  return [part(true), part(false)];
}

/** The desk settings that a scene keeps. */
export function lastingDesk(desk: Values): Values {
  return Object.fromEntries(
    Object.entries(desk).filter(([key, value]) => value !== DEFAULT_DESK[key] && !deskParams[key].passing),
  );
}

/** The id of every file that some desk settings name. */
export function deskMediaIds(sketches: Sketches, desk: Values): string[] {
  const named = Object.entries(splitDesk(desk)[0]).flatMap(
    ([key, value]) => deskParams[key].mediaIds?.(String(value), sketches) ?? [],
  );
  return [...new Set(named)];
}
