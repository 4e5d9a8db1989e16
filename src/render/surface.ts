import P5 from "p5";
import type { Size } from "./shot.ts";
import { type Moment, viewOf } from "../sketch/run/moment.ts";
import type { Painter } from "../sketch/painter.ts";
import type { Point } from "../sketch/sketch.ts";
import type { View } from "../sketch/view.ts";
import type { Raster } from "../sources/source.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import { copyOf, crossfade, dim } from "./faders.ts";
import { loadFonts } from "./fonts.ts";
import { createFrame, type Tile } from "./frame.ts";

/** How to draw a moment. */
export interface DrawOptions {
  /** Draw only this part of a larger picture. */
  readonly tile?: Tile;
  /** Leave out the ground color. */
  readonly transparent?: boolean;
  /** Where the pointer hovers, in source units. */
  readonly pointer?: Point;
  /** Takes the bulk marks in place of the canvas. */
  readonly painter?: Painter;
}

/** A p5 canvas that draws moments when asked, and never by itself. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  readonly #painter: CanvasPainter;
  /** In a crossfade, the piece that is leaving. */
  #outgoing: OffscreenCanvas | undefined;

  private constructor(private readonly p: P5) {
    const context = p.drawingContext as CanvasRenderingContext2D;
    this.canvas = context.canvas;
    this.#painter = new CanvasPainter(context);
  }

  /** Starts p5 on a canvas of exactly this many pixels, in `parent` or else off the page. */
  static async create(size: Size, parent: HTMLElement = document.createElement("div")): Promise<Surface> {
    await loadFonts();
    const p = await new Promise<P5>((ready) => {
      new P5((p: P5) => {
        p.setup = () => {
          p.createCanvas(size.width, size.height);
          // A new canvas takes the screen's density, whatever was set before it.
          p.pixelDensity(1);
          p.noLoop();
        };
        // p5 draws once by itself, and ignores redraw() until that has ended.
        p.draw = () => void setTimeout(() => ready(p));
      }, parent);
    });
    return new Surface(p);
  }

  /** How many lost WebGL contexts it has replaced. */
  get losses(): number {
    return this.#painter.losses;
  }

  resize({ width, height }: Size): void {
    if (width !== this.canvas.width || height !== this.canvas.height)
      this.p.resizeCanvas(width, height, true);
  }

  /** Draws a moment, and gives the view it was drawn in. Await each call before making the next. */
  async draw(moment: Moment, options: DrawOptions = {}): Promise<View> {
    const { values } = moment;
    // Another painter cannot crossfade, so it gets only the incoming piece.
    const fade = options.painter ? undefined : moment.fade;
    if (!fade) this.#outgoing = undefined;
    else {
      await this.#drawPiece(fade.from, options);
      this.#outgoing = copyOf(this.canvas, this.#outgoing);
    }
    const view = await this.#drawPiece(moment, options);
    if (fade) crossfade(this.canvas, this.#outgoing!, fade.share);
    if (Number(values.master) < 1) dim(this.canvas, Number(values.master));
    return view;
  }

  async #drawPiece(moment: Moment, options: DrawOptions): Promise<View> {
    const { p } = this;
    const { width, height } = this.canvas;
    const tile = options.tile ?? { of: { width, height }, x: 0, y: 0 };
    const view = viewOf(moment, tile.of.width / tile.of.height);
    const frame = createFrame(view, { width, height }, tile);
    const { sketch, state, values: params, source, library, heat, time } = moment;
    const paint = options.painter ?? this.#painter;
    const cycle = (seconds: number): number => phase(moment, seconds);

    p.draw = () => {
      this.#painter.begin({ moment, view, frame, transparent: options.transparent ?? false });
      p.push();
      try {
        p.translate(-tile.x, -tile.y);
        p.scale(tile.of.width / view.width);
        sketch.draw(p, state, {
          params,
          source,
          library,
          heat,
          time,
          view,
          paint,
          cycle,
          pointer: options.pointer,
        });
        this.#painter.flush();
      } finally {
        p.pop();
      }
    };
    await p.redraw();
    // A lost context leaves a blank frame, which must not reach a recording.
    if (this.#painter.lost) await p.redraw();
    if (this.#painter.lost) throw new Error("The graphics device keeps failing. Try a smaller size.");
    return view;
  }

  /** Sends a raster to the graphics device ahead of the frame that needs it. */
  preload(raster: Raster): void {
    this.#painter.preload(raster);
  }

  /** Frees the canvas and its WebGL context. */
  dispose(): void {
    this.#painter.dispose();
    this.p.remove();
  }
}

function phase({ time, loop }: Moment, seconds: number): number {
  const turns = loop
    ? loop.opens / seconds + (loop.at / loop.seconds) * Math.max(1, Math.round(loop.seconds / seconds))
    : time / seconds;
  return turns - Math.floor(turns);
}
