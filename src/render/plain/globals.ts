import type P5 from "p5";
import { type Lab, toRgb } from "../../math/color.ts";
import type { Random } from "../../math/random.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import * as library from "../../som/index.ts";
import { covering } from "../../sources/bounds.ts";
import type { Bounds, Source } from "../../sources/source.ts";
import type { Instance, Realm } from "./realm.ts";

/** What the global `somscape` reads from the piece. */
export interface Surroundings {
  readonly p: Instance | undefined;
  readonly values: Values;
  readonly source: Source;
  readonly heat: number;
  readonly random: Random;
}

/** Draws to make before a sample outside the canvas is taken after all. */
const TRIES = 30;

/** The part of the source that covers a canvas. */
function windowOn({ bounds }: Source, canvas: Pick<Bounds, "width" | "height">): Bounds {
  const shrink = bounds.width / covering(bounds, canvas).width;
  const [width, height] = [canvas.width * shrink, canvas.height * shrink];
  return { left: (1 - width) / 2, top: (1 - height) / 2, width, height };
}

function paint(image: P5.Image, source: Source): void {
  const seen = windowOn(source, image);
  const context = (image as P5.Image & { canvas: HTMLCanvasElement }).canvas.getContext("2d")!;
  context.save();
  context.scale(image.width / seen.width, image.height / seen.height);
  context.translate(-seen.left, -seen.top);
  Object.assign(context, { globalCompositeOperation: "lighter", imageSmoothingQuality: "high" });
  for (const { raster, bounds, weight } of source.layers) {
    const canvas = new OffscreenCanvas(raster.width, raster.height);
    canvas
      .getContext("2d")!
      .putImageData(new ImageData(new Uint8ClampedArray(raster.rgba), raster.width), 0, 0);
    context.globalAlpha = weight;
    context.drawImage(canvas, bounds.left, bounds.top, bounds.width, bounds.height);
  }
  context.restore();
}

/** The global `somscape` of a plain sketch: the library, the sketch's controls, and the source in its own units. */
export function createGlobal(realm: Realm, piece: Surroundings): object {
  const lab: Lab = [0, 0, 0];
  let painted: { source: Source; image: P5.Image } | undefined;
  const canvas = (): Instance => {
    if (!piece.p?.width) throw new Error("The source can be read only in setup or later");
    return piece.p;
  };
  const toSource = (x: number, y: number): [number, number] => {
    const p = canvas();
    const { left, top, width, height } = windowOn(piece.source, p);
    return [left + (x / p.width) * width, top + (y / p.height) * height];
  };

  return {
    ...library,
    piece() {},
    control(key: string): Value {
      if (!Object.hasOwn(piece.values, key))
        throw new Error(`There is no control "${key}". Make it with somscape.control("${key}", value)`);
      return piece.values[key];
    },
    get heat(): number {
      return piece.heat;
    },
    heightAt: (x: number, y: number): number => piece.source.heightAt(...toSource(x, y)),
    colorAt(x: number, y: number): number[] {
      piece.source.colorAt(...toSource(x, y), lab);
      return realm.Array.from(toRgb(lab));
    },
    sample(): number[] {
      const [p, { source, random }] = [canvas(), piece];
      const seen = windowOn(source, p);
      for (let tries = 1; ; tries++) {
        const [x, y, ...color] = source.samples(random, 1, { position: 1, color: 1 });
        const [u, v] = [(x - seen.left) / seen.width, (y - seen.top) / seen.height];
        if (tries === TRIES || (u >= 0 && u < 1 && v >= 0 && v < 1))
          return realm.Array.of(u * p.width, v * p.height, ...toRgb(color as Lab));
      }
    },
    picture(width = canvas().width, height = canvas().height): P5.Image {
      const { source } = piece;
      if (painted?.source !== source || painted.image.width !== width || painted.image.height !== height) {
        painted = { source, image: canvas().createImage(width, height) };
        paint(painted.image, source);
      }
      return painted.image;
    },
  };
}
