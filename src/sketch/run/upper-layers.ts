import type { Raster } from "../../sources/source.ts";
import { followsFirst, isPerLayer, keyInLayer, passToLayer, valuesInLayer } from "../params/layers.ts";
import type { Values } from "../params/param.ts";
import { defaultValues } from "../params/settings.ts";
import type { Sketch } from "../sketch.ts";
import type { Moment } from "./moment.ts";

/** The part of a `Run` that an upper layer is played through. */
interface LayerRun {
  readonly sketch: Sketch;
  readonly values: Values;
  set(settings: Values): void;
  drive(values: Values, live?: Raster, shared?: SourceTime): void;
  advance(rate: number): void;
  moment(): Moment;
}

/** Where a source has got to: the tick for a fractal's drift, and the seconds that its clips have played. */
export interface SourceTime {
  readonly tick: number;
  readonly clipTime?: number;
}

/** What the first layer passes up: its values, those that modulators override, the camera's frame and its time. */
export interface FirstLayer extends SourceTime {
  readonly values: Values;
  readonly driven?: Values;
  readonly live?: Raster;
}

type Layers = ReadonlyMap<number, LayerRun>;

/** Gives each layer its part of `values`. If one refuses, they all go back to what they had. */
export function setLayers(layers: Layers, values: Values): void {
  const before = [...layers.values()].map((run) => [run, run.values] as const);
  try {
    for (const [layer, run] of layers) run.set(valuesInLayer(values, layer, defaultValues(run.sketch)));
  } catch (error) {
    for (const [run, was] of before) run.set(was);
    throw error;
  }
}

/** Changes in which a press of the first layer's Scatter is one of every layer's. */
export function withScatter(changes: Values, layers: Layers): Values {
  const pressed = changes.scatter
    ? [...layers.keys()].map((layer) => [keyInLayer(layer, "scatter"), true])
    : [];
  return { ...changes, ...Object.fromEntries(pressed) };
}

function drive(layer: number, run: LayerRun, { values, driven = {}, live, ...time }: FirstLayer): void {
  const follows = followsFirst(values, layer);
  const passed = passToLayer(driven, layer, defaultValues(run.sketch), follows);
  run.drive(driven.scatter ? { ...passed, scatter: true } : passed, live, follows ? time : undefined);
}

/** The values that a layer has changed by itself, by releasing a button or falling back on the CPU. */
export function changesIn(layer: number, before: Values, after: Values): [string, Values[string]][] {
  if (before === after) return [];
  return Object.keys(after)
    .filter((key) => after[key] !== before[key] && isPerLayer(key))
    .map((key) => [keyInLayer(layer, key), after[key]]);
}

/** Moves the layers on by `rate` times their own speed, and returns the first layer's values with their changes. */
export function advanceLayers(layers: Layers, first: FirstLayer, rate: number): Values {
  const changes = [...layers].flatMap(([layer, run]) => {
    const before = run.values;
    drive(layer, run, first);
    run.advance(rate);
    return changesIn(layer, before, run.values);
  });
  return changes.length > 0 ? { ...first.values, ...Object.fromEntries(changes) } : first.values;
}

export const momentsOfLayers = (layers: Layers, first: FirstLayer): Map<number, Moment> =>
  new Map([...layers].map(([layer, run]) => [layer, (drive(layer, run, first), run.moment())]));
