import { namesFile, param, readValue, type Value, type Values } from "../params/param.ts";
import {
  defaultValues,
  layersOf,
  paramsOf,
  presetValues,
  readValues,
  stackSketches,
} from "../params/settings.ts";
import { findSketch, type Sketch, type Sketches } from "../sketch.ts";
import {
  hasLayer,
  isPerLayer,
  keyInLayer,
  layerParams,
  NO_PIECE,
  splitLayerKey,
  UPPER_LAYERS,
  valuesInLayer,
} from "../params/layers.ts";
import { LOOK, lookValues } from "../params/finish.ts";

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

const idOf = (sketches: Sketches, typed: Value): string =>
  sketches.has(String(typed)) ? String(typed) : String(typed).trim().toLowerCase() || NO_PIECE;

/** The value of a key that may have been typed in any case. */
const lookUp = (given: Values, key: string): Value | undefined =>
  given[key] ?? given[Object.keys(given).find((typed) => typed.toLowerCase() === key) ?? key];

/** A scene's sketch: its piece, with the parameters of any layers over it. */
export function sketchOf(sketches: Sketches, { piece, values }: Pick<Scene, "piece" | "values">): Sketch {
  const upper = UPPER_LAYERS.filter((layer) => hasLayer(values, layer)).map(
    (layer) => [layer, findSketch(sketches, String(values[`layer.${layer}.piece`]))] as const,
  );
  return stackSketches(new Map([[1, findSketch(sketches, piece)], ...upper]));
}

/** The sketch that typed settings ask for. A layer that they do not name is the one in `before`. */
export function sketchFor(sketches: Sketches, settings: Values, before?: Values): Sketch {
  const piece = idOf(sketches, settings.piece ?? DEFAULT_PIECE);
  const first = findSketch(sketches, piece);
  const preset = settings.preset === undefined ? {} : presetValues(first, String(settings.preset));
  const named = UPPER_LAYERS.map((layer) => `layer.${layer}.piece`).map((key) => [
    key,
    idOf(sketches, lookUp(settings, key) ?? preset[key] ?? before?.[key] ?? defaultValues(first)[key]),
  ]);
  return sketchOf(sketches, { piece, values: Object.fromEntries(named) });
}

/** Whether a key names a set of values, as a preset or a look does, and is no parameter. */
export const namesValues = (key: string): boolean => key === LOOK || splitLayerKey(key)[1] === "preset";

/** The values that typed settings give a sketch: those of each layer's `preset` and of `finish.look`, and then its parameters. */
export function readSettings(sketches: Sketches, sketch: Sketch, given: Values, clamps = false): Values {
  const [values, rest]: Record<string, Value>[] = [{}, {}];
  for (const [typed, value] of Object.entries(given)) {
    const [layer, key] = splitLayerKey(typed);
    const piece = key === "preset" && layersOf(sketch).get(layer);
    if (typed === LOOK) continue;
    if (!piece) rest[typed] = layer > 1 && key.toLowerCase() === "piece" ? idOf(sketches, value) : value;
    else
      for (const [own, set] of Object.entries(presetValues(piece, String(value))))
        if (layer === 1 || isPerLayer(own)) values[keyInLayer(layer, own)] = set;
  }
  return { ...values, ...(LOOK in given && lookValues(given[LOOK])), ...readValues(sketch, rest, clamps) };
}

/**
 * A scene at its start, from settings as typed in a URL or flags: `piece`, `seed`, `preset` and any parameter.
 * They go over `base`'s values, or over the defaults.
 */
export function createScene(sketches: Sketches, settings: Values = {}, base?: Scene): Scene {
  const { piece: named, seed, ...given } = settings;
  const piece = idOf(sketches, named ?? base?.piece ?? DEFAULT_PIECE);
  const same = base?.piece === piece ? base : undefined;
  const sketch = sketchFor(sketches, { ...given, piece }, same?.values);
  const before = same && layersOf(sketchOf(sketches, same));
  const kept = Object.entries(withoutPresses(sketch, same?.values ?? {})).filter(([key]) => {
    const [layer] = splitLayerKey(key);
    return Object.hasOwn(layerParams, key) || before!.get(layer) === layersOf(sketch).get(layer);
  });
  return {
    piece,
    seed: Number(readValue("seed", seedParam, seed ?? base?.seed ?? seedParam.default)),
    values: {
      ...defaultValues(sketch),
      ...Object.fromEntries(kept),
      ...readSettings(sketches, sketch, given),
    },
    tick: 0,
  };
}

/** Each of a scene's layers by its number, as the scene that plays it. The first is the scene itself. */
export function layerScenes(sketches: Sketches, scene: Scene): Map<number, Scene> {
  const { values, seed } = scene;
  const sceneOf = (layer: number, sketch: Sketch): Scene => ({
    piece: String(values[`layer.${layer}.piece`]),
    seed: Number(values[`layer.${layer}.seed`]) || seed,
    values: valuesInLayer(values, layer, defaultValues(sketch)),
    tick: 0,
  });
  const layers = [...layersOf(sketchOf(sketches, scene))];
  return new Map(layers.map(([layer, sketch]) => [layer, layer === 1 ? scene : sceneOf(layer, sketch)]));
}

/** The id of the piece in each layer of a scene or a cue. */
export const piecesOf = ({ piece, values }: Pick<Scene, "piece" | "values">): string[] => [
  piece,
  ...UPPER_LAYERS.flatMap((layer) => (hasLayer(values, layer) ? String(values[`layer.${layer}.piece`]) : [])),
];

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
export function sceneMediaIds(sketches: Sketches, scene: Scene): string[] {
  // An upper layer may hold a file that it does not show, or show its piece's own source while the first has none.
  return [...layerScenes(sketches, scene).values()].flatMap((each) => {
    const params = paramsOf(sketchOf(sketches, each));
    return Object.entries(each.values).flatMap(([key, value]) =>
      namesFile(params[key], value) ? String(value) : [],
    );
  });
}
