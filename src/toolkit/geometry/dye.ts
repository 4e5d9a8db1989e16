import { type Color, toLab } from "../../math/color.ts";
import { colorsAt } from "../../sources/lookup.ts";
import type { Source } from "../../sources/source.ts";
import { easing, turns } from "../moving/keep-up.ts";

/** What points have soaked up from the source under them. */
export interface Dye {
  /** How strongly each point's place draws samples, from 0 to 1. */
  readonly tones: Float32Array;
  /** Three OKLab numbers a point. */
  readonly colors: Float32Array;
}

/** Ticks between two readings of a point's tone, and of its color, which is dearer. */
const TONE_TURNS = 10;
const COLOR_TURNS = 20;
/** The most tones that are read in a tick, however fast the source moves, and twice the most colors. */
const MOST_READ = 11_000;

/** The source's tone and color under each point. */
export function createDye(source: Source, points: Float32Array): Dye {
  const tones = new Float32Array(points.length / 2).map((_, i) =>
    source.densityAt(points[2 * i], points[2 * i + 1]),
  );
  return { tones, colors: colorsAt(source, points) };
}

/** Eases a dye toward what now lies under its points. Call it every tick: the points take turns. Colors wait until `colored`. */
export function soak(
  { tones, colors }: Dye,
  source: Source,
  points: Float32Array,
  tick: number,
  colored: boolean,
): void {
  const [toneTurns, colorTurns] = [
    turns(source, TONE_TURNS, Math.max(3, tones.length / MOST_READ)),
    turns(source, COLOR_TURNS, Math.max(3, (2 * tones.length) / MOST_READ)),
  ];
  const [toneShare, colorShare] = [easing(source, 0.4, toneTurns), easing(source, 0.35, colorTurns)];
  for (let i = tick % toneTurns; i < tones.length; i += toneTurns) {
    tones[i] += toneShare * (source.densityAt(points[2 * i], points[2 * i + 1]) - tones[i]);
  }
  if (!colored) return;
  const color = new Float32Array(3);
  for (let i = tick % colorTurns; i < tones.length; i += colorTurns) {
    source.colorAt(points[2 * i], points[2 * i + 1], color);
    for (let k = 0; k < 3; k++) colors[3 * i + k] += colorShare * (color[k] - colors[3 * i + k]);
  }
}

/** An ink tinted by some OKLab colors. It takes their hue fully but under half their lightness, so it still shows. */
export function tint(ink: Color, colors: Float32Array, amount: number): Color | Float32Array {
  if (amount === 0) return ink;
  const [lightness, a, b] = toLab(ink);
  const tinted = new Float32Array(colors.length);
  for (let i = 0; i < colors.length; i += 3) {
    tinted[i] = lightness + 0.45 * amount * (colors[i] - lightness);
    tinted[i + 1] = a + amount * (1.25 * colors[i + 1] - a);
    tinted[i + 2] = b + amount * (1.25 * colors[i + 2] - b);
  }
  return tinted;
}
