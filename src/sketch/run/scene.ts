import { namesFile, param, readValue, type Values } from "../params/param.ts";
import { defaultValues, paramsOf, presetValues, readValues } from "../params/settings.ts";
import { findSketch, type Sketch, type Sketches } from "../sketch.ts";

/** A piece with its settings, at one of its ticks. */
export interface Scene {
  readonly piece: string;
  readonly seed: number;
  /** Every parameter's value. */
  readonly values: Values;
  readonly tick: number;
}

const DEFAULT_PIECE = "weave";
export const seedParam = param.int(1, {
  min: 0,
  max: 0xffff_ffff,
  help: "The same seed gives the same piece.",
});

/**
 * A scene at its start, from settings as typed in a URL or flags: `piece`, `seed`, `preset` and any parameter.
 * They go over `base`'s values, or over the defaults.
 */
export function createScene(sketches: Sketches, settings: Values = {}, base?: Scene): Scene {
  const { piece: named, seed, preset, ...given } = settings;
  const typed = String(named ?? base?.piece ?? DEFAULT_PIECE);
  const piece = sketches.has(typed) ? typed : typed.trim().toLowerCase();
  const sketch = findSketch(sketches, piece);
  return {
    piece,
    seed: Number(readValue("seed", seedParam, seed ?? base?.seed ?? seedParam.default)),
    values: {
      ...defaultValues(sketch),
      ...(base?.piece === piece && withoutPresses(sketch, base.values)),
      ...(preset !== undefined && presetValues(sketch, String(preset))),
      ...readValues(sketch, given),
    },
    tick: 0,
  };
}

/** The keys of the buttons that some values press. */
export const pressedKeys = (sketch: Sketch, values: Values): string[] =>
  Object.keys(values).filter((key) => values[key] === true && paramsOf(sketch)[key]?.kind === "trigger");

/** Some values with every button released. */
export function withoutPresses(sketch: Sketch, values: Values): Values {
  const pressed = pressedKeys(sketch, values);
  return pressed.length > 0
    ? { ...values, ...Object.fromEntries(pressed.map((key) => [key, false])) }
    : values;
}

/** The id of every file that a scene names. */
export function sceneMediaIds(sketches: Sketches, { piece, values }: Scene): string[] {
  const params = paramsOf(findSketch(sketches, piece));
  return Object.keys(values).flatMap((key) =>
    namesFile(params[key], values[key]) ? String(values[key]) : [],
  );
}
