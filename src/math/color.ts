import { cbrt, pow } from "./portable.ts";
import { clamp, lerp } from "./scalar.ts";

// Björn Ottosson's OKLab. Color libraries use the engine's Math.cbrt and Math.pow, which would make state inexact.

/** A color in OKLab: lightness from 0 to 1, then green to red and blue to yellow, each within ±0.4. */
export type Lab = [lightness: number, a: number, b: number];
/** A color as `#rrggbb` or in OKLab. */
export type Color = string | Readonly<Lab>;
type Numbers = { [index: number]: number };

/** An sRGB channel from 0 to 1 as linear light. */
export function toLinear(channel: number): number {
  return channel <= 0.04045 ? channel / 12.92 : pow((channel + 0.055) / 1.055, 2.4);
}

/** Linear light as an sRGB channel from 0 to 1. */
export function fromLinear(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

/** Linear light for each 8-bit sRGB level. */
export const LINEAR: Float64Array = Float64Array.from({ length: 256 }, (_, level) => toLinear(level / 255));

/** Row after row: the matrix from linear light to the cones' responses, and that from their cube roots to OKLab. */
export const TO_CONES: Float64Array = Float64Array.from([
  0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566, 0.0883024619,
  0.2817188376, 0.6299787005,
]);
export const TO_LAB: Float64Array = Float64Array.from([
  0.2104542553, 0.793617785, -0.0040720468, 1.9779984951, -2.428592205, 0.4505937099, 0.0259040371,
  0.7827717662, -0.808675766,
]);

/** Writes the OKLab color of 8-bit sRGB levels to `out`, from index `at`. */
export function writeLab(red: number, green: number, blue: number, out: Numbers, at = 0): void {
  const r = LINEAR[red];
  const g = LINEAR[green];
  const b = LINEAR[blue];
  const l = cbrt(TO_CONES[0] * r + TO_CONES[1] * g + TO_CONES[2] * b);
  const m = cbrt(TO_CONES[3] * r + TO_CONES[4] * g + TO_CONES[5] * b);
  const s = cbrt(TO_CONES[6] * r + TO_CONES[7] * g + TO_CONES[8] * b);
  out[at] = TO_LAB[0] * l + TO_LAB[1] * m + TO_LAB[2] * s;
  out[at + 1] = TO_LAB[3] * l + TO_LAB[4] * m + TO_LAB[5] * s;
  out[at + 2] = TO_LAB[6] * l + TO_LAB[7] * m + TO_LAB[8] * s;
}

/** Cube roots, by the square root of what they are taken of. */
const ROOTS = Float32Array.from({ length: 2049 }, (_, i) => cbrt((i / 2048) * (i / 2048)));

/** As `writeLab`, but quicker and less exact, for a pixel with red in its lowest byte. */
export function writeRoughLab(pixel: number, out: Numbers, at: number): void {
  const r = LINEAR[pixel & 255];
  const g = LINEAR[(pixel >> 8) & 255];
  const b = LINEAR[(pixel >> 16) & 255];
  const l = ROOTS[(2048 * Math.sqrt(TO_CONES[0] * r + TO_CONES[1] * g + TO_CONES[2] * b) + 0.5) | 0];
  const m = ROOTS[(2048 * Math.sqrt(TO_CONES[3] * r + TO_CONES[4] * g + TO_CONES[5] * b) + 0.5) | 0];
  const s = ROOTS[(2048 * Math.sqrt(TO_CONES[6] * r + TO_CONES[7] * g + TO_CONES[8] * b) + 0.5) | 0];
  for (let k = 0; k < 3; k++) out[at + k] = TO_LAB[3 * k] * l + TO_LAB[3 * k + 1] * m + TO_LAB[3 * k + 2] * s;
}

/** Any color in OKLab. */
export function toLab(color: Color): Lab {
  if (typeof color !== "string") return [...color];
  if (!/^#[\da-f]{6}$/i.test(color)) throw new Error(`"${color}" is not a color: write it as #rrggbb.`);
  const bits = parseInt(color.slice(1), 16);
  const lab: Lab = [0, 0, 0];
  writeLab(bits >> 16, (bits >> 8) & 255, bits & 255, lab);
  return lab;
}

/** Any color as 8-bit sRGB levels, clipped to what a screen can show. */
export function toRgb(color: Color): [red: number, green: number, blue: number] {
  const [lightness, a, b] = toLab(color);
  const cube = (x: number): number => x * x * x;
  const level = (light: number): number => Math.round(255 * fromLinear(clamp(light)));
  const l = cube(lightness + 0.3963377774 * a + 0.2158037573 * b);
  const m = cube(lightness - 0.1055613458 * a - 0.0638541728 * b);
  const s = cube(lightness - 0.0894841775 * a - 1.291485548 * b);
  return [
    level(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
    level(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
    level(-0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s),
  ];
}

/** Any color as `#rrggbb`. */
export function toHex(color: Color): string {
  return `#${toRgb(color).reduce((hex, level) => hex + level.toString(16).padStart(2, "0"), "")}`;
}

/** The color a share `t` of the way from one to another, mixed in OKLab. */
export function mixColors(from: Color, to: Color, t: number): Lab {
  const end = toLab(to);
  return toLab(from).map((channel, i) => lerp(channel, end[i], t)) as Lab;
}

/** Writes the color at `t`, from 0 to 1, along a gradient to `out`, from index `at`. */
export type Gradient = (t: number, out: Numbers, at?: number) => void;

/** A gradient through two or more evenly spaced colors, mixed in OKLab. */
export function gradient(colors: readonly Color[]): Gradient {
  const stops = colors.flatMap(toLab);
  return (t, out, at = 0) => {
    const place = clamp(t) * (colors.length - 1);
    const stop = Math.min(Math.floor(place), colors.length - 2);
    for (let i = 0; i < 3; i++)
      out[at + i] = lerp(stops[3 * stop + i], stops[3 * stop + 3 + i], place - stop);
  };
}
