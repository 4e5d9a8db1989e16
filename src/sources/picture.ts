import { decode, hasPngSignature } from "fast-png";
import { writeLab } from "../math/color.ts";
import { messageOf } from "../math/message.ts";
import { clamp } from "../math/scalar.ts";
import { fromFile } from "./costly.ts";
import type { FramePixels } from "./jpeg.ts";
import { leveledCopies } from "./levels.ts";
import type { Media } from "./media.ts";
import { Recent } from "./recent.ts";
import type { Raster } from "./source.ts";

/** The longest side of a picture's working pixels. Larger pictures are scaled down as they are imported. */
export const WORKING_SIZE = 1600;

// Shared, so that a source, a background and a restarted run all read one decoded copy.
const decoded = new Recent<Raster>(8);
/** Those that stay, however many others are used. */
let pinned = new Map<Uint8Array, Raster | undefined>();

function remember(picture: Media, make: () => Raster): Raster {
  const raster = pinned.get(picture.bytes) ?? decoded.get([picture.bytes], make);
  if (pinned.has(picture.bytes)) pinned.set(picture.bytes, raster);
  return fromFile(picture.bytes, raster);
}

/** Keeps these pictures' pixels from now on, in place of any pinned before, and gives those that have none yet. */
export function pinPictures(pictures: readonly Media[]): Media[] {
  pinned = new Map(pictures.map(({ bytes }) => [bytes, pinned.get(bytes)]));
  return pictures.filter(({ bytes }) => !pinned.get(bytes));
}

/** Whether a raster is a pinned picture, at levels that are in use. */
export const isPinned = (raster: Raster): boolean =>
  [...pinned.values()].some((kept) => kept && leveledCopies(kept).includes(raster));

/** Gives OKLab lightness. Neighbors share colors, and looking one up costs far less than its three cube roots. */
function createLightMeter(): (red: number, green: number, blue: number) => number {
  const colors = new Int32Array(1 << 16).fill(-1);
  const lightnesses = new Float32Array(colors.length);
  const lab = new Float64Array(3);
  return (red, green, blue) => {
    const color = (red << 16) | (green << 8) | blue;
    const slot = Math.imul(color, 0x9e3779b1) >>> 16;
    if (colors[slot] !== color) {
      writeLab(red, green, blue, lab);
      colors[slot] = color;
      lightnesses[slot] = clamp(lab[0]);
    }
    return lightnesses[slot];
  };
}

function decodeWhole(bytes: Uint8Array): ReturnType<typeof decode> {
  try {
    return decode(bytes);
  } catch (cause) {
    throw new Error("it is damaged or cut short", { cause });
  }
}

/** Decodes a working PNG. Heights are lightness, except that 16-bit gray is a heightfield and stays linear. */
export function readWorkingPng(bytes: Uint8Array): Raster {
  if (bytes.length < 24 || !hasPngSignature(bytes)) throw new Error("it is not a PNG");
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (Math.max(header.getUint32(16), header.getUint32(20)) > WORKING_SIZE)
    throw new Error(`it is more than ${WORKING_SIZE} pixels long`);
  const { width, height, data, channels, depth, palette } = decodeWhole(bytes);
  const gray = channels < 3;
  if (palette || depth < 8 || (depth === 16 && !gray))
    throw new Error("it is neither 8-bit color nor 8- or 16-bit gray");

  const rgba = new Uint8Array(4 * width * height);
  const heights = new Float32Array(width * height);
  const shift = depth - 8;
  const next = gray ? 0 : 1;
  const lightnessOf = createLightMeter();
  for (let i = 0, from = 0; i < heights.length; i++, from += channels) {
    const red = (rgba[4 * i] = data[from] >> shift);
    const green = (rgba[4 * i + 1] = data[from + next] >> shift);
    const blue = (rgba[4 * i + 2] = data[from + 2 * next] >> shift);
    const alpha = (rgba[4 * i + 3] = channels % 2 ? 255 : data[from + channels - 1] >> shift);
    if (alpha === 0) continue;
    heights[i] = shift ? data[from] / 65535 : lightnessOf(red, green, blue);
  }
  return { width, height, rgba, heights };
}

const lightnessOfFrames = /* @__PURE__ */ createLightMeter();

/** A frame of a clip or a camera. Most pieces never read its heights, so they are measured only when one does. */
export function movingRaster({ width, height, rgba }: FramePixels): Raster {
  let heights: Float32Array | undefined;
  const measure = (): Float32Array => {
    const all = new Float32Array(width * height);
    for (let i = 0, at = 0; i < all.length; i++, at += 4)
      if (rgba[at + 3] > 0) all[i] = lightnessOfFrames(rgba[at], rgba[at + 1], rgba[at + 2]);
    return all;
  };
  return {
    width,
    height,
    rgba,
    moving: true,
    get heights() {
      return (heights ??= measure());
    },
  };
}

/** A picture's pixels, decoded the first time they are asked for. */
export function rasterOf(picture: Media): Raster {
  return remember(picture, () => {
    try {
      return readWorkingPng(picture.bytes);
    } catch (cause) {
      const reason = messageOf(cause);
      throw new Error(`The stored picture "${picture.name}" is unusable: ${reason}. Add it again.`, {
        cause,
      });
    }
  });
}

/** Takes pixels that another thread decoded, so that `rasterOf` has nothing left to do. */
export function keepRaster(picture: Media, raster: Raster): void {
  remember(picture, () => raster);
}
