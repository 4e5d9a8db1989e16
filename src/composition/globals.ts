import { defaultsOf, param, readValue, type Value, type Values } from "../sketch/params/param.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { cueParams } from "./cue.ts";
import type { GlobalParam } from "./modulators/modulator.ts";
import { MODULATORS } from "./modulators/index.ts";

export const BIN_SIZE = 12;
export const BEATS_PER_BAR = 4;

/** The ids of the pictures in the bin, in order. */
export const binOf = (text: Value): string[] => String(text).split(" ").filter(Boolean);

/** The parameters of the composition itself, which outlast any piece. */
export const globalParams: Readonly<Record<string, GlobalParam>> = {
  blackout: { ...param.boolean(false, { help: "Shows black, while the piece plays on." }), transient: true },
  freeze: { ...param.boolean(false, { help: "Holds the piece still. Fades go on." }), transient: true },
  tempo: param.number(120, { min: 20, max: 300, help: "Beats a minute." }),
  "cue.wait": param.choice("no", ["no", "beat", "bar"], {
    label: "Cues wait",
    help: "Holds a cue that you go to until the next beat, or the next bar of four.",
  }),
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

export const DEFAULT_GLOBALS: Values = defaultsOf(globalParams);

export const isGlobalKey = (key: string): boolean => Object.hasOwn(globalParams, key);

/** Validates globals from outside, and clamps numbers to their ranges. */
export function readGlobals(sketches: Sketches, given: Values): Values {
  const read = ([key, value]: [string, Value]): [string, Value] => {
    if (!isGlobalKey(key)) throw new Error(`There is no setting "${key}".`);
    const declared = globalParams[key];
    return [
      key,
      declared.read ? declared.read(String(value), sketches) : readValue(key, declared, value, true),
    ];
  };
  return Object.fromEntries(Object.entries(given).map(read));
}

/** Splits settings into the globals and the rest. */
export function splitGlobals(settings: Values): [globals: Values, rest: Values] {
  const entries = Object.entries(settings);
  const part = (globals: boolean): Values =>
    Object.fromEntries(entries.filter(([key]) => isGlobalKey(key) === globals));
  return [part(true), part(false)];
}

/** The globals that a scene keeps. */
export function persistentGlobals(globals: Values): Values {
  return Object.fromEntries(
    Object.entries(globals).filter(
      ([key, value]) => value !== DEFAULT_GLOBALS[key] && !globalParams[key].transient,
    ),
  );
}

/** The globals that a scene leaves out, such as a blackout or a sound level. */
export const transientGlobals = (globals: Values): Values =>
  Object.fromEntries(Object.entries(globals).filter(([key]) => globalParams[key].transient));

/** The id of every file that some globals name. */
export function globalMediaIds(sketches: Sketches, globals: Values): string[] {
  const named = Object.entries(splitGlobals(globals)[0]).flatMap(
    ([key, value]) => globalParams[key].mediaIds?.(String(value), sketches) ?? [],
  );
  return [...new Set(named)];
}
