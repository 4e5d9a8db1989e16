import { toHex, toLab } from "../../math/color.ts";
import { cos, log, pow, sin } from "../../math/portable.ts";
import { clamp, lerp, logLerp, TAU } from "../../math/scalar.ts";
import type { NumberParam, Param, Value } from "./param.ts";

/** Where a value lies along its slider, from 0 to 1. */
export function positionOf({ min, max, scale }: NumberParam, value: number): number {
  if (scale === "log") return log(value / min) / log(max / min);
  const share = (value - min) / (max - min);
  return scale === "cubic" ? pow(share, 1 / 3) : share;
}

/** The number a share of the way from one to another, as a parameter's slider would go. */
export function between({ scale, kind }: NumberParam, from: number, to: number, share: number): number {
  const exact = (scale === "log" ? logLerp : lerp)(from, to, share);
  return kind === "int" ? Math.round(exact) : exact;
}

const exactAt = (declared: NumberParam, at: number): number =>
  between(declared, declared.min, declared.max, declared.scale === "cubic" ? at * at * at : at);

/** The value at a position along a slider, rounded to about three digits. */
export function valueAt(declared: NumberParam, position: number): number {
  const { min, max, scale, kind } = declared;
  if (position <= 0 || position >= 1) return position <= 0 ? min : max;
  const exact = exactAt(declared, position);
  const magnitude = Math.floor(
    log(scale === "log" || scale === "cubic" ? exact : (max - min) / 2) / Math.LN10,
  );
  const digits = kind === "int" ? 0 : clamp(2 - magnitude, 0, 20);
  return clamp(Number(exact.toFixed(digits)), min, max);
}

/** The value some hundredths of the slider further on. A whole number moves by at least one. */
export function nudge(declared: NumberParam, value: number, hundredths: number): number {
  const moved = valueAt(declared, positionOf(declared, value) + hundredths / 100);
  return declared.kind === "int" && moved === value
    ? clamp(value + Math.sign(hundredths), declared.min, declared.max)
    : moved;
}

/** Whether `offsetValue` can move a parameter of this kind. */
export const isMovable = ({ kind, restart }: Param): boolean =>
  !restart && kind !== "text" && kind !== "media";

/**
 * A value offset by a share of its range, from -1 to 1. A number moves along its slider, a choice down its list and a
 * color around the hues. Above a quarter, a switch flips and a button is pressed.
 */
export function offsetValue(declared: Param, value: Value, share: number): Value {
  if (share === 0) return value;
  switch (declared.kind) {
    case "number":
    case "int":
      return exactAt(declared, clamp(positionOf(declared, Number(value)) + share));
    case "choice": {
      const { options } = declared;
      const place = options.indexOf(String(value)) + Math.round(share * options.length);
      return options.at(place % options.length)!;
    }
    case "color": {
      const [lightness, a, b] = toLab(String(value));
      const [along, across] = [cos(TAU * share), sin(TAU * share)];
      return toHex([lightness, a * along - b * across, a * across + b * along]);
    }
    case "boolean":
      return share > 0.25 ? !value : value;
    case "trigger":
      return share > 0.25 || value;
    default:
      return value;
  }
}
