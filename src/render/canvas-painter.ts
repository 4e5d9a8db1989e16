import type { Moment } from "../sketch/run/moment.ts";
import type { Dots, Field, LatticeMarks, Lines, Mesh, Painter } from "../sketch/painter.ts";
import { type Color, toHex } from "../math/color.ts";
import type { View } from "../sketch/view.ts";
import type { Raster } from "../sources/source.ts";
import { drawBackground } from "./background.ts";
import type { Frame } from "./frame.ts";
import type { Scope } from "./gl/inputs.ts";
import { Sheet } from "./gl/sheet.ts";

/** The canvas calls through which p5 puts down or reads pixels. */
const PIXEL_CALLS = [
  "fill",
  "stroke",
  "fillRect",
  "strokeRect",
  "clearRect",
  "fillText",
  "strokeText",
  "drawImage",
  "putImageData",
  "getImageData",
] as const;

interface Job {
  readonly moment: Moment;
  readonly view: View;
  readonly frame: Frame;
  readonly transparent: boolean;
}

/** Paints bulk marks in WebGL, and lays them on p5's canvas just before p5 next touches it. */
export class CanvasPainter implements Painter {
  /** How many lost WebGL contexts it has replaced. */
  losses = 0;
  #sheet: Sheet | undefined;
  #job!: Job;
  #pending = false;
  #blend: GlobalCompositeOperation = "source-over";
  #cover = 1;

  constructor(private readonly context: CanvasRenderingContext2D) {
    const calls = context as unknown as Record<string, (...given: unknown[]) => unknown>;
    for (const name of PIXEL_CALLS) {
      const call = calls[name].bind(context);
      calls[name] = (...given) => {
        this.flush();
        return call(...given);
      };
    }
  }

  /** Starts a frame on a clear canvas. */
  begin(job: Job): void {
    this.#job = job;
    this.#pending = false;
    this.#blend = "source-over";
    this.#cover = 1;
    this.#inPixels((context) => context.clearRect(0, 0, job.frame.width, job.frame.height));
  }

  background(color: Color): void {
    const { moment, view, frame, transparent } = this.#job;
    const picture = moment.library.get(String(moment.values.background));
    this.#inPixels((context) => {
      context.fillStyle = toHex(color);
      if (!transparent) context.fillRect(0, 0, frame.width, frame.height);
      if (!picture) return;
      context.globalAlpha = Number(moment.values["background.opacity"]);
      drawBackground(context, picture, view, frame);
    });
    if (!picture) return;
    const blend = String(moment.values["background.blend"]);
    this.#blend = blend === "normal" ? "source-over" : (blend as GlobalCompositeOperation);
    this.#cover = Number(moment.values["background.cover"]);
  }

  lines(lines: Lines): void {
    this.#open().marks.lines(lines, this.#job.frame);
  }

  mesh(mesh: Mesh): void {
    this.#open().marks.mesh(mesh, this.#job.frame);
  }

  dots(dots: Dots): void {
    this.#open().marks.dots(dots, this.#job.frame);
  }

  field(field: Field): void {
    this.#open().fields.draw(field.shader, this.#scope(field));
  }

  lattice(marks: LatticeMarks): void {
    this.#open().lattices.draw(marks, this.#scope(marks));
  }

  preload(raster: Raster): void {
    this.#sheet?.textures.preload(raster);
  }

  /** Lays any marks that are waiting on p5's canvas. */
  flush(): void {
    if (!this.#pending) return;
    this.#pending = false;
    this.#inPixels((context) => {
      context.globalCompositeOperation = this.#blend;
      context.globalAlpha = this.#cover;
      context.drawImage(this.#sheet!.canvas, 0, 0);
    });
  }

  /** True if the frame's marks were lost with the WebGL context. The next frame makes a new one. */
  get lost(): boolean {
    return this.#sheet?.lost ?? false;
  }

  dispose(): void {
    this.#sheet?.dispose();
    this.#sheet = undefined;
  }

  #scope({ inputs = {}, bounds }: Pick<Field, "inputs" | "bounds">): Scope {
    const { moment, frame } = this.#job;
    return { inputs, bounds: bounds ?? moment.stage, layers: moment.source.layers, frame };
  }

  #open(): Sheet {
    if (this.#sheet && this.#pending) return this.#sheet;
    if (this.lost) this.losses++;
    if (!this.#sheet || this.#sheet.lost) this.#sheet = new Sheet();
    this.#sheet.clear(this.#job.frame);
    this.#pending = true;
    return this.#sheet;
  }

  /** Draws in the canvas's own pixels, and leaves p5's settings as they were. */
  #inPixels(draw: (context: CanvasRenderingContext2D) => void): void {
    const { context } = this;
    context.save();
    context.resetTransform();
    context.globalAlpha = 1;
    context.globalCompositeOperation = "source-over";
    draw(context);
    context.restore();
  }
}
