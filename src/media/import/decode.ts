import { imageSize } from "image-size";
import { clamp } from "../../math/scalar.ts";
import { pixelSize } from "../../sources/bounds.ts";
import { WORKING_SIZE } from "../../sources/picture.ts";
import { fromDisplayP3 } from "./display-p3.ts";
import { isHeightfield, workingHeightfield } from "./heightfield.ts";
import { checkPixels } from "./limits.ts";
import { isPlainSrgb } from "./png-color.ts";

const BROWSER_TYPES = ["jpg", "png", "webp", "avif", "gif", "bmp", "ico"];
const HEIF_TYPES = ["heic", "heix", "hevc", "hevx", "mif1", "msf1"];
const READABLE =
  "Pictures can be JPEG, PNG, WebP, AVIF, HEIC, GIF, BMP or SVG, and fonts TTF, OTF, TTC, WOFF or WOFF2";

/** The longest side of a canvas that every browser takes. */
const MAX_CANVAS = 32_767;

type Picture = ImageBitmap | OffscreenCanvas;

function scale(
  picture: Picture,
  width: number,
  height: number,
  quality: ImageSmoothingQuality,
): OffscreenCanvasRenderingContext2D {
  // This keeps the canvas off the GPU, which limits a picture's size and is busy drawing the piece.
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = quality;
  context.drawImage(picture, 0, 0, width, height);
  return context;
}

/** Scales a picture down to the working size, in sRGB, and stores it as a PNG. */
export async function workingPngOf(bitmap: ImageBitmap, inDisplayP3 = false): Promise<Uint8Array> {
  const { width, height } = pixelSize(bitmap, Math.min(WORKING_SIZE, Math.max(bitmap.width, bitmap.height)));
  // Firefox reads only four pixels for each that it draws, so a long way down is taken by halves.
  let picture: Picture = bitmap;
  while (picture.width > 2 * width || picture.height > 2 * height) {
    const half = (side: number, least: number): number => clamp(Math.ceil(side / 2), least, MAX_CANVAS);
    picture = scale(picture, half(picture.width, width), half(picture.height, height), "low").canvas;
  }
  const context = scale(picture, width, height, "high");
  bitmap.close();
  if (inDisplayP3) {
    const pixels = context.getImageData(0, 0, width, height);
    fromDisplayP3(pixels.data);
    context.putImageData(pixels, 0, 0);
  }
  return new Uint8Array(await (await context.canvas.convertToBlob()).arrayBuffer());
}

function headerOf(bytes: Uint8Array): ReturnType<typeof imageSize> {
  try {
    return imageSize(bytes);
  } catch (cause) {
    throw new Error(`it is not a picture or a font, or its start is damaged. ${READABLE}`, { cause });
  }
}

/** Decodes a picture file upright, whatever its EXIF orientation and color space, into a working PNG. */
export async function workingPngOfFile(file: Blob): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { type = "", width, height } = headerOf(bytes);
  const heif = HEIF_TYPES.includes(type);
  if (!heif && !BROWSER_TYPES.includes(type))
    throw new Error(`it is in the ${type.toUpperCase()} format. ${READABLE}`);
  checkPixels(width, height);
  const heic = heif && (await import("./heic.ts"));
  try {
    if (type === "png" && isHeightfield(bytes)) return workingHeightfield(bytes);
    if (heic)
      return await workingPngOf(
        await createImageBitmap(await heic.decodeHeic(bytes)),
        heic.isDisplayP3(bytes),
      );
    const colorSpaceConversion = type === "png" && (await isPlainSrgb(file)) ? "none" : "default";
    return await workingPngOf(await createImageBitmap(file, { colorSpaceConversion }));
  } catch (cause) {
    throw new Error("its pixels cannot be decoded. It may be damaged or cut short: save or copy it again", {
      cause,
    });
  }
}
