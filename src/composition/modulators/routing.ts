import { param, type Params, type Value, type Values } from "../../sketch/params/param.ts";
import { offsetValue } from "../../sketch/params/slider.ts";

/** A modulator's numbered slots, such as "lfo.1" to "lfo.6". */
export const slotsOf = (name: string): string[] => [1, 2, 3, 4, 5, 6].map((number) => `${name}.${number}`);

/** The settings of every slot: what it moves and how far, then `more`. A slot with no target is free. */
export function slotParams(slots: readonly string[], depth: number, more: Params): Params {
  const each: Params = {
    target: param.text("", { label: "Moves", help: "The key of the parameter that it moves." }),
    ...more,
    depth: param.number(depth, {
      min: -1,
      max: 1,
      help: "How far it moves it from where you set it, as a share of the slider.",
    }),
  };
  return Object.fromEntries(
    slots.flatMap((slot) => Object.entries(each).map(([name, declared]) => [`${slot}.${name}`, declared])),
  );
}

/** Offsets each slot's target by its `signal` times its depth. A button is pressed whenever `fires` is true. */
export function route(
  slots: readonly string[],
  values: Values,
  { globals, params }: { globals: Values; params: Params },
  signal: (slot: string, i: number) => number,
  fires: (slot: string, i: number) => boolean,
): Values {
  const moved: Record<string, Value> = {};
  slots.forEach((slot, i) => {
    const key = String(globals[`${slot}.target`]);
    if (!Object.hasOwn(params, key)) return;
    const depth = Number(globals[`${slot}.depth`]);
    const share =
      params[key].kind === "trigger" ? Number(depth !== 0 && fires(slot, i)) : depth * signal(slot, i);
    if (share !== 0)
      moved[key] = offsetValue(params[key], Object.hasOwn(moved, key) ? moved[key] : values[key], share);
  });
  return moved;
}
