import { decode } from "fast-png";
import { imageSize } from "image-size";
import { clamp } from "../../math/scalar.ts";
import { pixelSize } from "../../sources/bounds.ts";
import { WORKING_SIZE } from "../../sources/picture.ts";
import { cameraSpace, type ColorSpace, toSrgb, withProfile } from "./color-space.ts";
import { isHeightfield, workingHeightfield } from "./heightfield.ts";
import { checkPixels, Unsupported } from "./limits.ts";
import { isPlainSrgb } from "./png-color.ts";

const BROWSER_TYPES = ["jpg", "png", "webp", "avif", "gif", "bmp", "ico"];
const HEIF_TYPES = ["heic", "heix", "hevc", "hevx", "mif1", "msf1"];
const READABLE =
  "Pictures can be JPEG, PNG, TIFF, WebP, AVIF, HEIC, GIF, BMP or SVG, and fonts TTF, OTF, TTC, WOFF or WOFF2";

/** The longest side of a canvas that every browser takes. */
const MAX_CANVAS = 32_767;

type DecodedPicture = ImageBitmap | OffscreenCanvas;

function scale(
  picture: DecodedPicture,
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

/** Scales a picture to a size, smoothly however much smaller that is. */
export function shrink(
  whole: DecodedPicture,
  width: number,
  height: number,
): OffscreenCanvasRenderingContext2D {
  // Firefox reads only four pixels for each that it draws, so a long way down is taken by halves.
  if (whole.width <= 2 * width && whole.height <= 2 * height) return scale(whole, width, height, "high");
  const half = (side: number, least: number): number => clamp(Math.ceil(side / 2), least, MAX_CANVAS);
  const { canvas } = scale(whole, half(whole.width, width), half(whole.height, height), "low");
  const small = shrink(canvas, width, height);
  // This frees its pixels at once.
  canvas.width = 0;
  return small;
}

/** A picture scaled down to at most this many pixels long, in sRGB. */
export function inSrgb(
  picture: DecodedPicture,
  long: number,
  space?: ColorSpace,
): OffscreenCanvasRenderingContext2D {
  const { width, height } = pixelSize(picture, Math.min(long, Math.max(picture.width, picture.height)));
  const context = shrink(picture, width, height);
  if (space) {
    const pixels = context.getImageData(0, 0, width, height);
    toSrgb(pixels.data, space);
    context.putImageData(pixels, 0, 0);
  }
  return context;
}

/** A canvas as an image file: a PNG, unless the options say otherwise. */
export const fileOf = async (
  { canvas }: OffscreenCanvasRenderingContext2D,
  options?: ImageEncodeOptions,
): Promise<Uint8Array> => new Uint8Array(await (await canvas.convertToBlob(options)).arrayBuffer());

/** Is shown a picture at its full size, with its color space or ICC profile, before it is scaled down. */
type OnFullSize = (bitmap: ImageBitmap, colors?: ColorSpace | Uint8Array) => Promise<unknown>;

/** Scales a picture down to the working size, in sRGB, and stores it as a PNG. */
export async function workingPngOf(
  bitmap: ImageBitmap,
  space?: ColorSpace,
  onFullSize?: OnFullSize,
): Promise<Uint8Array> {
  await onFullSize?.(bitmap, space);
  const context = inSrgb(bitmap, WORKING_SIZE, space);
  bitmap.close();
  return fileOf(context);
}

function headerOf(bytes: Uint8Array): ReturnType<typeof imageSize> {
  try {
    return imageSize(bytes);
  } catch (cause) {
    throw new Error(`it is not a picture or a font, or its start is damaged. ${READABLE}`, { cause });
  }
}

type Decoder = (file: Blob, bytes: Uint8Array<ArrayBuffer>) => Promise<Uint8Array>;

/** What turns a file of some type into a working PNG. Those that the browser lacks are fetched here. */
async function decoderFor(type: string, onFullSize?: OnFullSize): Promise<Decoder> {
  if (type === "tiff") {
    const { decodeTiff } = await import("./tiff.ts");
    return async (_, bytes) => {
      const tiff = decodeTiff(bytes.buffer);
      if (tiff.channels === 2) return workingHeightfield(tiff);
      const bitmap = await createImageBitmap(new ImageData(tiff.data, tiff.width, tiff.height));
      if (!tiff.profile) return workingPngOf(bitmap, await cameraSpace(bytes), onFullSize);
      await onFullSize?.(bitmap, tiff.profile);
      return workingPngOf(await createImageBitmap(withProfile(await workingPngOf(bitmap), tiff.profile)));
    };
  }
  if (HEIF_TYPES.includes(type)) {
    const { decodeHeic, isDisplayP3 } = await import("./heic.ts");
    return async (_, bytes) =>
      workingPngOf(
        await createImageBitmap(await decodeHeic(bytes)),
        isDisplayP3(bytes) ? "display-p3" : undefined,
        onFullSize,
      );
  }
  if (!BROWSER_TYPES.includes(type))
    throw new Error(`it is in the ${type.toUpperCase()} format. ${READABLE}`);
  return async (file, bytes) => {
    if (type === "png" && isHeightfield(bytes)) return workingHeightfield(decode(bytes));
    const colorSpaceConversion = type === "png" && (await isPlainSrgb(file)) ? "none" : "default";
    const space = type === "jpg" ? await cameraSpace(bytes) : undefined;
    return workingPngOf(await createImageBitmap(file, { colorSpaceConversion }), space, onFullSize);
  };
}

const isTiff = (bytes: Uint8Array): boolean =>
  /^(?:II[*+]\0|MM\0[*+])/.test(String.fromCharCode(...bytes.subarray(0, 4)));

/**
 * Decodes a JPEG at a half, a quarter or an eighth of its size, if that is still `long` pixels long. An eighth takes
 * a third of the time, and little memory. Safari has no decoder for it.
 */
async function decodeSmaller(
  data: Uint8Array<ArrayBuffer>,
  { width, height, orientation = 1 }: ReturnType<typeof imageSize>,
  long: number,
): Promise<ImageBitmap | undefined> {
  const divisor = [8, 4, 2].find((each) => Math.max(width, height) >= each * long);
  if (!divisor || !globalThis.ImageDecoder) return undefined;
  // From 5 up, the picture is stored on its side.
  const upright = orientation > 4 ? [height, width] : [width, height];
  const [desiredWidth, desiredHeight] = upright.map((side) => Math.ceil(side / divisor));
  const decoder = new ImageDecoder({
    data,
    type: "image/jpeg",
    desiredWidth,
    desiredHeight,
    transfer: [data.buffer],
  });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

/**
 * Decodes a picture file upright and in sRGB, for a use that needs it only `long` pixels long. One that the browser reads
 * by itself skips the working PNG, which is slow. It may detach the buffer.
 */
export async function bitmapOfFile(bytes: Uint8Array<ArrayBuffer>, long: number): Promise<ImageBitmap> {
  const header = isTiff(bytes) ? undefined : headerOf(bytes);
  if (!header || !BROWSER_TYPES.includes(header.type ?? ""))
    return createImageBitmap(
      new Blob([(await workingPngOfFile(new Blob([bytes]))) as Uint8Array<ArrayBuffer>]),
    );
  checkPixels(header.width, header.height);
  if (header.type !== "jpg") return createImageBitmap(new Blob([bytes]));
  const space = await cameraSpace(bytes);
  const bitmap = (await decodeSmaller(bytes, header, long)) ?? (await createImageBitmap(new Blob([bytes])));
  if (!space) return bitmap;
  const { canvas } = inSrgb(bitmap, long, space);
  bitmap.close();
  return canvas.transferToImageBitmap();
}

/** Decodes a picture file upright, whatever its EXIF orientation and color space, into a working PNG. */
export async function workingPngOfFile(file: Blob, onFullSize?: OnFullSize): Promise<Uint8Array> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  // A TIFF may state its size anywhere in the file, so its decoder checks that.
  const {
    type = "",
    width,
    height,
  } = isTiff(bytes) ? { type: "tiff", width: 0, height: 0 } : headerOf(bytes);
  const decoder = await decoderFor(type, onFullSize);
  checkPixels(width, height);
  return decoder(file, bytes).catch((cause: unknown) => {
    if (cause instanceof Unsupported) throw cause;
    throw new Error("its pixels cannot be decoded. It may be damaged or cut short: save or copy it again", {
      cause,
    });
  });
}
