import type { NumberParam } from "./param.ts";
import { between, positionOf } from "./slider.ts";
import { clamp } from "../../math/scalar.ts";

/** The value at a place along a slider, rounded to the few digits that a hand can mean. */
export function valueAt(declared: NumberParam, position: number): number {
  const { min, max, scale, kind } = declared;
  if (position <= 0 || position >= 1) return position <= 0 ? min : max;
  const exact = between(declared, min, max, position);
  const digits =
    kind === "int" ? 0 : clamp(2 - Math.floor(Math.log10(scale === "log" ? exact : (max - min) / 2)), 0, 20);
  return clamp(Number(exact.toFixed(digits)), min, max);
}

/** The value some hundredths of the slider further on. A whole number moves by at least one. */
export function nudge(declared: NumberParam, value: number, hundredths: number): number {
  const moved = valueAt(declared, positionOf(declared, value) + hundredths / 100);
  return declared.kind === "int" && moved === value
    ? clamp(value + Math.sign(hundredths), declared.min, declared.max)
    : moved;
}
