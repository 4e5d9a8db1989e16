import { type Color, toLab } from "../../math/color.ts";
import { lerp } from "../../math/scalar.ts";
import { layersIn, type Moment } from "../../sketch/run/moment.ts";
import type { View } from "../../sketch/view.ts";
import type { Tile } from "../frame.ts";
import type { Size } from "../shot.ts";
import { Finisher, stepsOf } from "./finisher.ts";
import { colorsOf } from "./palette.ts";
import type { Step } from "./shader.ts";

/** A tile's glow comes from a drawing of the whole picture that has at most this many pixels. */
const OVERVIEW_PIXELS = 1280 * 720;
/** A ground lighter than this, in OKLab, counts as paper. */
const PAPER = 0.62;

interface FinishOptions {
  readonly tile?: Tile;
  readonly transparent?: boolean;
  readonly live?: boolean;
}

/** The part of a `Surface` that a finish draws with. */
interface LayerSurface {
  readonly canvas: HTMLCanvasElement;
  resize(size: Size): void;
  /** Draws a moment's layers with no finish. */
  draw(moment: Moment, options: FinishOptions): Promise<View>;
  /** The color behind what was last drawn. */
  ground(): Color;
}

function isOnPaper(ground: Color, { values, library }: Moment): boolean {
  const picture = library.get(String(values.background));
  const colors = picture ? colorsOf(picture) : [];
  const mean = colors.reduce((sum, [lightness]) => sum + lightness / colors.length, 0);
  return lerp(toLab(ground)[0], mean, picture ? Number(values["background.opacity"]) : 0) > PAPER;
}

/** Draws moments with their finish. A finish that is not in use costs nothing, not even a WebGL context. */
export class Finishing {
  #finisher?: Finisher;

  constructor(private readonly surface: LayerSurface) {}

  async draw(moment: Moment, options: FinishOptions): Promise<View> {
    const steps = stepsOf(moment);
    if (steps.length === 0) return this.surface.draw(moment, options);
    for (let tries = 0; tries < 2; tries++) {
      if (!this.#finisher || this.#finisher.lost) this.#finisher = new Finisher();
      try {
        const view = await this.#finish(this.#finisher, moment, steps, options);
        if (!this.#finisher.lost) return view;
      } catch (error) {
        // Any call may fail once the context is lost.
        if (!this.#finisher.lost) throw error;
      }
    }
    throw new Error("The graphics device keeps failing. Try a smaller size.");
  }

  async #finish(finisher: Finisher, moment: Moment, steps: Step[], options: FinishOptions): Promise<View> {
    const { surface } = this;
    const { canvas } = surface;
    const { width, height } = canvas;
    const { transparent = false, live, tile: { of = { width, height }, x = 0, y = 0 } = {} } = options;
    const tile = x === 0 && y === 0 && of.width === width && of.height === height ? undefined : options.tile;
    if (steps.includes("TRAILS")) {
      // A plain sketch cannot go back, so the screen takes its present picture for an echo.
      const staysAhead = live && layersIn(moment).some(({ sketch }) => sketch.plain);
      const place = [width, height, of.width, of.height, x, y, transparent].join();
      await finisher.drawTrail(moment, place, async (echo) => {
        await surface.draw(staysAhead ? moment : echo, { tile, transparent, live });
        return { canvas, onPaper: isOnPaper(surface.ground(), echo) };
      });
    }
    if (steps.includes("BLOOM") && tile && !finisher.hasGlowOf(moment)) {
      const scale = Math.min(1, Math.sqrt(OVERVIEW_PIXELS / (of.width * of.height)));
      surface.resize({ width: Math.ceil(of.width * scale), height: Math.ceil(of.height * scale) });
      await surface.draw(moment, { transparent, live });
      finisher.gatherGlow(moment, canvas, of);
      surface.resize({ width, height });
    }
    const view = await surface.draw(moment, options);
    finisher.apply(moment, steps, canvas, tile);
    return view;
  }

  dispose(): void {
    this.#finisher?.dispose();
  }
}
