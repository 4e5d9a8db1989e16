/** The most pixels in a picture. Decoded, each takes four bytes. */
export const MAX_MEGAPIXELS = 120;
/** The largest files. Fonts and drawings are read on the main thread, so they are held to less. */
export const MAX_MEGABYTES = { picture: 500, drawing: 30, font: 50 };

/** The refusal of a file that is sound, but too large or of a kind that is not read. */
export class Unsupported extends Error {}

/** Refuses a picture with too many pixels. */
export function checkPixels(width: number, height: number): void {
  if (width * height > MAX_MEGAPIXELS * 1e6)
    throw new Unsupported(
      `at ${width}×${height} pixels it is over the limit of ${MAX_MEGAPIXELS} megapixels. Scale it down first`,
    );
}

/** Refuses a file with too many bytes. */
export function checkFileSize(bytes: number, kind: keyof typeof MAX_MEGABYTES): void {
  if (bytes > MAX_MEGABYTES[kind] * 1e6)
    throw new Error(
      `at ${Math.ceil(bytes / 1e6)} MB it is over the limit of ${MAX_MEGABYTES[kind]} MB for a ${kind}`,
    );
}

/** A file's bytes, unless they are over the limit for `what` it is. */
export async function bytesOf(file: File, limit: number, what: string): Promise<Uint8Array> {
  if (file.size > limit)
    throw new Error(`Cannot use "${file.name}": it is over the limit of ${limit >> 20} MB for a ${what}.`);
  return new Uint8Array(await file.arrayBuffer());
}
