import {
  FIRST_SOURCE,
  followsFirst,
  isPerLayer,
  isSourceKey,
  keyInLayer,
  layerParams,
  splitLayerKey,
  UPPER_LAYERS,
} from "../params/layers.ts";
import { param, type Params, readValue, type Value, type Values } from "../params/param.ts";
import { carriedKeys, defaultValues, layersOf, paramsOf } from "../params/settings.ts";
import type { Sketch, Sketches } from "../sketch.ts";
import { createScene, layerScenes, readSettings, type Scene, sketchFor, sketchOf } from "./scene.ts";

/** What some settings do to a run. */
export interface Plan {
  /** The values to change. */
  readonly changes: Values;
  /** The scene for a new run, if any layer starts again or moves. */
  readonly scene?: Scene;
  /** For each of that scene's layers that plays on: the number that it had before. */
  readonly keeps?: ReadonlyMap<number, number>;
}

/** Setting this to 2 or 3 exchanges that layer with the next one below it. */
export const SWAP = "layer.swap";
const swapParam = param.int(2, { min: 2, max: UPPER_LAYERS.at(-1)! });

/** The scene with two layers in each other's place. The first layer keeps the speed, and a source that is shared. */
function swapped(sketches: Sketches, scene: Scene, low: number, high: number): Scene {
  const [scenes, { values }] = [layerScenes(sketches, scene), scene];
  const params = paramsOf(sketchOf(sketches, scene));
  const shares = low === 1 && followsFirst(values, high);
  const stays = (key: string): boolean => low === 1 && (key === "time.speed" || (shares && isSourceKey(key)));
  const settings: Record<string, Value> = { piece: scene.piece, seed: scene.seed };
  for (const [key, value] of Object.entries(values)) {
    const [layer, own] = splitLayerKey(key);
    const moves = Object.hasOwn(layerParams, key) ? low > 1 : isPerLayer(own) && !stays(own);
    const to = moves && layer === low ? high : moves && layer === high ? low : layer;
    if (to === 1 && value === FIRST_SOURCE && own === "source") continue;
    settings[Object.hasOwn(layerParams, key) ? key.replace(/\d/, String(to)) : keyInLayer(to, own)] = value;
  }
  if (low === 1) {
    const { piece, seed, values: rising } = scenes.get(high)!;
    Object.assign(settings, { piece, seed, [`layer.${high}.piece`]: scene.piece });
    settings[`layer.${high}.seed`] = seed === scene.seed ? 0 : scene.seed;
    // A third layer that had the first one's seed keeps it.
    for (const other of UPPER_LAYERS)
      if (other !== high && values[`layer.${other}.seed`] === 0 && seed !== scene.seed)
        settings[`layer.${other}.seed`] = scene.seed;
    if (!("source" in params) && "source" in rising) settings.source = rising.source;
  }
  const solo = values["layer.solo"];
  settings["layer.solo"] = solo === low ? high : solo === high ? low : solo;
  const known = { ...paramsOf(sketchFor(sketches, settings)), piece: true, seed: true };
  return createScene(sketches, Object.fromEntries(Object.entries(settings).filter(([key]) => key in known)));
}

function planSwap(sketches: Sketches, from: Scene, layers: number[], given: Value, rest: Values): Plan {
  const high = Number(readValue(SWAP, swapParam, given));
  if (!layers.includes(high)) throw new Error(`There is no layer ${high} to swap. Add it first.`);
  const low = layers[layers.indexOf(high) - 1];
  const scene = swapped(sketches, from, low, high);
  const after = planSettings(sketches, scene, sketchOf(sketches, scene), rest);
  const kept = [...(after.keeps?.keys() ?? layers)];
  return {
    changes: after.changes,
    scene: after.scene ?? createScene(sketches, after.changes, scene),
    keeps: new Map(kept.map((layer) => [layer, layer === low ? high : layer === high ? low : layer])),
  };
}

/** The values that outlast a change of pieces: all of a layer that keeps its piece, and what any other carries over. */
function keptValues(values: Values, from: Sketch, to: Sketch): Values {
  const [before, after] = [from, to].map(layersOf);
  const [defaults, params] = [defaultValues(from), paramsOf(to)];
  const carried = new Map([...after].map(([layer, sketch]) => [layer, carriedKeys(sketch)]));
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => {
      const [layer, own] = splitLayerKey(key);
      if (Object.hasOwn(layerParams, key)) return after.has(key === "layer.solo" ? Number(value) : layer);
      if (before.get(layer) === after.get(layer)) return true;
      return value !== defaults[key] && key in params && carried.get(layer)!.includes(own);
    }),
  );
}

/** A layer that goes back to the first one's source lets go of its second source and mask, which it no longer shows. */
function withoutHiddenSources(changes: Values, before: Values, params: Params): Values {
  const hidden = UPPER_LAYERS.filter((layer) => changes[keyInLayer(layer, "source")] === FIRST_SOURCE)
    .flatMap((layer) => ["source.second", "source.mask"].map((key) => keyInLayer(layer, key)))
    .filter((key) => "source" in params && (before[key] ?? "none") !== "none");
  return { ...Object.fromEntries(hidden.map((key) => [key, "none"])), ...changes };
}

/**
 * Reads settings for a scene whose sketch is `sketch`: parameters, which are clamped to their ranges, and `piece`,
 * `seed`, `preset` and `layer.swap`. A new seed starts every layer again. Anything else starts only its own.
 */
export function planSettings(sketches: Sketches, from: Scene, sketch: Sketch, settings: Values): Plan {
  const { [SWAP]: swap, ...rest } = settings;
  const before = layersOf(sketch);
  if (swap !== undefined) return planSwap(sketches, from, [...before.keys()], swap, rest);
  const { piece = from.piece, seed, ...given } = rest;
  const next = sketchFor(sketches, { ...given, piece }, from.values);
  const params = paramsOf(next);
  const changes = withoutHiddenSources(readSettings(sketches, next, given, true), from.values, params);
  const restarted = Object.keys(changes)
    .filter((key) => params[key].restart && changes[key] !== from.values[key])
    .map((key) => splitLayerKey(key)[0]);
  if (next === sketch && seed === undefined && restarted.length === 0) return { changes };
  const kept = [...layersOf(next)].filter(
    ([layer, own]) => seed === undefined && before.get(layer) === own && !restarted.includes(layer),
  );
  const values = { ...keptValues(from.values, sketch, next), ...changes };
  return {
    changes,
    scene: createScene(sketches, { ...values, piece, seed: seed ?? from.seed }),
    keeps: new Map(kept.map(([layer]) => [layer, layer])),
  };
}
