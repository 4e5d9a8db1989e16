import { encode, Encoder } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { nextTask } from "ccapture.js";
import CRC32 from "crc-32";
import { strToU8 } from "fflate";
import { bigEndian } from "../../../math/numbers.ts";
import { AFTER_HEADER } from "../../../sources/private-chunk.ts";
import { type Collection, COLLECTION_CHUNK } from "../../../sources/collection.ts";
import type { FolderEntry } from "./columns.ts";
import type { Thumbnails } from "./thumbnail-worker.ts";

const SHEET_SIDE = 1200;
/** How many works are encoded between pauses for a piece that is playing. */
const BATCH = 200;
/** In MessagePack, the first byte of an array whose length follows in 32 bits. */
const LONG_ARRAY = 0xdd;

/** The thumbnails of a picture, with its path in its folder and what the folder's CSV file says of it. */
export type NamedThumbnails = Thumbnails & Partial<FolderEntry> & { readonly path: string };

type OnUsed = (bytes: ArrayBufferView) => void;

function createCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  return context;
}

async function fileOf({ canvas }: OffscreenCanvasRenderingContext2D, type: string): Promise<Blob> {
  const file = await canvas.convertToBlob({ type, quality: 0.9 });
  // This frees the pixels at once.
  canvas.width = 0;
  return file;
}

/** The atlas as a JPEG, and as a PNG the contact sheet, which shows the middle square of each work. */
function drawSheets(pictures: readonly Thumbnails[], across: number, onUsed: OnUsed): Promise<Blob[]> {
  const [side, cell] = [Math.sqrt(pictures[0].thumbnail.length / 4), Math.floor(SHEET_SIDE / across)];
  const atlas = createCanvas(across * side, across * side);
  const sheet = createCanvas(across * cell, Math.ceil(pictures.length / across) * cell);
  const square = new ImageData(side, side);
  pictures.forEach(({ thumbnail }, i) => {
    square.data.set(thumbnail);
    atlas.putImageData(square, (i % across) * side, Math.floor(i / across) * side);
    onUsed(thumbnail);
  });
  pictures.forEach(({ aspect }, i) => {
    const [x, y] = [i % across, Math.floor(i / across)];
    const [wide, high] = [side * Math.min(1 / aspect, 1), side * Math.min(aspect, 1)];
    const [left, top] = [x * side + (side - wide) / 2, y * side + (side - high) / 2];
    sheet.drawImage(atlas.canvas, left, top, wide, high, x * cell, y * cell, cell, cell);
  });
  return Promise.all([fileOf(atlas, "image/jpeg"), fileOf(sheet, "image/png")]);
}

/** A collection file. `onUsed` is given each thumbnail and close-up once it has been copied, and may free it. */
export async function packCollection(
  pictures: readonly NamedThumbnails[],
  leftOut: Pick<Collection, "damaged" | "unmatched"> = { damaged: [] },
  onUsed: OnUsed = () => {},
): Promise<Uint8Array<ArrayBuffer>> {
  const across = Math.ceil(Math.sqrt(pictures.length));
  const sheets = await drawSheets(pictures, across, onUsed);
  const [atlas, png] = await Promise.all(
    sheets.map(async (file) => new Uint8Array(await file.arrayBuffer())),
  );
  const encoder = new Encoder();
  const encodeWork = ({ path, aspect, miniature, closeUp, ...entry }: NamedThumbnails): Uint8Array => {
    const { caption = path.replace(/^.*\/|\.\w+$/g, ""), columns = [] } = entry;
    const work: Collection["works"][number] = { caption, aspect, miniature, closeUp, columns };
    return encoder.encodeSharedRef(work);
  };
  const empty: Collection = { across, ...leftOut, atlas, works: [] };
  // The last byte stands for the empty array, whose place the works take.
  const head = concatBytes(
    encode(empty).subarray(0, -1),
    Uint8Array.of(LONG_ARRAY),
    bigEndian(pictures.length),
  );
  const length = pictures.reduce((sum, each) => sum + encodeWork(each).length, head.length);

  // A chunk has a length, a type and a checksum, of four bytes each.
  const file = new Uint8Array(png.length + length + 12);
  let [at, checksum] = [0, 0];
  const append = (part: Uint8Array, isChecked = true): void => {
    file.set(part, at);
    at += part.length;
    if (isChecked) checksum = CRC32.buf(part, checksum);
  };
  append(concatBytes(png.subarray(0, AFTER_HEADER), bigEndian(length)), false);
  append(strToU8(COLLECTION_CHUNK));
  append(head);
  for (const [i, picture] of pictures.entries()) {
    append(encodeWork(picture));
    onUsed(picture.closeUp);
    if (i % BATCH === 0) await nextTask();
  }
  append(concatBytes(bigEndian(checksum), png.subarray(AFTER_HEADER)), false);
  return file;
}
