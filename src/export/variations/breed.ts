// How a relative's settings differ from its parent's. All that it knows of a parameter is its declaration and the presets.

import type { Random } from "../../math/random.ts";
import { clamp } from "../../math/scalar.ts";
import { keyInLayer, splitLayerKey } from "../../sketch/params/layers.ts";
import type { NumberParam, Param, Value, Values } from "../../sketch/params/param.ts";
import { layersOf, paramsOf } from "../../sketch/params/settings.ts";
import { offsetValue, positionOf, valueAt } from "../../sketch/params/slider.ts";
import type { Sketch } from "../../sketch/sketch.ts";

export const DEFAULT_STRAY = 0.4;
/** What can be locked besides parameters. */
export const SEED_AND_MOMENT = ["seed", "moment"];

const VARIED_KINDS: readonly Param["kind"][] = ["number", "int", "color", "choice"];
/** Shared parameters that say how or where the work is shown, and not what it looks like. */
const NO_LOOK =
  /^(heat|time|brush|clip|frame|layer)\.|^(master|backend|seed|source\.crop)$|\.(x|y|detail|period|seed)$/;
/** Along a slider, at a stray of 1: the deviation of a move, and how far it may pass what the presets use. */
const [DEVIATION, MARGIN] = [0.35, 0.3];

/** The piece of a key's layer, and the key within that piece. */
function ownerOf(sketch: Sketch, key: string): [Sketch | undefined, string] {
  const [layer, own] = splitLayerKey(key);
  return [layersOf(sketch).get(layer), own];
}

/** The keys that relatives may differ in: each piece's own, and the shared ones that are off their defaults. */
export function variedKeys(sketch: Sketch, values: Values): string[] {
  const isVaried = ([key, declared]: [string, Param]): boolean => {
    if (!VARIED_KINDS.includes(declared.kind) || declared.belongsTo || declared.when?.(values) === false)
      return false;
    const [piece, own] = ownerOf(sketch, key);
    if (piece && Object.hasOwn(piece.params, own)) return true;
    return declared.kind !== "choice" && !NO_LOOK.test(own) && values[key] !== declared.default;
  };
  return Object.entries(paramsOf(sketch))
    .filter(isVaried)
    .map(([key]) => key);
}

/** Whether a lock holds a key. One such as `finish` or `layer.2` holds a whole group. */
export const isLocked = (key: string, locks: readonly string[]): boolean =>
  locks.some((lock) => `${key}.`.toLowerCase().startsWith(`${lock.toLowerCase()}.`));

/** A key's value by default and in each preset of the form that is playing. Presets that flip a switch are other forms. */
function usualValues(sketch: Sketch, values: Values, key: string): Value[] {
  const [piece, own] = ownerOf(sketch, key);
  const [{ default: usual }, layer] = [paramsOf(sketch)[key], splitLayerKey(key)[0]];
  const isSameForm = (preset: Values): boolean =>
    Object.entries(piece!.params).every(
      ([name, declared]) =>
        declared.kind !== "boolean" ||
        !declared.restart ||
        (preset[name] ?? declared.default) === values[keyInLayer(layer, name)],
    );
  const presets = (Object.values(piece?.presets ?? {}) as Values[]).filter(isSameForm);
  return [usual, ...presets.map((preset) => preset[own] ?? usual)];
}

/** A number moved along its slider, but never far beyond the values that the piece's author or the artist chose. */
function moveNumber(
  declared: NumberParam,
  value: number,
  usual: Value[],
  stray: number,
  random: Random,
): number {
  const from = positionOf(declared, value);
  const known = [from, ...usual.map((each) => positionOf(declared, Number(each)))];
  // A number that starts the piece again is a count of nodes or the like, and more of those would slow it.
  const highest = declared.restart ? Math.max(known[0], known[1]) : Math.max(...known) + MARGIN * stray;
  const moved = clamp(
    from + DEVIATION * stray * random.normal(),
    Math.min(...known) - MARGIN * stray,
    highest,
  );
  return valueAt(declared, moved);
}

/** New values for some of the `keys`. `stray` runs from 0, where nothing changes, to 1. */
export function breed(
  sketch: Sketch,
  values: Values,
  keys: readonly string[],
  stray: number,
  random: Random,
): Values {
  // One turn of the hue for all colors keeps their harmony.
  const hue = 0.12 * stray * random.normal();
  // A far relative may start from a preset.
  const [leaps, preset] = [random.next() < 1.6 * (stray - 0.5), random.next()];
  const vary = (key: string): Value => {
    const [declared, usual] = [paramsOf(sketch)[key], usualValues(sketch, values, key)];
    const isOwn = Object.hasOwn(ownerOf(sketch, key)[0]?.params ?? {}, ownerOf(sketch, key)[1]);
    const value =
      leaps && isOwn && !declared.restart ? usual[Math.floor(preset * usual.length)] : values[key];
    if (declared.kind === "color") return offsetValue(declared, value, hue);
    if (declared.kind === "number" || declared.kind === "int")
      return stray > 0 && random.next() < 0.7
        ? moveNumber(declared, Number(value), usual, stray, random)
        : value;
    return random.next() < (declared.restart ? 1 : 0.3) * stray ? usual[random.int(usual.length)] : value;
  };
  return Object.fromEntries(
    keys.map((key) => [key, vary(key)]).filter(([key, value]) => value !== values[key as string]),
  );
}
