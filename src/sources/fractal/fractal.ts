import { cos, exp, log, sin } from "../../math/portable.ts";
import { TAU } from "../../math/scalar.ts";
import { pixelSize } from "../bounds.ts";
import { Recent } from "../recent.ts";
import type { Bounds, Raster } from "../source.ts";
import bytes from "./kernels/fractal.ts?wasm";
import { palettePixels, type Palette } from "./palettes.ts";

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
  /** The view: how far from its home, how much nearer, and turned by how many degrees. */
  readonly x: number;
  readonly y: number;
  readonly zoom: number;
  readonly turn: number;
  readonly palette: Palette;
  /** Pixels along the long side, at most 2048. */
  readonly detail: number;
  /** How far the shape strays, from 0 to 1, and where it is on its round, in turns. */
  readonly drift: number;
  readonly phase: number;
}

type Row = [points: number, x: number, y: number, dx: number, dy: number];
type Kernel = Record<
  "palette" | "counts" | "nearests" | "heights" | "pixels" | "PALETTE_SIZE",
  WebAssembly.Global
> & {
  memory: WebAssembly.Memory;
  setOrbit(
    julia: boolean,
    ship: boolean,
    power: number,
    steps: number,
    x: number,
    y: number,
    near: number,
  ): void;
  setRidges(seed: number, octaves: number, x: number, y: number): void;
  trace(...row: Row): void;
  shade(points: number, lowest: number, halfway: number, steps: number, reach: number): void;
  shadeRidges(...row: Row): void;
  paint(width: number): void;
};

const kernels = new WebAssembly.Module(bytes);
const palettes = new Recent<Uint8Array>(2);
/** Points along each side of the coarse look that sets the levels. */
const SURVEY = 48;

/** The center and the short side of the view that shows the whole set. Low powers reach further. */
function homeOf({ kind, power }: Fractal): { x: number; y: number; span: number } {
  const low = exp(-3 * Math.max(power - 2, 0));
  if (kind === "terrain") return { x: 0, y: 0, span: 1.8 };
  if (kind === "julia") return { x: 0, y: 0, span: 2.7 };
  if (kind === "ship") return { x: -0.45 * low, y: -0.5 * low, span: 2.7 };
  return { x: -0.65 * low, y: 0, span: 2.5 };
}

/** c = z − zᵖ for the fixed point z whose multiplier p zᵖ⁻¹ has length `reach`. */
function juliaConstant(power: number, angle: number, reach: number): [x: number, y: number] {
  const length = exp(log(reach / power) / (power - 1));
  const around = angle / (power - 1);
  return [
    length * (cos(around) - (reach / power) * cos(around + angle)),
    length * (sin(around) - (reach / power) * sin(around + angle)),
  ];
}

/** A fractal's raster, painted row by row so that the work can be spread over several ticks. */
export class Painting {
  readonly #kernel = new WebAssembly.Instance(kernels).exports as Kernel;
  readonly #raster: Raster;
  /** Shades the points along the top edge of a row of pixels. */
  readonly #shade: (row: number) => void;
  #painted = 0;

  constructor(fractal: Fractal, frame: Bounds) {
    const { kind, power, zoom, drift, palette } = fractal;
    const kernel = this.#kernel;
    const { width, height } = pixelSize(frame, fractal.detail);
    const pixels = width * height;
    this.#raster = { width, height, rgba: new Uint8Array(4 * pixels), heights: new Float32Array(pixels) };
    const colors = palettes.get([palette], () => palettePixels(palette, kernel.PALETTE_SIZE.value));
    new Uint8Array(kernel.memory.buffer).set(colors, kernel.palette.value);

    const home = homeOf(fractal);
    const pixel = home.span / zoom / Math.min(width, height);
    const dx = pixel * cos((TAU * fractal.turn) / 360);
    const dy = pixel * sin((TAU * fractal.turn) / 360);
    const rowAt = (row: number, gaps: number): Row => [
      gaps + 1,
      home.x + fractal.x - (width / 2) * dx - (row - height / 2) * dy,
      home.y + fractal.y - (width / 2) * dy + (row - height / 2) * dx,
      (dx * width) / gaps,
      (dy * width) / gaps,
    ];
    // A closed round that slows as the view nears, so that what shows moves at much the same pace.
    const strayX = (drift / zoom) * cos(TAU * fractal.phase);
    const strayY = (drift / zoom) * sin(TAU * fractal.phase);

    if (kind === "terrain") {
      kernel.setRidges(fractal.seed, -log(4 * pixel) / Math.LN2 + 1, 0.6 * strayX, 0.6 * strayY);
      this.#shade = (row) => kernel.shadeRidges(...rowAt(row, width));
    } else {
      const steps = Math.round(80 + 45 * Math.max(log(zoom), 0));
      const [x, y] =
        kind === "julia"
          ? juliaConstant(power, (TAU * fractal.angle) / 360 + 0.3 * strayX, fractal.reach + 0.05 * strayY)
          : [0.2 * strayX, 0.2 * strayY];
      kernel.setOrbit(kind === "julia", kind === "ship", power, steps, x, y, pixel / 8);
      const levels = this.#survey(steps, (i) => rowAt((i * height) / (SURVEY - 1), SURVEY - 1));
      this.#shade = (row) => {
        kernel.trace(...rowAt(row, width));
        kernel.shade(width + 1, levels.lowest, levels.halfway, steps, levels.reach);
      };
    }
    this.#shade(0);
  }

  /** Fits the relief to what is in view. It takes means, which move smoothly as the view does. */
  #survey(steps: number, rowAt: (i: number) => Row): { lowest: number; halfway: number; reach: number } {
    const kernel = this.#kernel;
    const counts: number[] = [];
    // With nothing inside in view, the crater has this width.
    let [squares, weights] = [1e-9, 1e-9];
    for (let i = 0; i < SURVEY; i++) {
      kernel.trace(...rowAt(i));
      const nearests = new Float32Array(kernel.memory.buffer, kernel.nearests.value, SURVEY);
      new Float32Array(kernel.memory.buffer, kernel.counts.value, SURVEY).forEach((count, j) => {
        if (count < steps) counts.push(count);
        const weight = (count * count * count * count) / (steps * steps * steps * steps);
        squares += weight * nearests[j] * nearests[j];
        weights += weight;
      });
    }
    const lowest = Math.min(...counts, steps - 1);
    const roots = counts.reduce((sum, count) => sum + Math.sqrt(count - lowest), 1) / (counts.length + 1);
    return { lowest, halfway: 2.5 * roots * roots, reach: 1.5 * Math.sqrt(squares / weights) + 1e-9 };
  }

  /** Paints until a share of the rows, from 0 to 1, is done. */
  advance(share: number): void {
    const { width, height, rgba, heights } = this.#raster;
    const kernel = this.#kernel;
    const { buffer } = kernel.memory;
    for (; this.#painted < share * height; this.#painted++) {
      this.#shade(this.#painted + 1);
      kernel.paint(width);
      rgba.set(new Uint8Array(buffer, kernel.pixels.value, 4 * width), 4 * width * this.#painted);
      heights.set(new Float32Array(buffer, kernel.heights.value, width), width * this.#painted);
    }
  }

  /** The raster, with any rows that were left now painted. */
  finish(): Raster {
    this.advance(1);
    return this.#raster;
  }
}
