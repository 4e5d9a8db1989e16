import { labelOf } from "../../sketch/params/label.ts";
import { isPerLayer, splitLayerKey } from "../../sketch/params/layers.ts";
import type { Param } from "../../sketch/params/param.ts";
import { layersOf, paramsOf } from "../../sketch/params/settings.ts";
import { seedParam } from "../../sketch/run/scene.ts";
import type { Sketch } from "../../sketch/sketch.ts";

/** Shared parameters with no dot in their key, and the folder of each. */
const HOMES: Readonly<Record<string, string>> = {
  source: "source",
  background: "background",
  reheat: "heat",
};
/** These have their controls in the Perform section. */
const PERFORMED = ["master", "scatter"];
/** These have theirs in the layer bar. */
const IN_BAR = /^layer\.(solo|\d\.piece)$/;
/** The group of a piece's own parameters. */
export const PIECE = "piece";

/** The folder that a parameter is in. */
export function groupOf(full: string): string {
  const [, key] = splitLayerKey(full);
  return key.includes(".") ? key.split(".")[0] : Object.hasOwn(HOMES, key) ? HOMES[key] : PIECE;
}

/** The parameters to show with a layer: its own, and those that hold for every layer. */
export function declarationsOf(sketch: Sketch, layer: number): [string, Param][] {
  const isShown = ([key]: [string, Param]): boolean => {
    const [number, own] = splitLayerKey(key);
    return !PERFORMED.includes(own) && !IN_BAR.test(key) && (number === layer || !isPerLayer(own));
  };
  // They keep the order that they have for the piece alone.
  const order = Object.keys(paramsOf(layersOf(sketch).get(layer)!));
  const placeOf = ([key]: [string, Param]): number => order.indexOf(splitLayerKey(key)[1]);
  const all = Object.entries(paramsOf(sketch))
    .filter(isShown)
    .sort((a, b) => placeOf(a) - placeOf(b));
  return layer === 1 ? [...all, ["seed", { ...seedParam, restart: true }]] : all;
}

/** The words beside a parameter's control. Its folder says the rest. */
export function fieldLabelOf(key: string, declared: Param): string {
  const [, own] = splitLayerKey(key);
  return labelOf(declared.label ?? own.slice(own.indexOf(".") + 1));
}
