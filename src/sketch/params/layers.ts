// Up to two more pieces lie over the first. Their settings are the first one's, under keys such as `layer.2.ink`.

import { defaultsOf, type Param, param, type Params, type Value, type Values } from "./param.ts";

export const UPPER_LAYERS = [2, 3];
/** The piece of a layer that is not in use. */
export const NO_PIECE = "none";
/** The source of an upper layer that has none of its own. */
export const FIRST_SOURCE = "first";

export const BLENDS = "normal multiply screen overlay soft-light difference luminosity color".split(" ");

/** Keys that exist once. Upper layers are given these, and have no use for the rest of `OVER_ALL`. */
const PASSED_UP = /^(frame\.|brush\.(down|x|y)$)/;
const OVER_ALL = /^(master$|background($|\.)|finish\.|layer\.)/;
/** The keys that say what the source is, as opposed to its levels and how it is sampled. */
const SOURCE_KEYS = /^(source($|\.(second|mix|mask|crop|zoom|x|y)$)|fractal\.|text\.|clip\.)/;
/** A piece's own parameters with these names would clash with the layer's, so they go under `layer.2.piece.`. */
const CLASHING = ["blend", "opacity"];

/** Whether each layer has this key of a piece for itself. */
export const isPerLayer = (key: string): boolean => !PASSED_UP.test(key) && !OVER_ALL.test(key);

export const isSourceKey = (key: string): boolean => SOURCE_KEYS.test(key);

/** The key under which a layer holds one of its piece's. */
export const keyInLayer = (layer: number, key: string): string =>
  layer === 1 ? key : `layer.${layer}.${CLASHING.includes(key) ? "piece." : ""}${key}`;

/** The layer that a key belongs to, and the rest of the key. */
export function splitLayerKey(key: string): [layer: number, key: string] {
  // Most keys are no layer's, and this runs for every key of a scene.
  if (key[5] !== ".") return [1, key];
  const [, layer, rest] = /^layer\.(\d)\.(?:piece\.)?(.+)$/i.exec(key) ?? [];
  return layer ? [Number(layer), rest] : [1, key];
}

export const hasLayer = (values: Values, layer: number): boolean =>
  layer === 1 || (values[`layer.${layer}.piece`] ?? NO_PIECE) !== NO_PIECE;

export const hasUpperLayers = (values: Values): boolean => UPPER_LAYERS.some((n) => hasLayer(values, n));

/** Whether an upper layer shows the first one's source. */
export const followsFirst = (values: Values, layer: number): boolean =>
  values[keyInLayer(layer, "source")] === FIRST_SOURCE && "source" in values;

/** Whether any layer's source is the camera. */
export const showsCamera = (values: Values): boolean =>
  Object.keys(values).some((key) => values[key] === "live" && /source(\.second)?$/.test(key));

function ownParams(layer: number): [string, Param][] {
  const when = (values: Values): boolean => hasLayer(values, layer);
  const help = "A piece over those below, which leaves out its ground.";
  return [
    [`layer.${layer}.piece`, param.text(NO_PIECE, { restart: true, when, help })],
    [`layer.${layer}.blend`, param.choice("normal", BLENDS, { when, help: "How it is laid over them." })],
    [`layer.${layer}.opacity`, param.number(1, { min: 0, max: 1, when, help: "How strongly it shows." })],
  ];
}

/** The parameters that every piece has for its layers, in use or not. */
export const layerParams: Params = {
  ...Object.fromEntries(UPPER_LAYERS.flatMap(ownParams)),
  "layer.solo": param.int(0, {
    min: 0,
    max: UPPER_LAYERS.at(-1)!,
    when: hasUpperLayers,
    help: "Shows the layer with this number alone, on its own ground. 0 shows them all.",
  }),
};

/** Those of `values` that reach an upper layer, under the keys of its piece, whose defaults are `defaults`. */
export function passToLayer(values: Values, layer: number, defaults: Values, follows: boolean): Values {
  const passed: Record<string, Value> = {};
  for (const key in defaults) {
    const isFirsts = PASSED_UP.test(key) || (follows && isSourceKey(key));
    const value = values[isFirsts ? key : keyInLayer(layer, key)];
    if (value !== undefined && !(key === "source" && value === FIRST_SOURCE)) passed[key] = value;
  }
  return passed;
}

/** An upper layer has no background, trails or layers, whatever its piece's defaults say. */
const FIRST_ONLY: Values = { ...defaultsOf(layerParams), background: "none", "finish.trails": 0 };

/** The values with which an upper layer's piece would play alone. */
export const valuesInLayer = (values: Values, layer: number, defaults: Values): Values => ({
  ...defaults,
  ...passToLayer(values, layer, defaults, followsFirst(values, layer)),
  ...FIRST_ONLY,
});

/** A piece's parameters as those of an upper layer. */
export function paramsInLayer(params: Params, layer: number): Params {
  const defaults = defaultsOf(params);
  const seen = new WeakMap<Values, Values>();
  const ownValues = (values: Values): Values =>
    seen.get(values) ?? seen.set(values, valuesInLayer(values, layer, defaults)).get(values)!;
  const inLayer = ([key, declared]: [string, Param]): [string, Param] => {
    if (key === "source" && declared.kind === "media")
      return [key, { ...declared, default: FIRST_SOURCE, options: [FIRST_SOURCE, ...declared.options] }];
    const when = (values: Values): boolean =>
      !(isSourceKey(key) && followsFirst(values, layer)) && declared.when?.(ownValues(values)) !== false;
    return [key, { ...declared, when }];
  };
  const seed = param.int(0, {
    min: 0,
    max: 0xffff_ffff,
    restart: true,
    help: "The layer's own seed. With 0 it has the first layer's.",
  });
  return Object.fromEntries(
    Object.entries({ ...params, seed })
      .filter(([key]) => isPerLayer(key))
      .map(inLayer)
      .map(([key, declared]) => [keyInLayer(layer, key), declared]),
  );
}
