import type P5 from "p5";
import type { Size } from "./shot.ts";
import { type Moment, viewOf } from "../sketch/run/moment.ts";
import type { Painter } from "../sketch/painter.ts";
import type { Point, Sketch } from "../sketch/sketch.ts";
import type { View } from "../sketch/view.ts";
import { boundsOf } from "../sources/bounds.ts";
import type { Raster } from "../sources/source.ts";
import { CanvasPainter } from "./canvas-painter.ts";
import { copyOf, cornerOf, crossfade, dim, layOver } from "./faders.ts";
import { loadFonts } from "./fonts.ts";
import { createFrame, type Tile, toSource } from "./frame.ts";
import { canvasOf, drawOnce, inViewUnits, startP5 } from "./p5-instance.ts";
import { magnified, mostDensity } from "./plain/density.ts";
import { RunnerPool } from "./plain/runner-pool.ts";
import { traceShapes } from "./svg/p5-shapes.ts";
import { shownLayers } from "./layers.ts";
import type { Eye } from "../sketch/eye.ts";
import { Finishing } from "./finish/finishing.ts";

/** How to draw a moment. */
export interface DrawOptions {
  /** Draw only this part of a larger picture. */
  readonly tile?: Tile;
  /** Leave out the ground color. */
  readonly transparent?: boolean;
  /** Where the pointer hovers, in source units. */
  readonly pointer?: Point;
  /** Looks through this eye, as an upper layer does through the lowest one's. */
  readonly eye?: Eye;
  /** Takes the bulk marks in place of the canvas. */
  readonly painter?: Painter;
  /** Shows a plain sketch as far as it has come in a frame's time, in place of waiting until it reaches the moment. */
  readonly live?: boolean;
}

/** A p5 canvas that draws moments when asked, and never by itself. */
export class Surface {
  readonly canvas: HTMLCanvasElement;
  /** The plain p5 sketches that it shows. */
  readonly plain = new RunnerPool();
  readonly #painter: CanvasPainter;
  readonly #finishing: Finishing;
  /** The canvas of the plain sketch that was last drawn, if the last piece was one. */
  #plainCanvas: HTMLCanvasElement | undefined;
  /** In a crossfade, the piece that is leaving. */
  #outgoing: OffscreenCanvas | undefined;
  /** The upper layers, while the lowest is drawn. */
  #upper: OffscreenCanvas[] = [];
  /** A second p5, once a sketch has asked for WEBGL. */
  #webgl: P5 | undefined;
  /** What each sketch's `load` gave. */
  #assets = new WeakMap<Sketch, unknown>();

  private constructor(private readonly p: P5) {
    const context = p.drawingContext as CanvasRenderingContext2D;
    this.canvas = context.canvas;
    this.#painter = new CanvasPainter(context);
    this.#finishing = new Finishing({
      canvas: this.canvas,
      resize: (size) => this.resize(size),
      draw: (moment, options) => this.#drawLayers(moment, options),
      ground: () => (this.#plainCanvas ? cornerOf(this.#plainCanvas) : this.#painter.ground),
    });
  }

  /** Starts p5 on a canvas of exactly this many pixels, in `parent` or else off the page. */
  static async create(size: Size, parent?: HTMLElement): Promise<Surface> {
    await loadFonts();
    return new Surface(await startP5(size, "p2d", parent));
  }

  /** How many lost WebGL contexts it has replaced. */
  get losses(): number {
    return this.#painter.marks.losses;
  }

  /** Whether the last drawing was live, and will be sharper once an original has been decoded. */
  get sharpening(): boolean {
    return this.#painter.originals.missing;
  }

  resize({ width, height }: Size): void {
    if (width !== this.canvas.width || height !== this.canvas.height)
      this.p.resizeCanvas(width, height, true);
  }

  /** Draws a moment, and gives the view it was drawn in. Await each call before making the next. */
  async draw(moment: Moment, options: DrawOptions = {}): Promise<View> {
    const { values } = moment;
    this.plain.begin();
    this.#painter.originals.begin();
    if (!moment.fade) this.#outgoing = undefined;
    // Another painter cannot crossfade, so it gets only the incoming piece.
    const view = await (options.painter
      ? this.#drawLayers(moment, options)
      : this.#drawFade(moment, options));
    if (Number(values.master) < 1) dim(this.canvas, Number(values.master));
    return view;
  }

  /** Draws a moment over the picture that it is leaving, which may be a crossfade too. */
  async #drawFade(moment: Moment, options: DrawOptions): Promise<View> {
    const { fade } = moment;
    if (!fade) return this.#finishing.draw(moment, options);
    await this.#drawFade(fade.from, options);
    this.#outgoing = copyOf(this.canvas, this.#outgoing);
    const view = await this.#finishing.draw(moment, options);
    crossfade(this.canvas, this.#outgoing, fade.share);
    return view;
  }

  /** Draws the upper layers first, so that the lowest need not be copied. */
  async #drawLayers(moment: Moment, options: DrawOptions): Promise<View> {
    this.plain.release();
    const [lowest, ...upper] = shownLayers(moment);
    const copies: OffscreenCanvas[] = [];
    const { width, height } = options.tile?.of ?? this.canvas;
    for (const layer of upper) {
      const { eye } = viewOf(lowest.moment, width / height);
      await this.#drawPiece(layer.moment, { ...options, transparent: true, pointer: undefined, eye });
      copies.push(copyOf(this.canvas, this.#upper[copies.length]));
    }
    this.#upper = copies;
    const view = await this.#drawPiece(lowest.moment, options);
    upper.forEach(({ blend, opacity }, i) => layOver(this.canvas, copies[i], blend, opacity));
    return view;
  }

  async #drawPiece(given: Moment, options: DrawOptions): Promise<View> {
    const { p } = this;
    const { width, height } = this.canvas;
    const tile = options.tile ?? { of: { width, height }, x: 0, y: 0 };
    const runner =
      given.sketch.plain &&
      (await this.plain.reach(
        given,
        magnified(tile.of, Number(given.values["frame.zoom"])),
        options.painter ? "traced" : options.live ? "live" : "exact",
      ));
    this.#plainCanvas = runner?.p?.canvas;
    // Only a plain sketch's setup can tell its shape.
    const moment = runner?.p ? { ...given, stage: boundsOf(runner.p) } : given;
    const view = viewOf(moment, tile.of.width / tile.of.height, options.eye);
    const frame = createFrame(view, { width, height }, tile);
    const { sketch, state, values: params, source, library, heat, time } = moment;
    const { pointer, painter: paint = this.#painter, transparent = false } = options;
    const webgl = sketch.renderer === "webgl" ? await this.#openWebgl(view, tile.of) : undefined;
    const assets = sketch.load && (await this.#load(sketch, webgl ?? p));
    const cycle = (seconds: number): number => phase(moment, seconds);
    const context = { params, source, library, heat, time, view, paint, cycle, pointer, assets };
    const drawWith = (on: P5, place: () => void): void =>
      inViewUnits(on, { moment, view, pointer, place }, () => sketch.draw(on, state, context));

    const drawFrame = async (): Promise<void> => {
      this.#painter.begin({ moment, view, frame, transparent });
      if (sketch.plain) {
        if (runner?.trace) runner.trace.paint(paint);
        else paint.background("#000000");
        if (runner?.p)
          this.#painter.canvas(runner.p.canvas, moment.stage, {
            ground: runner.trace ? "" : "#fff",
            crisp: runner.native.has(0),
          });
      } else if (webgl) {
        await drawOnce(webgl, () => {
          webgl.clear();
          drawWith(webgl, () => {});
        });
        this.#painter.canvas(canvasOf(webgl), view.visible);
      } else {
        const place = (): void => {
          const { eye } = view;
          const on = p.drawingContext as CanvasRenderingContext2D;
          p.translate(tile.of.width / 2 - tile.x, tile.of.height / 2 - tile.y);
          // p5's own `rotate` takes degrees if the sketch has asked for them.
          on.rotate(eye.turn);
          p.scale(frame.scale / view.scale);
          p.translate(-eye.x, -eye.y);
        };
        const stopTracing = options.painter && traceShapes(p, paint, (x, y) => toSource(frame, x, y));
        await drawOnce(p, () => drawWith(p, place)).finally(stopTracing);
      }
      this.#painter.flush();
    };
    const drawDecoded = async (): Promise<void> => {
      await drawFrame();
      if (this.#painter.images.waiting) await this.#painter.images.decode().then(drawFrame);
    };
    await drawDecoded();
    if (this.#painter.originals.missing) {
      // A live picture does not wait, and grows sharp a few frames later.
      const loading = this.#painter.originals.load();
      if (!options.live) await loading.then(drawDecoded);
    }
    // A lost context leaves a blank frame, which must not reach a recording.
    if (this.#painter.marks.lost) await drawDecoded();
    if (this.#painter.marks.lost) throw new Error("The graphics device keeps failing. Try a smaller size.");
    return view;
  }

  /** A WEBGL p5 in view units, which holds the whole picture even while this canvas shows only a tile of it. */
  async #openWebgl(view: View, whole: Size): Promise<P5> {
    if (!this.#webgl || (this.#webgl.drawingContext as WebGL2RenderingContext).isContextLost()) {
      this.#webgl?.remove();
      this.#webgl = await startP5(view, "webgl");
      this.#assets = new WeakMap();
    }
    const p = this.#webgl;
    const density = Math.min(magnified(whole, view.eye.zoom).width / view.width, mostDensity(view, true));
    if (p.width !== view.width || p.height !== view.height) p.resizeCanvas(view.width, view.height, true);
    if (p.pixelDensity() !== density) p.pixelDensity(density);
    return p;
  }

  async #load(sketch: Sketch, p: P5): Promise<unknown> {
    if (!this.#assets.has(sketch)) this.#assets.set(sketch, await sketch.load!(p));
    return this.#assets.get(sketch);
  }

  /** Sends a raster to the graphics device ahead of the frame that needs it. */
  preload(raster: Raster): void {
    this.#painter.marks.preload(raster);
  }

  /** Frees the canvas and its WebGL context. */
  dispose(): void {
    this.plain.dispose();
    this.#painter.dispose();
    this.#finishing.dispose();
    (this.#webgl?.drawingContext as WebGL2RenderingContext | undefined)
      ?.getExtension("WEBGL_lose_context")
      ?.loseContext();
    this.#webgl?.remove();
    this.p.remove();
  }
}

function phase({ time, loop }: Moment, seconds: number): number {
  const turns = loop
    ? loop.opens / seconds + (loop.at / loop.seconds) * Math.max(1, Math.round(loop.seconds / seconds))
    : time / seconds;
  return turns - Math.floor(turns);
}
