import { toHex, toLab } from "../../math/color.ts";
import { cos, log, sin } from "../../math/portable.ts";
import { clamp, lerp, logLerp, TAU } from "../../math/scalar.ts";
import type { NumberParam, Param, Value } from "./param.ts";

/** Where a value lies along its slider, from 0 to 1. */
export function positionOf({ min, max, scale }: NumberParam, value: number): number {
  return scale === "log" ? log(value / min) / log(max / min) : (value - min) / (max - min);
}

/** The number a share of the way from one to another, as a parameter's slider would go. */
export function between({ scale, kind }: NumberParam, from: number, to: number, share: number): number {
  const exact = (scale === "log" ? logLerp : lerp)(from, to, share);
  return kind === "int" ? Math.round(exact) : exact;
}

/** Whether `pushed` can move a parameter of this kind. */
export const isMovable = ({ kind, restart }: Param): boolean =>
  !restart && kind !== "text" && kind !== "media";

/**
 * A value pushed by a share of its whole travel, from -1 to 1. A number moves along its slider, a choice down its
 * list and a color around the hues. A switch flips, and a button is held, past a quarter.
 */
export function pushed(declared: Param, value: Value, share: number): Value {
  if (share === 0) return value;
  switch (declared.kind) {
    case "number":
    case "int":
      return between(
        declared,
        declared.min,
        declared.max,
        clamp(positionOf(declared, Number(value)) + share),
      );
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
