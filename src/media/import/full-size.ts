import { withPrivateChunk } from "../../formats/scene/png-chunks.ts";
import { ORIGINAL_CHUNK, ORIGINAL_SIZE } from "../../sources/original.ts";
import { WORKING_SIZE } from "../../sources/picture.ts";
import { type ColorSpace, withProfile } from "./color-space.ts";
import { fileOf, inSrgb } from "./decode.ts";

/** A picture must be this much larger than its working pixels for a copy to be worth its bytes. */
const LARGER = 1.2;

/** A large picture encoded again in sRGB, which leaves behind its file's metadata, such as where it was taken. */
export async function fullSizeOf(
  bitmap: ImageBitmap,
  colors?: ColorSpace | Uint8Array,
): Promise<Uint8Array | undefined> {
  if (Math.max(bitmap.width, bitmap.height) < LARGER * WORKING_SIZE) return undefined;
  if (colors instanceof Uint8Array)
    return fullSizeOf(
      await createImageBitmap(withProfile(await fileOf(inSrgb(bitmap, ORIGINAL_SIZE)), colors)),
    );
  const full = inSrgb(bitmap, ORIGINAL_SIZE, colors);
  const small = inSrgb(full.canvas, 256);
  const { data } = small.getImageData(0, 0, small.canvas.width, small.canvas.height);
  const isOpaque = data.every((level, i) => i % 4 < 3 || level === 255);
  return fileOf(full, { type: isOpaque ? "image/jpeg" : "image/webp", quality: 0.92 });
}

/** A working PNG that holds a full-size copy. */
export const withOriginal = (png: Uint8Array, original: Uint8Array): Uint8Array =>
  withPrivateChunk(png, ORIGINAL_CHUNK, original);
