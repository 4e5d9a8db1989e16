// The artist's own choice of source and framing carries over to other pieces and presets. A preset's does not.

import { namesFile, type Values } from "../../sketch/params/param.ts";
import {
  carriedKeys,
  carriedValues,
  changedValues,
  defaultValues,
  fittingValues,
  paramsOf,
  presetValues,
} from "../../sketch/params/settings.ts";
import type { Run } from "../../sketch/run/run.ts";
import { withoutPresses } from "../../sketch/run/scene.ts";
import { findSketch, type Sketch, type Sketches } from "../../sketch/sketch.ts";

/** Plain data, which the autosave keeps. */
export interface Choices {
  /** The source, background and framing, even while a piece has no use for them. */
  readonly shared: Values;
  /** By piece: the settings of one that was left with a file of its own, such as a table. */
  readonly pieces: Readonly<Record<string, Values>>;
}

export const NO_CHOICES: Choices = { shared: {}, pieces: {} };

/** A page of text and controls must not be cropped as a picture was. */
const followedKeys = (sketch: Sketch): string[] =>
  carriedKeys(sketch).filter((key) => sketch.usesSource !== false || key !== "frame.fit");

/** The choices once a run has these values. The artist set the keys of `given`; a cue or a scene may set others. */
export function updateChoices(choices: Choices, { piece, sketch, values }: Run, given: Values = {}): Choices {
  const [params, shared] = [paramsOf(sketch), { ...choices.shared }];
  const presets = Object.values(sketch.presets ?? {});
  for (const key of followedKeys(sketch)) {
    const value = values[key];
    if (key in given) shared[key] = value;
    else if (value === shared[key] || presets.some((preset) => preset[key] === value)) continue;
    else if (value === params[key].default) delete shared[key];
    else shared[key] = value;
  }
  const own = Object.entries(changedValues(sketch, withoutPresses(sketch, values))).filter(
    ([key]) => key in sketch.params,
  );
  const { [piece]: _before, ...others } = choices.pieces;
  const hasFile = own.some(([key, value]) => namesFile(params[key], value));
  return { shared, pieces: hasFile ? { ...others, [piece]: Object.fromEntries(own) } : others };
}

/** The values to set beside a change of piece or a preset, so that the artist's choices hold. */
export function chosenValues(choices: Choices, run: Run, { piece = run.piece, preset }: Values): Values {
  const sketch = findSketch(run.sketches, String(piece));
  const [defaults, chosen] = [defaultValues(sketch), fittingValues(sketch, choices.shared)];
  const isNew = piece !== run.piece;
  const reset = preset === undefined ? {} : presetValues(sketch, String(preset));
  const named = Object.entries(sketch.presets ?? {}).find(
    ([name]) => name.toLowerCase() === String(preset).trim().toLowerCase(),
  );
  const otherwise = {
    ...(isNew ? { ...defaults, ...carriedValues(run.sketch, sketch, run.values) } : run.values),
    ...reset,
  };
  const wanted = carriedKeys(sketch)
    .filter((key) => (isNew || key in reset) && !(key in (named?.[1] ?? {})))
    .map(
      (key) =>
        [key, (followedKeys(sketch).includes(key) ? chosen[key] : undefined) ?? defaults[key]] as const,
    );
  return {
    ...(isNew && preset === undefined && fittingValues(sketch, choices.pieces[String(piece)] ?? {})),
    ...Object.fromEntries(wanted.filter(([key, value]) => value !== otherwise[key])),
  };
}

/** The id of every file that the choices name. */
export function chosenMediaIds(sketches: Sketches, { shared, pieces }: Choices): string[] {
  return [...sketches].flatMap(([piece, sketch]) =>
    Object.entries({ ...shared, ...pieces[piece] }).flatMap(([key, value]) =>
      namesFile(paramsOf(sketch)[key], value) ? String(value) : [],
    ),
  );
}
