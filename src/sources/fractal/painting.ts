import { cos, log, sin } from "../../math/portable.ts";
import { clamp, TAU } from "../../math/scalar.ts";
import { pixelSize } from "../bounds.ts";
import { Recent } from "../recent.ts";
import type { Bounds, Raster } from "../source.ts";
import { kernel } from "./kernel.ts";
import { palettePixels } from "./palettes.ts";
import { measureView } from "./measure.ts";
import { juliaConstant, viewOf, type Fractal } from "./view.ts";

/** A view whose points average more iterations than this is painted smaller, down to half its width. */
const ITERATION_BUDGET = 40;
/** A drifting fractal is painted again and again, at this share of its detail. */
const DRIFT_DETAIL = 0.75;

const palettes = new Recent<Uint8Array>(2);

/** A fractal's raster, painted row by row so that the work can be spread over several ticks. */
export class Painting {
  readonly #colors: Uint8Array;
  /** Loads this fractal's parameters into the shared kernel. */
  readonly #configure: () => void;
  readonly #raster: Raster;
  /** Shades a row of points. `down` runs from 0 at the top to 1 at the bottom. */
  readonly #shade: (down: number, points: number) => void;
  #painted = 0;

  constructor(fractal: Fractal, frame: Bounds) {
    const { kind, power, zoom, drift, palette } = fractal;
    this.#colors = palettes.get([palette], () => palettePixels(palette, kernel.PALETTE_SIZE.value));

    const { span, rowAt } = viewOf(fractal, frame);
    let detail = fractal.detail * (drift > 0 ? DRIFT_DETAIL : 1);
    const pixel = span / detail;
    // The drift follows a circle whose radius shrinks with the zoom, so that its speed on screen stays the same.
    const driftX = (drift / zoom) * cos(TAU * fractal.phase);
    const driftY = (drift / zoom) * sin(TAU * fractal.phase);

    if (kind === "terrain") {
      // The finest octave has a ridge every few pixels.
      this.#configure = () =>
        kernel.setRidges(fractal.seed, -log(2 * pixel) / Math.LN2, 0.4 * driftX, 0.4 * driftY);
      this.#shade = (down, points) => kernel.shadeRidges(...rowAt(down, points));
    } else {
      const steps = Math.round(80 + 45 * Math.max(log(zoom), 0));
      const [x, y] =
        kind === "julia"
          ? juliaConstant(power, (TAU * fractal.angle) / 360 + 0.3 * driftX, fractal.reach + 0.05 * driftY)
          : [0.2 * driftX, 0.2 * driftY];
      this.#configure = () =>
        kernel.setOrbit(kind === "julia", kind === "ship", power, steps, x, y, pixel / 8);
      this.#configure();
      const { lowest, halfway, reach, cost } = measureView(steps, rowAt);
      detail *= clamp(Math.sqrt(ITERATION_BUDGET / cost), 0.5, 1);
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
    this.#configure();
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
