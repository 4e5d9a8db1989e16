import { BACKENDS } from "../../som/options.ts";
import { heatParams } from "../heat/heat.ts";
import { defaultsOf, type Param, param, type Params, readValue, type Value, type Values } from "./param.ts";
import { scatterParams } from "../heat/scatter.ts";
import type { Sketch } from "../sketch.ts";
import { clipParams } from "../source/clip-time.ts";
import { sourceParams } from "../source/source-params.ts";
import { frameParams } from "../view.ts";
import {
  BLENDS,
  hasUpperLayers,
  isPerLayer,
  layerParams,
  paramsInLayer,
  splitLayerKey,
  UPPER_LAYERS,
} from "./layers.ts";
import { finishParams } from "./finish.ts";

const hasBackground = (values: Values): boolean => values.background !== "none";
/** Whether the first piece's blend and cover apply: over a picture, or under other layers. */
export const isLaidOver = (values: Values): boolean => hasBackground(values) || hasUpperLayers(values);

const backgroundParams = {
  background: param.media("none", {
    accepts: "picture",
    options: ["none"],
    help: "A picture under the piece, apart from its source.",
  }),
  "background.opacity": param.number(0.6, {
    min: 0,
    max: 1,
    when: hasBackground,
    help: "How strongly the picture shows on the piece's ground color.",
  }),
  "background.blend": param.choice("normal", BLENDS, {
    when: isLaidOver,
    help: "How the piece is laid over the picture.",
  }),
  "background.cover": param.number(1, {
    min: 0,
    max: 1,
    when: isLaidOver,
    help: "The piece's own opacity over the picture.",
  }),
};

const backendParams = {
  backend: param.choice("cpu", BACKENDS, {
    label: "back end",
    restart: true,
    help: "What trains the map. The GPU pays off on fine forms; only the CPU is exact on every machine.",
  }),
};

const timeParams = {
  "time.speed": param.number(1, {
    min: 0.05,
    max: 4,
    scale: "log",
    help: "How fast the piece's own time runs. It makes the same work at any speed.",
  }),
};

const everyPiece = {
  ...timeParams,
  ...scatterParams,
  ...clipParams,
  ...backgroundParams,
  ...frameParams,
  ...finishParams,
  ...layerParams,
  ...backendParams,
};

/** The parameters that pieces share. The word before a key's dot is its group. */
export const sharedParams: Params = { ...sourceParams, ...heatParams, ...everyPiece };

/** The shared parameters that a piece has. */
export const sharedParamsFor = ({ usesSource }: Pick<Sketch, "usesSource">): Params =>
  usesSource === false ? everyPiece : sharedParams;

/** Words with a meaning of their own in a URL, in `--set` or in a composition. */
const RESERVED = "piece seed preset blackout freeze tempo beat cue bin crossfade".split(" ");
/** Groups that are tuned to a piece, and so do not carry over to the next. */
const TUNING = /^(sample\.|heat\.|brush\.|layer\.|reheat$|scatter$|backend$)/;

const defaults = new WeakMap<Sketch, Values>();
const declarations = new WeakMap<Sketch, Params>();

/** Every parameter of a piece: its own, then the shared ones with its defaults. */
export function paramsOf(sketch: Sketch): Params {
  let all = declarations.get(sketch);
  if (all) return all;
  const taken = Object.keys(sketch.params).find(
    (key) => !/^[a-z]\w*$/i.test(key) || RESERVED.includes(key) || Object.hasOwn(sharedParams, key),
  );
  if (taken)
    throw new Error(`${sketch.title} cannot name a parameter "${taken}": choose another plain word.`);
  const merged: Record<string, Param> = { ...sketch.params, ...sharedParamsFor(sketch) };
  for (const [key, value] of Object.entries(readAgainst(merged, sketch, sketch.defaults ?? {}))) {
    merged[key] = { ...merged[key], default: value } as Param;
  }
  declarations.set(sketch, (all = merged));
  return all;
}

const stacks = new WeakMap<Sketch, Sketch[]>();
const layers = new WeakMap<Sketch, ReadonlyMap<number, Sketch>>();

/** The piece of each of a sketch's layers by its number, from 1 up. */
export const layersOf = (sketch: Sketch): ReadonlyMap<number, Sketch> =>
  layers.get(sketch) ?? layers.set(sketch, new Map([[1, sketch]])).get(sketch)!;

/** The first of some layers, with the parameters of the others too. The same pieces give the same object. */
export function stackSketches(pieces: ReadonlyMap<number, Sketch>): Sketch {
  const first = pieces.get(1)!;
  if (pieces.size === 1) return first;
  const known = stacks.get(first) ?? stacks.set(first, []).get(first)!;
  const found = known.find((each) => UPPER_LAYERS.every((n) => layersOf(each).get(n) === pieces.get(n)));
  if (found) return found;
  const stack = { ...first };
  const params = [...pieces].map(([n, piece]) =>
    n === 1 ? paramsOf(piece) : paramsInLayer(paramsOf(piece), n),
  );
  declarations.set(stack, Object.assign({}, ...params));
  layers.set(stack, pieces);
  known.push(stack);
  return stack;
}

function describeUnknown(sketch: Sketch, typed: string): string {
  const [layer, key] = splitLayerKey(typed);
  const piece = layersOf(sketch).get(layer);
  if (!piece && UPPER_LAYERS.includes(layer)) return `"${typed}" needs a piece in layer.${layer}.piece.`;
  if (!piece) return `There is no layer ${layer}: the pieces over the first are layers 2 and 3.`;
  if (layer > 1 && Object.hasOwn(sharedParams, key) && !isPerLayer(key))
    return `"${typed}" is not set for one layer. Set ${key}, which holds for them all.`;
  return `${piece.title} has no parameter "${key}". \`somscape list\` shows the ones it has.`;
}

function readAgainst(params: Params, sketch: Sketch, given: Values, clamps = false): Values {
  const read = ([typed, value]: [string, Value]): [string, Value] => {
    const key = Object.hasOwn(params, typed)
      ? typed
      : Object.keys(params).find((known) => known.toLowerCase() === typed.toLowerCase());
    if (!key) throw new Error(describeUnknown(sketch, typed));
    return [key, readValue(key, params[key], value, clamps)];
  };
  return Object.fromEntries(Object.entries(given).map(read));
}

/** Validates typed or stored values against a piece's declarations. With `clamps`, numbers are clamped. */
export function readValues(sketch: Sketch, given: Values, clamps = false): Values {
  return readAgainst(paramsOf(sketch), sketch, given, clamps);
}

/** The values that a sketch still accepts, clamped to its ranges. The rest are dropped. */
export function fittingValues(sketch: Sketch, values: Values): Values {
  const params = paramsOf(sketch);
  const fit = ([key, value]: [string, Value]): [string, Value][] => {
    try {
      return Object.hasOwn(params, key) ? [[key, readValue(key, params[key], value, true)]] : [];
    } catch {
      return [];
    }
  };
  return Object.fromEntries(Object.entries(values).flatMap(fit));
}

/** All of a piece's values at their defaults. */
export const defaultValues = (sketch: Sketch): Values =>
  defaults.get(sketch) ?? defaults.set(sketch, defaultsOf(paramsOf(sketch))).get(sketch)!;

/** The values that differ from the piece's defaults: all that a URL needs. */
export function changedValues(sketch: Sketch, values: Values): Values {
  const usual = defaultValues(sketch);
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => value !== usual[key]));
}

/** What choosing a preset sets: its values, and the default of whatever another preset might have changed. */
export function presetValues(sketch: Sketch, name: string): Values {
  const presets = sketch.presets ?? {};
  const found = Object.keys(presets).find((known) => known.toLowerCase() === name.trim().toLowerCase());
  if (!found) {
    throw new Error(
      `${sketch.title} has no preset "${name}". Choose from ${Object.keys(presets).join(", ")}.`,
    );
  }
  const params = paramsOf(sketch);
  // The artist's own files stay chosen. A palette that a preset names is part of its look.
  const touched = [sketch.params, ...Object.values(presets)].flatMap(Object.keys);
  const reset = touched
    .filter((key) => params[key].kind !== "media" || key === "finish.palette")
    .map((key) => [key, params[key].default]);
  return { ...Object.fromEntries(reset), ...readValues(sketch, presets[found] as Values) };
}

/** The keys of a piece's source, background and framing, whose values follow the artist from one piece to the next. */
export const carriedKeys = (sketch: Sketch): string[] =>
  Object.keys(sharedParamsFor(sketch)).filter((key) => !TUNING.test(key));

/** The values that carry over to another piece: those of its `carriedKeys` that are not at their defaults. */
export function carriedValues(from: Sketch, to: Sketch, values: Values): Values {
  const keys = carriedKeys(to);
  return Object.fromEntries(
    Object.entries(changedValues(from, values)).filter(([key]) => keys.includes(key)),
  );
}
