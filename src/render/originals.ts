import { nextTask } from "ccapture.js";
import { pixelSize } from "../sources/bounds.ts";
import { ORIGINAL_SIZE } from "../sources/original.ts";
import type { Original } from "../sources/source.ts";
import type { Size } from "./shot.ts";

/** Gives a larger version of an image file, up to this many pixels long, if it knows where one is. */
export type FindLarger = (file: Uint8Array, long: number) => Promise<Blob | undefined>;

/** An image is good enough until it is enlarged by this much. */
const ENLARGED = 1.25;
/** The decoded pixels that are kept, beside those in the present frame. */
const KEPT_PIXELS = 80e6;
const [AT_ONCE, BAND_PIXELS] = [4, 1 << 19];

let findLarger: FindLarger | undefined;

/** Lets this page draw from files that are no part of a scene, as those of a folder are not. */
export function findLargerWith(find: FindLarger): void {
  findLarger = find;
}

/** Adjusts a bitmap in bands, with pauses between them for a piece that is playing. */
async function adjusted(bitmap: ImageBitmap, adjust: NonNullable<Original["adjust"]>): Promise<ImageBitmap> {
  const { width, height } = bitmap;
  const rows = Math.ceil(BAND_PIXELS / width);
  const band = new OffscreenCanvas(width, rows).getContext("2d", { willReadFrequently: true })!;
  const all = new ImageData(width, height);
  band.globalCompositeOperation = "copy";
  for (let top = 0; top < height; top += rows, await nextTask()) {
    band.drawImage(bitmap, 0, -top);
    const read = band.getImageData(0, 0, width, Math.min(rows, height - top));
    const pixels = {
      width,
      height: read.height,
      rgba: new Uint8Array(read.data.buffer),
      heights: new Float32Array(),
    };
    all.data.set(adjust(pixels, top, height).rgba, 4 * width * top);
  }
  bitmap.close();
  return createImageBitmap(all, { premultiplyAlpha: "none" });
}

/** Decodes an original, at most this many pixels long. */
async function decode(original: Original | Uint8Array, long: number): Promise<ImageBitmap> {
  const { file, part, adjust }: Partial<Original> & Pick<Original, "file"> =
    "file" in original ? original : { file: original };
  const options = { premultiplyAlpha: "none", resizeQuality: "high" } as const;
  let whole = await createImageBitmap(new Blob([file as Uint8Array<ArrayBuffer>]), options);
  const larger =
    !part &&
    long > Math.max(whole.width, whole.height) &&
    (await findLarger?.(file, long).catch(() => undefined));
  if (larger) whole = await createImageBitmap(larger, options);
  const { left = 0, top = 0, width = 1, height = 1 } = part ?? {};
  const [x, y, wide, high] = [left, top, width, height].map((share, i) =>
    Math.round(share * (i % 2 ? whole.height : whole.width)),
  );
  const size = pixelSize({ width: wide, height: high }, Math.min(long, Math.max(wide, high)));
  const resize = { ...options, resizeWidth: size.width, resizeHeight: size.height };
  const bitmap = await createImageBitmap(whole, x, y, wide, high, resize).finally(() => whole.close());
  return adjust ? adjusted(bitmap, adjust) : bitmap;
}

interface DecodedOriginal {
  readonly original: Original | Uint8Array;
  readonly long: number;
  /** Null if it cannot be decoded. The working pixels are then drawn, as they are for a picture that has no original. */
  bitmap?: ImageBitmap | null;
  /** The number of the last frame that asked for it. */
  frame: number;
}

/** Decodes the originals that frames ask for, at sizes that go by doubling. */
export class Originals {
  readonly #known = new Map<DecodedOriginal["original"], DecodedOriginal[]>();
  #wanted = new Set<DecodedOriginal>();
  #frame = 0;
  #loading: Promise<void> | undefined;

  /** Whether the present frame has had to do without one. */
  get missing(): boolean {
    return this.#wanted.size > 0;
  }

  get #waiting(): DecodedOriginal[] {
    return [...this.#wanted].filter(({ bitmap }) => bitmap === undefined);
  }

  /** Begins a frame, and frees the least recently used. */
  begin(): void {
    this.#wanted = new Set();
    if (this.#known.size === 0) return;
    const idle = [...this.#known.values()].flat().filter(({ frame }) => frame < this.#frame);
    let pixels = 0;
    for (const decoded of idle.sort((a, b) => b.frame - a.frame)) {
      const { original, bitmap } = decoded;
      if (bitmap && (pixels += bitmap.width * bitmap.height) <= KEPT_PIXELS) continue;
      bitmap?.close();
      const others = this.#known.get(original)!.filter((each) => each !== decoded);
      if (others.length > 0) this.#known.set(original, others);
      else this.#known.delete(original);
    }
    this.#frame++;
  }

  /**
   * What to draw in place of an image of this size that is enlarged by this much. Until `load` has run, that is another
   * size of the original, or nothing.
   */
  get(
    original: DecodedOriginal["original"] | undefined,
    { width, height }: Size,
    enlarged: number,
  ): ImageBitmap | undefined {
    if (!original || enlarged <= ENLARGED) return undefined;
    const long = Math.min(2 ** Math.ceil(Math.log2(enlarged * Math.max(width, height))), ORIGINAL_SIZE);
    const sizes = this.#known.get(original) ?? this.#known.set(original, []).get(original)!;
    const decoded =
      sizes.find((each) => each.long === long) ?? sizes[sizes.push({ original, long, frame: 0 }) - 1];
    decoded.frame = this.#frame;
    if (decoded.bitmap !== undefined) return decoded.bitmap ?? undefined;
    this.#wanted.add(decoded);
    return sizes.findLast(({ bitmap }) => bitmap)?.bitmap ?? undefined;
  }

  /** Decodes what is missing. A later frame's wishes take the place of those that have not been started. */
  load(): Promise<void> {
    const started = new Set<DecodedOriginal>();
    const work = async (): Promise<void> => {
      for (let next; (next = this.#waiting.find((each) => !started.has(each)));) {
        const { original, long } = next;
        started.add(next);
        next.bitmap = await decode(original, long).catch(() => null);
      }
    };
    const all = async (): Promise<void> => void (await Promise.all(Array.from({ length: AT_ONCE }, work)));
    return (this.#loading ??= all().finally(() => (this.#loading = undefined)));
  }
}
