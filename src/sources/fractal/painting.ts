import { cos, log, sin } from "../../math/portable.ts";
import { clamp, TAU } from "../../math/scalar.ts";
import { pixelSize } from "../bounds.ts";
import { Recent } from "../recent.ts";
import type { Bounds, Raster } from "../source.ts";
import { kernel } from "./kernel.ts";
import { palettePixels } from "./palettes.ts";
import { survey } from "./survey.ts";
import { juliaConstant, viewOf, type Fractal } from "./view.ts";

/** Views whose points take more steps than this get fewer pixels, down to half as many a side. */
const AFFORDABLE_STEPS = 40;
/** A drifting fractal is painted again and again, at this share of its detail. */
const DRIFTING = 0.75;

const palettes = new Recent<Uint8Array>(2);

/** A fractal's raster, painted row by row so that the work can be spread over several ticks. */
export class Painting {
  readonly #colors: Uint8Array;
  /** Gives the shared kernel this fractal's rule. */
  readonly #setRule: () => void;
  readonly #raster: Raster;
  /** Shades a row of points, a share `down` of the way from the top. */
  readonly #shade: (down: number, points: number) => void;
  #painted = 0;

  constructor(fractal: Fractal, frame: Bounds) {
    const { kind, power, zoom, drift, palette } = fractal;
    this.#colors = palettes.get([palette], () => palettePixels(palette, kernel.PALETTE_SIZE.value));

    const { span, rowAt } = viewOf(fractal, frame);
    let detail = fractal.detail * (drift > 0 ? DRIFTING : 1);
    const pixel = span / detail;
    // A closed round that shrinks as the view nears, so that what shows moves at much the same pace.
    const strayX = (drift / zoom) * cos(TAU * fractal.phase);
    const strayY = (drift / zoom) * sin(TAU * fractal.phase);

    if (kind === "terrain") {
      // The finest octave has a ridge every few pixels.
      this.#setRule = () =>
        kernel.setRidges(fractal.seed, -log(2 * pixel) / Math.LN2, 0.4 * strayX, 0.4 * strayY);
      this.#shade = (down, points) => kernel.shadeRidges(...rowAt(down, points));
    } else {
      const steps = Math.round(80 + 45 * Math.max(log(zoom), 0));
      const [x, y] =
        kind === "julia"
          ? juliaConstant(power, (TAU * fractal.angle) / 360 + 0.3 * strayX, fractal.reach + 0.05 * strayY)
          : [0.2 * strayX, 0.2 * strayY];
      this.#setRule = () => kernel.setOrbit(kind === "julia", kind === "ship", power, steps, x, y, pixel / 8);
      this.#setRule();
      const { lowest, halfway, reach, cost } = survey(steps, rowAt);
      detail *= clamp(Math.sqrt(AFFORDABLE_STEPS / cost), 0.5, 1);
      this.#shade = (down, points) => {
        kernel.trace(...rowAt(down, points));
        kernel.shade(points, lowest, halfway, steps, reach);
      };
    }
    const { width, height } = pixelSize(frame, detail);
    const pixels = width * height;
    this.#raster = { width, height, rgba: new Uint8Array(4 * pixels), heights: new Float32Array(pixels) };
  }

  /** Paints until a share of the rows, from 0 to 1, is done. */
  advance(share: number): void {
    const { width, height, rgba, heights } = this.#raster;
    if (this.#painted >= share * height) return;
    const { buffer } = kernel.memory;
    new Uint8Array(buffer).set(this.#colors, kernel.palette.value);
    this.#setRule();
    this.#shade(this.#painted / height, width + 1);
    for (; this.#painted < share * height; this.#painted++) {
      this.#shade((this.#painted + 1) / height, width + 1);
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
