import * as z from "zod/mini";
import { valueSchema } from "../sketch/params/value-schema.ts";
import { mixColors, toHex } from "../math/color.ts";
import { smoothstep } from "../math/scalar.ts";
import { CENTER_KEYS, centerShare } from "../sketch/eye.ts";
import type { Params, Value, Values } from "../sketch/params/param.ts";
import { between } from "../sketch/params/slider.ts";

/** How many ticks of a morph or a fade are done. */
export interface Progress {
  done: number;
  readonly ticks: number;
}

/** The parameters that are morphing, each with its starting value. The run already holds the final ones. */
export type Morphs = Record<string, Progress & { readonly from: Value }>;

export const progressSchema = z.object({ done: z.int().check(z.gte(0)), ticks: z.int().check(z.gt(0)) });
export const morphsSchema = z.record(z.string(), z.extend(progressSchema, { from: valueSchema }));

/** From 0 to 1, easing in and out. */
export const shareOf = ({ done, ticks }: Progress): number => smoothstep(0, ticks, done);

/** The morphs that take numbers and colors from one set of values to another. The rest change at once. */
export function startMorphs(params: Params, from: Values, to: Values, ticks: number): Morphs {
  const moving = Object.keys(to).filter(
    (key) => from[key] !== to[key] && ["number", "int", "color"].includes(params[key].kind),
  );
  return Object.fromEntries(moving.map((key) => [key, { from: from[key], done: 0, ticks }]));
}

export function stepMorphs(morphs: Morphs): void {
  for (const [key, morph] of Object.entries(morphs)) if (++morph.done >= morph.ticks) delete morphs[key];
}

/** Where each morphing parameter is now. A logarithmic one moves as its slider would. */
export function morphedValues(morphs: Morphs, params: Params, goals: Values): Values {
  const valueOf = (key: string): Value => {
    const [declared, { from }, share] = [params[key], morphs[key], shareOf(morphs[key])];
    if (!("min" in declared)) return toHex(mixColors(String(from), String(goals[key]), share));
    const zoom = CENTER_KEYS.includes(key) && morphs["frame.zoom"];
    const paced = zoom ? centerShare(share, Number(goals["frame.zoom"]) / Number(zoom.from)) : share;
    return between(declared, Number(from), Number(goals[key]), paced);
  };
  return Object.fromEntries(Object.keys(morphs).map((key) => [key, valueOf(key)]));
}
