import type { Moment } from "../sketch/run/moment.ts";
import type { Dots, Field, LatticeMarks, Lines, Mesh, Painter, Picture } from "../sketch/painter.ts";
import { type Color, toHex } from "../math/color.ts";
import { smoothstep } from "../math/scalar.ts";
import type { View } from "../sketch/view.ts";
import type { Bounds } from "../sources/source.ts";
import { drawBackground } from "./background.ts";
import { type Frame, turnContext } from "./frame.ts";
import { visiblePaths } from "./cull.ts";
import { drawLattice } from "./gl/lattices.ts";
import { MarkLayer } from "./mark-layer.ts";
import { dotBatch, lineBatch, meshBatch } from "./geometry.ts";
import { DecodedImages } from "./decoded-images.ts";
import type { ShownPicture } from "./gl/pictures.ts";
import type { Size } from "./shot.ts";
import { Originals } from "./originals.ts";
import type { Scope } from "./gl/uniforms.ts";
import { isLaidOver } from "../sketch/params/settings.ts";
import { operationOf } from "./faders.ts";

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

interface FrameSetup {
  readonly moment: Moment;
  readonly view: View;
  readonly frame: Frame;
  readonly transparent: boolean;
}

/** Paints bulk marks on a layer of their own, and copies them onto p5's canvas just before p5 next touches it. */
export class CanvasPainter implements Painter {
  /** The ground color that the last piece asked for. */
  ground: Color = "#000000";
  readonly images = new DecodedImages();
  readonly originals = new Originals();
  readonly marks = new MarkLayer();
  #setup!: FrameSetup;
  /** Holds the pixels that the CPU has drawn, on their way to a canvas that already has some. */
  #staging: OffscreenCanvas | undefined;
  /** The ground color, for as long as p5's canvas holds nothing else. */
  #plainGround: Color | undefined;
  #blend: GlobalCompositeOperation = "source-over";
  #cover = 1;

  constructor(private readonly context: CanvasRenderingContext2D) {
    const calls = context as unknown as Record<string, (...given: unknown[]) => unknown>;
    for (const name of PIXEL_CALLS) {
      const call = calls[name].bind(context);
      calls[name] = (...given) => {
        this.flush();
        this.#plainGround = undefined;
        return call(...given);
      };
    }
  }

  /** Starts a frame on a clear canvas. */
  begin(setup: FrameSetup): void {
    this.#setup = setup;
    this.ground = "#000000";
    this.marks.begin(setup.frame);
    this.#blend = "source-over";
    this.#cover = 1;
    this.#inPixels((context) => context.clearRect(0, 0, setup.frame.width, setup.frame.height));
  }

  background(color: Color): void {
    const { moment, view, frame, transparent } = this.#setup;
    const picture = moment.library.get(String(moment.values.background));
    this.ground = color;
    this.#inPixels((context) => {
      context.fillStyle = toHex(color);
      if (!transparent) context.fillRect(0, 0, frame.width, frame.height);
      if (!picture) return;
      context.globalAlpha = Number(moment.values["background.opacity"]);
      drawBackground(context, picture, moment, view, frame, this.originals);
    });
    if (!isLaidOver(moment.values)) {
      if (!picture && !transparent) this.#plainGround = color;
      return;
    }
    this.#blend = operationOf(String(moment.values["background.blend"]));
    this.#cover = Number(moment.values["background.cover"]);
  }

  /** Lays a canvas over a rectangle in source units. `ground` shows through it, unless a background picture does. */
  canvas(
    canvas: HTMLCanvasElement,
    { left, top, width, height }: Bounds,
    { ground = "", crisp = false } = {},
  ): void {
    const { moment, view, frame, transparent } = this.#setup;
    // Snapping to whole pixels would make a picture shake while the eye moves.
    const snap = view.eye.zoom === 1 && frame.turn === 0 ? Math.round : Number;
    const [x, y] = [snap(left * frame.scale + frame.left), snap(top * frame.scale + frame.top)];
    const [right, bottom] = [
      (left + width) * frame.scale + frame.left,
      (top + height) * frame.scale + frame.top,
    ];
    const box = [x, y, snap(right) - x, snap(bottom) - y] as const;
    this.#inPixels((context) => {
      turnContext(context, frame);
      context.fillStyle = ground;
      if (ground && !transparent && !moment.library.has(String(moment.values.background)))
        context.fillRect(...box);
      context.globalCompositeOperation = this.#blend;
      context.globalAlpha = this.#cover;
      context.imageSmoothingEnabled = !crisp || box[2] < 2 * canvas.width;
      // The usual filter skips pixels once it shrinks by more than half.
      context.imageSmoothingQuality = canvas.width > 2 * box[2] ? "high" : "low";
      context.drawImage(canvas, ...box);
    });
  }

  lines(lines: Lines): void {
    const { view, frame } = this.#setup;
    if (this.#drawCloseUp(lines)) return;
    const isPart = 2 * frame.seen.width * frame.seen.height < view.visible.width * view.visible.height;
    const shown = isPart ? { ...lines, paths: visiblePaths(lines, frame) } : lines;
    this.marks.batch(lineBatch(shown, frame));
  }

  mesh(mesh: Mesh): void {
    if (!this.#drawCloseUp(mesh)) this.marks.batch(meshBatch(mesh, this.#setup.frame));
  }

  dots(dots: Dots): void {
    this.marks.batch(dotBatch(dots, this.#setup.frame));
  }

  field(field: Field): void {
    const share = field.detail === undefined ? 1 : this.#shareOf(field.detail);
    if (share > 0) this.marks.field({ shader: field.shader, scope: this.#scope(field), share });
  }

  lattice(marks: LatticeMarks): void {
    this.marks.draw((layer) => drawLattice(layer, marks, this.#scope(marks)));
  }

  pictures(pictures: readonly Picture[]): void {
    // Thousands of pictures may be parts of one file, which is looked up once.
    const sizes = new Map<Picture["image"], Size | undefined>();
    const shown = pictures.map((picture) => {
      const { image, original } = picture;
      if (!original) return picture;
      if (!sizes.has(image))
        sizes.set(image, image instanceof Uint8Array ? this.images.sizeOf(image) : image);
      return this.#sharpen(picture, sizes.get(image));
    });
    this.marks.draw((layer) => layer.pictures.draw(shown, this.images, this.#setup.frame));
  }

  /** Copies any marks that are waiting onto p5's canvas. */
  flush(): void {
    const ground = this.#plainGround;
    const marks = this.marks.take(ground);
    if (!marks) return;
    if (marks instanceof ImageData && ground) return this.context.putImageData(marks, 0, 0);
    this.#inPixels((context) => {
      context.globalCompositeOperation = this.#blend;
      context.globalAlpha = this.#cover;
      context.drawImage(marks instanceof ImageData ? this.#stage(marks) : marks, 0, 0);
    });
  }

  dispose(): void {
    this.marks.dispose();
  }

  /** A picture with its original in its place, if it is in the frame and would be blurred. */
  #sharpen(picture: Picture, pixels: Size | undefined): ShownPicture {
    const { original, crop, x, y, width, height } = picture;
    const { seen, scale } = this.#setup.frame;
    if (!original || !pixels) return picture;
    const across = Math.abs(seen.left + seen.width / 2 - x);
    const down = Math.abs(seen.top + seen.height / 2 - y);
    if (2 * across > seen.width + width + height || 2 * down > seen.height + width + height) return picture;
    // The whole original's size, at as many pixels to a source unit as the image has.
    const perUnit = Math.min((crop.width * pixels.width) / width, (crop.height * pixels.height) / height);
    const whole = {
      width: (perUnit * width) / original.crop.width,
      height: (perUnit * height) / original.crop.height,
    };
    const sharper = this.originals.get(original.image, whole, scale / perUnit);
    return sharper ? { ...picture, image: sharper, crop: original.crop } : picture;
  }

  /** How strongly a texture with details of this size shows, from 0 to 1. */
  #shareOf(detail: number): number {
    const { moment, frame } = this.#setup;
    return Number(moment.values["frame.texture"] ?? 1) * smoothstep(1, 2, detail * frame.scale);
  }

  /** Draws marks by their close-up, if they have one and are large enough for it. */
  #drawCloseUp(marks: Lines | Mesh): boolean {
    const { closeUp } = marks;
    const share = closeUp ? this.#shareOf(closeUp.detail) : 0;
    if (share > 0)
      this.marks.draw((layer) => layer.closeUps.draw(marks, closeUp!, share, this.#scope(closeUp!)));
    return share > 0;
  }

  #scope({ inputs = {}, bounds }: Pick<Field, "inputs" | "bounds">): Scope {
    const { moment, view, frame } = this.#setup;
    // A field over the whole frame stays so wherever the eye goes.
    const area = bounds === view.visible ? view.seen : (bounds ?? view.stage);
    return {
      inputs,
      bounds: bounds ?? view.stage,
      area,
      layers: moment.source.layers,
      frame,
      sharper: ({ original, raster, bounds }) =>
        this.originals.get(original, raster, (bounds.width * frame.scale) / raster.width),
    };
  }

  #stage(image: ImageData): OffscreenCanvas {
    if (this.#staging?.width !== image.width || this.#staging.height !== image.height)
      this.#staging = new OffscreenCanvas(image.width, image.height);
    this.#staging.getContext("2d")!.putImageData(image, 0, 0);
    return this.#staging;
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
