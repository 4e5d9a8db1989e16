import type { Random } from "../math/random.ts";
import { costly } from "./costly.ts";
import type { Grade } from "./grade.ts";

/** A rectangle in source units, in which a source is centered in the unit square and its long side is 1. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** A source's pixels, row after row. A raster never changes, so it can be cached by identity. */
export interface Raster {
  readonly width: number;
  readonly height: number;
  /** sRGB levels and straight alpha, four bytes a pixel. */
  readonly rgba: Uint8Array;
  /** One height from 0 to 1 a pixel. */
  readonly heights: Float32Array;
  /** Set in a frame of a clip or a camera, which the next one will soon replace. It is opaque. */
  readonly moving?: true;
  /** In such a frame at other levels: the frame as it came, and how to adjust it. Reading `rgba` adjusts all of it. */
  readonly graded?: { readonly plain: Raster; readonly grade: Grade };
  /** In a camera's or a video's frame: how much each pixel has moved lately, from 0 to 255. */
  readonly motion?: Uint8Array;
  /** In such a frame: the same picture at its full size. It is in no log, so only drawing may read it. */
  readonly sharp?: ImageBitmap;
  /** In a camera's frame: the JPEG that it was decoded from. */
  readonly jpeg?: Uint8Array;
}

/** The sharpest picture of a raster that there is. A camera closes a sharp one soon after the next. */
export const sharpest = (raster: Raster): Raster | ImageBitmap =>
  raster.sharp?.width ? raster.sharp : raster;

/** A raster's pixels as one number each, with red in the lowest byte and alpha in the highest. */
export const wordsOf = ({ rgba }: Pick<Raster, "rgba">): Int32Array =>
  new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);

const opaque = new WeakMap<Uint8Array, boolean>();

function scanAlpha(raster: Raster): { opaque: boolean } {
  const pixels = wordsOf(raster);
  let common = -1;
  for (let i = 0; i < pixels.length; i++) common &= pixels[i];
  return { opaque: common >> 24 === -1 };
}

/** Whether no pixel is the least bit clear. */
export function isOpaque(raster: Raster): boolean {
  if (!opaque.has(raster.rgba))
    opaque.set(raster.rgba, costly("opacity", [raster], () => scanAlpha(raster)).opaque);
  return opaque.get(raster.rgba)!;
}

/** A raster whose heights are worked out only if they are read, which few pieces do. */
export function rasterWith(pixels: Omit<Raster, "heights">, heightsOf: () => Float32Array): Raster {
  let heights: Float32Array | undefined;
  return {
    ...pixels,
    get heights() {
      return (heights ??= heightsOf());
    },
  };
}

/** An image file that holds a raster's picture in more detail. Only drawing may read it. */
export interface Original {
  readonly file: Uint8Array;
  /** The part that the raster shows, in shares of the file's width and height. */
  readonly part: Bounds;
  /** Does what was done to the raster to a band of the part, which starts at the `top` of so many `rows`. */
  adjust?(this: void, pixels: Raster, top: number, rows: number): Raster;
}

/** A raster laid over the source's bounds, for drawing. */
export interface SourceLayer {
  readonly raster: Raster;
  readonly original?: Original;
  /** Where the whole raster lies. A cropped one reaches past the source's bounds. */
  readonly bounds: Bounds;
  /** The layer's share of the mix; shares sum to 1. */
  readonly weight: number;
}

/** What a row of samples holds, in this order. Each is scaled by its number and left out if it has none. */
export interface Features {
  /** Two columns: x and y in source units. */
  readonly position?: number;
  /** One column: the height, from 0 to 1. */
  readonly height?: number;
  /** Three columns: the color in OKLab. */
  readonly color?: number;
}

/** What a piece learns from: a picture, a fractal or text, each with a color and a height at every point. */
export interface Source {
  readonly bounds: Bounds;
  /** One layer, or more in a crossfade. A drifting fractal is a crossfade between two of its moments. */
  readonly layers: readonly SourceLayer[];
  /** On a clip or a camera that the piece keeps up with, the seconds that it may trail by. Otherwise 0. */
  readonly lag: number;
  /** Writes the OKLab color at a point to `out`, from index `at`. Points outside take the nearest edge. */
  colorAt(x: number, y: number, out: { [index: number]: number }, at?: number): void;
  /** The height at a point, from 0 to 1. A picture's height is its lightness. */
  heightAt(x: number, y: number): number;
  /** How opaque the source is at a point, from 0 to 1. Clear pixels are not data. */
  alphaAt(x: number, y: number): number;
  /** How strongly samples are drawn to a point, from 0 to 1, as the sampling controls have it. */
  densityAt(x: number, y: number): number;
  /** Draws `count` points by density, and returns their features as one row each. */
  samples(random: Random, count: number, features: Features): Float32Array;
}
