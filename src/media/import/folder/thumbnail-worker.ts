import { pixelSize } from "../../../sources/bounds.ts";
import { MINIATURE } from "../../../sources/collection.ts";
import { bitmapOfFile, shrink } from "../decode.ts";

/** A picture file, or a drawing that the page has rasterized, and the sizes to make of it. */
export interface ThumbnailJob {
  readonly picture: ArrayBuffer | ImageBitmap;
  readonly thumbnailSide: number;
  readonly closeUpSide: number;
  /** A close-up that takes more bytes than this is made smaller. */
  readonly closeUpBytes: number;
}

export interface Thumbnails {
  readonly aspect: number;
  readonly miniature: Uint8Array<ArrayBuffer>;
  /** The pixels of a square, as `ImageData` has them. */
  readonly thumbnail: Uint8ClampedArray<ArrayBuffer>;
  /** A JPEG. */
  readonly closeUp: Uint8Array<ArrayBuffer>;
}

type ThumbnailPen = OffscreenCanvasRenderingContext2D;

/** The room around a cut-out, as a share of its long side. */
const MARGIN = 0.08;

const pixelsOf = (context: ThumbnailPen): ImageData =>
  context.getImageData(0, 0, context.canvas.width, context.canvas.height);

/** A picture with clear parts goes in the middle of a square in a paler or deeper shade of its thumbnail's mean color. */
function withGround(picture: OffscreenCanvas, { data }: ImageData): OffscreenCanvas {
  const sums = [0, 0, 0, 0];
  for (let i = 0; i < data.length; i++)
    sums[i % 4] += i % 4 === 3 ? data[i] : data[i] * data[i - (i % 4) + 3];
  if (sums[3] === 0) throw new Error("Every pixel is clear.");
  if (sums[3] > (0.99 * 255 * data.length) / 4) return picture;
  const mean = sums.slice(0, 3).map((sum) => sum / sums[3]);
  const isPale = Math.min(...mean) > 200;
  const side = Math.ceil(Math.max(picture.width, picture.height) * (1 + 2 * MARGIN));
  const context = new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true })!;
  context.fillStyle = `rgb(${mean.map((level) => (isPale ? 0.6 * level : 105 + 0.6 * level)).join()})`;
  context.fillRect(0, 0, side, side);
  context.drawImage(picture, (side - picture.width) >> 1, (side - picture.height) >> 1);
  return context.canvas;
}

async function work({
  picture,
  thumbnailSide,
  closeUpSide,
  closeUpBytes,
}: ThumbnailJob): Promise<Thumbnails> {
  const bitmap =
    picture instanceof ArrayBuffer
      ? await bitmapOfFile(new Uint8Array(picture), Math.max(closeUpSide, thumbnailSide))
      : picture;
  const { width, height } = pixelSize(bitmap, Math.min(closeUpSide, Math.max(bitmap.width, bitmap.height)));
  const small = shrink(bitmap, width, height).canvas;
  bitmap.close();
  const bare = shrink(small, thumbnailSide, thumbnailSide);
  const closeUp = withGround(small, pixelsOf(bare));
  const thumbnail = closeUp === small ? bare : shrink(closeUp, thumbnailSide, thumbnailSide);
  // Small close-ups are those of a large folder, where their bytes add up.
  const quality = closeUpSide < 400 ? 0.72 : 0.85;
  const options = { type: "image/jpeg", quality };
  let jpeg = await closeUp.convertToBlob(options);
  if (jpeg.size > closeUpBytes) {
    const less = pixelSize(
      closeUp,
      Math.max(closeUp.width, closeUp.height) * Math.sqrt(closeUpBytes / jpeg.size),
    );
    jpeg = await shrink(closeUp, less.width, less.height).canvas.convertToBlob(options);
  }
  const made = {
    aspect: closeUp.width / closeUp.height,
    miniature: new Uint8Array(pixelsOf(shrink(thumbnail.canvas, MINIATURE, MINIATURE)).data),
    thumbnail: pixelsOf(thumbnail).data,
    closeUp: new Uint8Array(await jpeg.arrayBuffer()),
  };
  // This frees their pixels at once.
  for (const canvas of [small, closeUp, bare.canvas, thumbnail.canvas]) canvas.width = 0;
  return made;
}

self.onmessage = ({ data }: MessageEvent<ThumbnailJob>) =>
  work(data).then(
    // They are copied, since `release` cannot free what has been transferred.
    (thumbnails) => self.postMessage(thumbnails),
    () => self.postMessage(null),
  );
