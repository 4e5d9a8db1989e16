import { messageOf } from "../../math/message.ts";
import { checkSketch } from "../check-sketch.ts";
import { SketchFault } from "../fault.ts";
import { type Param, param, type Params, type RangeOptions } from "../params/param.ts";
import type { ControlCall, PlainWidget } from "./program.ts";

type ControlOptions = Partial<RangeOptions> & {
  readonly step?: number;
  readonly options?: readonly string[];
};

/** The first few controls show before any folder is opened. */
const FEATURED = 4;
const isColor = (value: unknown): value is string => /^#([\da-f]{3}){1,2}$/i.test(String(value));
const longHex = (color: string): string => color.toLowerCase().replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");

/** The control that suits a value, as Tweakpane would choose it. */
function controlFor(value: unknown, { step, options, ...more }: ControlOptions = {}): Param {
  if (options) return param.choice(String(value), options.map(String), more);
  if (typeof value === "boolean") return param.boolean(value, more);
  if (isColor(value)) return param.color(longHex(value), more);
  if (typeof value === "string") return param.text(value, more);
  if (typeof value !== "number")
    throw new Error("A control's value is a number, text, a color, true or false.");
  const reach = 2 * Math.abs(value) || 1;
  const range = { min: value < 0 ? -reach : 0, max: reach, ...more };
  return (Number.isInteger(step) && step ? param.int : param.number)(value, range);
}

/** The control for each of p5's own, from the arguments that it is made with. */
const WIDGETS: Readonly<Record<string, (...given: never[]) => Param | undefined>> = {
  createSlider(min: number, max: number, value: number = (min + max) / 2, step = 1) {
    const isWhole = [min, step].every(Number.isInteger) && step > 0;
    const held = Math.min(Math.max(isWhole ? Math.round(value) : value, min), max);
    return min < max ? controlFor(held, { min, max, step: Number(isWhole) }) : undefined;
  },
  createCheckbox: (label?: string, value = false) =>
    param.boolean(!!value, { label: label?.trim() || undefined }),
  createColorPicker: (value = "#000000") => (isColor(value) ? controlFor(value) : undefined),
  createInput: (value = "", type = "text") => (type === "text" ? param.text(String(value)) : undefined),
  createButton: (label: string) => param.trigger({ label }),
};

/** Why no piece could have a parameter, if that is so. */
function objectionTo(key: string, declared: Param): string | undefined {
  try {
    checkSketch({ title: "A sketch", params: { [key]: declared }, setup() {}, step() {}, draw() {} });
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** The parameters that a plain sketch's calls make. */
export function readControls(calls: readonly ControlCall[]): { params: Params; widgets: PlainWidget[] } {
  const [params, widgets] = [new Map<string, Param>(), [] as PlainWidget[]];
  const own = calls.filter(({ call }) => call === "control");
  for (const { given, place } of own) {
    const [key, value, options] = given as [string, unknown, ControlOptions?];
    if (value === undefined || params.has(key)) continue;
    try {
      const restart = own.some((other) => other.once && other.given[0] === key);
      params.set(key, controlFor(value, { ...(restart && { restart }), ...options }));
      const objection = objectionTo(key, params.get(key)!);
      if (objection) throw new Error(objection);
    } catch (error) {
      throw new SketchFault(`${place}: ${messageOf(error)}`);
    }
  }
  for (const found of calls.filter(({ call }) => call !== "control")) {
    const declared = WIDGETS[found.call](...(found.given as never[]));
    // The variable's name may be taken, or be no plain word.
    const kind = found.call.replace(/^create./, (start) => start.at(-1)!.toLowerCase());
    const keys = [found.name ?? kind, ...calls.map((_, i) => `${kind}${i + 1}`)];
    const key = declared && keys.find((each) => !params.has(each) && !objectionTo(each, declared));
    if (!key) continue;
    params.set(key, declared);
    widgets.push({ ...found, key });
  }
  const placed = [...params].map(([key, declared], i) => [key, { featured: i < FEATURED, ...declared }]);
  return { params: Object.fromEntries(placed), widgets };
}
