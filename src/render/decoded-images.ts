import { Recent } from "../sources/recent.ts";
import type { Size } from "./shot.ts";

/** Enough for two pieces in a crossfade, each with its thumbnails and a few close-ups. */
const KEPT = 8;
/** An image with this many pixels, such as a folder's atlas, is not kept beside its texture. */
const LARGE_PIXELS = 8e6;

/** Decodes the image files that a frame asks for. Decoding takes a wait, so such a frame is drawn twice. */
export class DecodedImages {
  readonly #recent = new Recent<{ bitmap?: ImageBitmap; size?: Size }>(KEPT);
  readonly #wanted = new Set<Uint8Array>();

  /** Whether an image was asked for that is not decoded yet. */
  get waiting(): boolean {
    return this.#wanted.size > 0;
  }

  /** A file's pixels, or nothing until `decode` has run. */
  get(file: Uint8Array): ImageBitmap | undefined {
    const { bitmap } = this.#recent.get([file], () => ({}));
    if (!bitmap) this.#wanted.add(file);
    return bitmap;
  }

  /** A file's size, or nothing until `decode` has run. */
  sizeOf(file: Uint8Array): Size | undefined {
    return this.#recent.get([file], () => ({})).size ?? this.get(file);
  }

  /** Hears that a texture holds a file's pixels. If that is lost, a large one is decoded again. */
  uploaded(file: Uint8Array): void {
    const entry = this.#recent.get([file], () => ({}));
    if (!entry.bitmap || entry.bitmap.width * entry.bitmap.height < LARGE_PIXELS) return;
    entry.bitmap.close();
    entry.bitmap = undefined;
  }

  async decode(): Promise<void> {
    const files = [...this.#wanted];
    this.#wanted.clear();
    for (const file of files) {
      const blob = new Blob([file as Uint8Array<ArrayBuffer>]);
      // A JPEG is opaque, and asking for straight alpha would cost a second copy of its pixels.
      const premultiplyAlpha = file[0] === 0xff ? "default" : "none";
      const bitmap = await createImageBitmap(blob, { premultiplyAlpha }).catch((cause: unknown) => {
        throw new Error("An image in this piece is damaged. Add its file or folder again.", { cause });
      });
      const size = { width: bitmap.width, height: bitmap.height };
      Object.assign(
        this.#recent.get([file], () => ({})),
        { bitmap, size },
      );
    }
  }
}
