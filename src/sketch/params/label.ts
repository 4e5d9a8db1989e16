import type { Param } from "./param.ts";
import { splitLayerKey } from "./layers.ts";

/** "colorWeight" as "Color weight". */
export function labelOf(words: string): string {
  const spaced = words
    .replace(/([a-z\d])([A-Z])(?![A-Z])/g, (_, a: string, b: string) => `${a} ${b.toLowerCase()}`)
    .replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

/** A key's name in a menu or a message: "fractal.zoom" as "Fractal zoom", and "cue=3" as "Cue 3". */
export function fullLabelOf(key: string, declared?: Param): string {
  const [layer, own] = splitLayerKey(key);
  if (layer > 1) return `Layer ${layer}: ${fullLabelOf(own, declared)}`;
  const label = declared?.label;
  const isEnough = label && (!key.includes(".") || label === key.split(".")[0]);
  return labelOf(isEnough ? label : key.replace(/[.=]/g, " ").replace(/^lfo /, "LFO "));
}
