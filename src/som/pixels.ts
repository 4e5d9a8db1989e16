import { writeLab } from "../math/color.ts";

/** A rectangle as its left, top, width and height. */
export type Box = readonly [left: number, top: number, width: number, height: number];

/** sRGB levels and alpha, four bytes a pixel, or a browser's image, which need not leave the GPU. */
export type PixelInput =
  { readonly width: number; readonly height: number; readonly rgba: Uint8Array } | ImageBitmap;

/** A grid of points over a picture. Each is a row of x, y and the OKLab color there, or of the color alone. */
export interface Pixels {
  readonly picture: PixelInput;
  /** Points across and down; the picture's own unless given. */
  readonly width?: number;
  readonly height?: number;
  /** The part of the picture that the grid covers, where the whole is 1 by 1. */
  readonly crop?: Box;
  /** What x and y run over, for a map of five dimensions; the unit square unless given. */
  readonly place?: Box;
}

/** In pixels. A point on the border between two takes the later, however its place was rounded. */
export const NUDGE = 1 / 128;
const WHOLE: Box = [0, 0, 1, 1];

/** Checks some pixels against a map's dimensions, and fills in the defaults. */
export function checkPixels(pixels: Pixels, dimensions: number): Required<Pixels> {
  const { picture, width = picture.width, height = picture.height, crop = WHOLE, place = WHOLE } = pixels;
  if (dimensions !== 3 && dimensions !== 5) {
    throw new RangeError(
      `Pixels need a map of 3 dimensions (color) or 5 (place and color), not ${dimensions}.`,
    );
  }
  if ("rgba" in picture && picture.rgba.length !== 4 * picture.width * picture.height)
    throw new RangeError(`The picture's rgba must hold four bytes for each of its pixels.`);
  return { picture, width, height, crop, place };
}

function levelsOf(picture: PixelInput): ArrayLike<number> {
  if ("rgba" in picture) return picture.rgba;
  const context = new OffscreenCanvas(picture.width, picture.height).getContext("2d")!;
  context.drawImage(picture, 0, 0);
  return context.getImageData(0, 0, picture.width, picture.height).data;
}

/** The rows that some pixels stand for. */
export function pixelRows(
  { picture, width, height, crop, place }: Required<Pixels>,
  dimensions: number,
): Float32Array {
  const rows = new Float32Array(width * height * dimensions);
  const rgba = levelsOf(picture);
  for (let y = 0, at = 0; y < height; y++) {
    const v = (y + 0.5) / height;
    const line = Math.min(Math.floor((crop[1] + v * crop[3]) * picture.height + NUDGE), picture.height - 1);
    for (let x = 0; x < width; x++, at += 3) {
      const u = (x + 0.5) / width;
      const column = Math.min(Math.floor((crop[0] + u * crop[2]) * picture.width + NUDGE), picture.width - 1);
      const pixel = 4 * (line * picture.width + column);
      if (dimensions === 5) {
        rows[at++] = place[0] + u * place[2];
        rows[at++] = place[1] + v * place[3];
      }
      writeLab(rgba[pixel], rgba[pixel + 1], rgba[pixel + 2], rows, at);
    }
  }
  return rows;
}
