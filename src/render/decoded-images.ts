import { Recent } from "../sources/recent.ts";

/** Enough for two pieces in a crossfade, each with its thumbnails and a few close-ups. */
const KEPT = 8;

/** Decodes the image files that a frame asks for. Decoding takes a wait, so such a frame is drawn twice. */
export class DecodedImages {
  readonly #recent = new Recent<{ bitmap?: ImageBitmap }>(KEPT);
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

  async decode(): Promise<void> {
    const files = [...this.#wanted];
    this.#wanted.clear();
    for (const file of files) {
      const blob = new Blob([file as Uint8Array<ArrayBuffer>]);
      const bitmap = await createImageBitmap(blob, { premultiplyAlpha: "none" }).catch((cause: unknown) => {
        throw new Error("An image in this piece is damaged. Add its file or folder again.", { cause });
      });
      this.#recent.get([file], () => ({})).bitmap = bitmap;
    }
  }
}
