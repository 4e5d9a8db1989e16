import { fullLabelOf, labelOf } from "../../sketch/params/label.ts";
import { splitLayerKey } from "../../sketch/params/layers.ts";
import type { Param, Params, Values } from "../../sketch/params/param.ts";
import { layersOf, paramsOf } from "../../sketch/params/settings.ts";
import type { Sketch } from "../../sketch/sketch.ts";
import { declarationsOf, fieldLabelOf, groupOf, PIECE } from "../panel/declarations.ts";
import type { Findable } from "./match.ts";

/** A parameter, and the layer whose panel has its control. */
export type FindableParameter = Findable & { readonly key: string; readonly layer: number };

/** Names a choice that would put a hidden parameter to use, or else the parameters that it depends on. */
function whyUnused({ when }: Param, params: Params, values: Values): string | undefined {
  const read = new Set<string>();
  const watched = new Proxy(values, { get: (_, key: string) => (read.add(key), values[key]) });
  if (when?.(watched) !== false) return undefined;
  const keys = [...read].filter((key) => Object.hasOwn(params, key));
  for (const key of keys) {
    const other = params[key];
    const choices = "options" in other ? other.options : other.kind === "boolean" ? [!values[key]] : [];
    const found = choices.find((choice) => when({ ...values, [key]: choice }));
    if (found === undefined) continue;
    return `Needs ${fullLabelOf(key, other)}: ${found === true ? "on" : found === false ? "off" : found}.`;
  }
  return keys.length > 0 ? `Depends on ${fullLabelOf(keys[0], params[keys[0]])}.` : "Not in use now.";
}

/** The parameters of every layer, those of the one that is `shown` first. */
export function listParameters(sketch: Sketch, values: Values, shown: number): FindableParameter[] {
  const layers = layersOf(sketch);
  const found = new Map<string, FindableParameter>();
  for (const layer of new Set([shown, ...layers.keys()])) {
    const { title } = layers.get(layer)!;
    for (const [key, declared] of declarationsOf(sketch, layer)) {
      if (found.has(key)) continue;
      const group = groupOf(key);
      const [inLayer] = splitLayerKey(key);
      const place = [inLayer > 1 && `Layer ${inLayer}`, group === PIECE ? title : labelOf(group)];
      found.set(key, {
        key,
        layer,
        label: fieldLabelOf(key, declared),
        place: place.filter(Boolean).join(" › "),
        help: declared.help,
        options: "options" in declared ? declared.options : undefined,
        unused: whyUnused(declared, paramsOf(sketch), values),
      });
    }
  }
  return [...found.values()];
}
