import { cos, pow, sin } from "../../math/portable.ts";
import { lerp, TAU } from "../../math/scalar.ts";
import type { Bounds } from "../source.ts";
import type { FractalRow } from "./kernel.ts";
import type { Palette } from "./palettes.ts";

/** The kinds of fractal. */
export const FRACTAL_KINDS = ["mandelbrot", "julia", "ship", "terrain"] as const;

/** All that decides a fractal's pixels. */
export interface Fractal {
  readonly kind: (typeof FRACTAL_KINDS)[number];
  readonly power: number;
  /** Where a Julia set's constant lies: in degrees around the Mandelbrot set's main body, and 1 on its edge. */
  readonly angle: number;
  readonly reach: number;
  /** Which terrain. */
  readonly seed: number;
  /** The pan from the view of the whole set, the magnification, and the rotation in degrees. */
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
  readonly turn: number;
  readonly palette: Palette;
  /** The most pixels along the long side, up to 2048. */
  readonly detail: number;
  /** How far the shape drifts, from 0 to 1, and where it is in its cycle, from 0 to 1. */
  readonly drift: number;
  readonly phase: number;
}

type Home = readonly [power: number, x: number, y: number, width: number, height: number];

/** The rectangle that shows a whole set with a margin, at some powers. Those between are interpolated. */
const HOMES: Record<Fractal["kind"], readonly Home[]> = {
  mandelbrot: [
    [1.5, 0, 0, 1.6, 1.6],
    [2, -0.7, 0, 3, 2.45],
    [2.5, -0.3, 0, 2.6, 3],
    [3, 0, 0, 2.2, 2.85],
    [4, -0.2, 0, 2.4, 2.5],
    [5, 0, 0, 2.2, 2.2],
    [6, -0.05, 0, 2.4, 2.4],
    [12, 0, 0, 2.4, 2.4],
  ],
  ship: [
    [1.5, -1.7, -1.7, 6, 5],
    [2, -0.45, -0.6, 3.4, 2.6],
    [3, 0, 0, 2.9, 2.9],
    [5, 0, 0, 2.6, 2.6],
    [12, 0, 0, 2.4, 2.4],
  ],
  julia: [
    [1.5, 0, 0, 3.2, 2.6],
    [2, 0, 0, 3.2, 2.4],
    [3, 0, 0, 2.7, 2.7],
    [12, 0, 0, 2.4, 2.4],
  ],
  terrain: [
    [1.5, 0, 0, 1.8, 1.8],
    [12, 0, 0, 1.8, 1.8],
  ],
};

/** Where a frame lies in the complex plane. */
export interface FractalWindow {
  /** The length of the frame's long side. */
  readonly span: number;
  /** Points from the frame's left edge to its right, at a height `down` from 0 (the top) to 1. */
  rowAt(this: void, down: number, points: number): FractalRow;
}

/** The home view, which shows the whole set: its center, and the length of the frame's long side in it. */
export function homeOf(
  { kind, power }: Pick<Fractal, "kind" | "power">,
  frame: Bounds,
): { x: number; y: number; span: number } {
  const above = HOMES[kind].findIndex((home, i) => i > 0 && home[0] >= power);
  const [from, to] = HOMES[kind].slice(above - 1);
  const [, x, y, width, height] = from.map((low, i) =>
    lerp(low, to[i], (power - from[0]) / (to[0] - from[0])),
  );
  return { x, y, span: Math.max(width / frame.width, height / frame.height) };
}

/** The view that a fractal's pan, zoom and turn give in a frame. */
export function viewOf(fractal: Fractal, frame: Bounds): FractalWindow {
  const { x, y, zoom, turn } = fractal;
  const home = homeOf(fractal, frame);
  const span = home.span / zoom;
  const dx = span * cos((TAU * turn) / 360);
  const dy = span * sin((TAU * turn) / 360);
  const half = frame.width / 2;
  return {
    span,
    rowAt: (down, points) => [
      points,
      home.x + x - half * dx - (down - 0.5) * frame.height * dy,
      home.y + y - half * dy + (down - 0.5) * frame.height * dx,
      (dx * frame.width) / (points - 1),
      (dy * frame.width) / (points - 1),
    ],
  };
}

/** c = z − zᵖ, for the fixed point z whose multiplier p zᵖ⁻¹ has this angle in radians and this length. */
export function juliaConstant(power: number, angle: number, reach: number): [x: number, y: number] {
  const length = pow(reach / power, 1 / (power - 1));
  const around = angle / (power - 1);
  return [
    length * (cos(around) - (reach / power) * cos(around + angle)),
    length * (sin(around) - (reach / power) * sin(around + angle)),
  ];
}
