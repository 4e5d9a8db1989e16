import { isPerLayer, keyInLayer } from "../../sketch/params/layers.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import { presetValues } from "../../sketch/params/settings.ts";
import type { Sketch } from "../../sketch/sketch.ts";

/** The name of a preset or a look, and the values by which it is known. */
export type NamedValues = readonly [name: string, values: readonly (readonly [string, Value])[]];

export const holds = (values: Values, wanted: NamedValues[1]): boolean =>
  wanted.every(([key, value]) => values[key] === value);

/** The presets of a piece that is on some layer. */
export function presetsOf(sketch: Sketch, layer: number): NamedValues[] {
  // A fine form is the same look on the CPU, with the fewer nodes that fit there.
  const counts = ([key]: [string, Value]): boolean =>
    key !== "backend" && !(sketch.isFine && key === "fineness") && (layer === 1 || isPerLayer(key));
  return Object.keys(sketch.presets ?? {}).map((preset) => [
    preset,
    Object.entries(presetValues(sketch, preset))
      .filter(counts)
      .map(([key, value]) => [keyInLayer(layer, key), value]),
  ]);
}
