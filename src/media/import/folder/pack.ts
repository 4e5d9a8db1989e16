import { encode } from "@msgpack/msgpack";
import CRC32 from "crc-32";
import { strToU8 } from "fflate";
import { bigEndian } from "../../../math/numbers.ts";
import { AFTER_HEADER } from "../../../sources/private-chunk.ts";
import { type Collection, COLLECTION_CHUNK } from "../../../sources/collection.ts";
import { readColumns } from "./columns.ts";
import type { Thumbnails } from "./thumbnail-worker.ts";

const SHEET_SIDE = 1200;
/** How many works are encoded at once. */
const BATCH = 200;
/** In MessagePack, the first byte of an array whose length follows in 32 bits. */
const LONG_ARRAY = 0xdd;

/** The thumbnails of a picture, with its path in its folder. */
export type NamedThumbnails = Thumbnails & { readonly path: string };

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
function drawSheets(pictures: readonly Thumbnails[], across: number): Promise<Blob[]> {
  const [side, cell] = [pictures[0].thumbnail.width, Math.floor(SHEET_SIDE / across)];
  const atlas = createCanvas(across * side, across * side);
  const sheet = createCanvas(across * cell, Math.ceil(pictures.length / across) * cell);
  pictures.forEach(({ thumbnail }, i) =>
    atlas.putImageData(thumbnail, (i % across) * side, Math.floor(i / across) * side),
  );
  pictures.forEach(({ aspect }, i) => {
    const [x, y] = [i % across, Math.floor(i / across)];
    const [wide, high] = [side * Math.min(1 / aspect, 1), side * Math.min(aspect, 1)];
    const [left, top] = [x * side + (side - wide) / 2, y * side + (side - high) / 2];
    sheet.drawImage(atlas.canvas, left, top, wide, high, x * cell, y * cell, cell, cell);
  });
  return Promise.all([fileOf(atlas, "image/jpeg"), fileOf(sheet, "image/png")]);
}

/**
 * A collection file. It moves the pictures into a blob a few at a time and leaves their list empty, so that they are
 * never in memory twice.
 */
export async function packCollection(
  pictures: NamedThumbnails[],
  csv = "",
  damaged: string[] = [],
): Promise<Blob> {
  const across = Math.ceil(Math.sqrt(pictures.length));
  const [jpeg, png] = await drawSheets(pictures, across);
  const entries = readColumns(
    csv,
    pictures.map(({ path }) => path),
  );
  const encodeWork = ({ path, aspect, miniature, closeUp }: NamedThumbnails, i: number): Uint8Array => {
    const { caption = path.replace(/^.*\/|\.\w+$/g, ""), columns } = entries[i];
    return encode({ caption, aspect, miniature, closeUp, columns } satisfies Collection["works"][number]);
  };

  let [chunk, checksum] = [new Blob(), 0];
  const append = (parts: Uint8Array[]): void => {
    for (const part of parts) checksum = CRC32.buf(part, checksum);
    chunk = new Blob([chunk, ...(parts as Uint8Array<ArrayBuffer>[])]);
  };
  const empty: Collection = { across, damaged, atlas: new Uint8Array(await jpeg.arrayBuffer()), works: [] };
  // The last byte stands for the empty array, whose place the works take.
  append([
    strToU8(COLLECTION_CHUNK),
    encode(empty).subarray(0, -1),
    Uint8Array.of(LONG_ARRAY, ...bigEndian(pictures.length)),
  ]);
  for (let first = 0; pictures.length > 0; first += BATCH) {
    append(pictures.splice(0, BATCH).map((each, i) => encodeWork(each, first + i)));
    // The page keeps a new blob's bytes until the browser has fetched them, which reading it waits for.
    await chunk.slice(-1).arrayBuffer();
  }
  const length = bigEndian(chunk.size - COLLECTION_CHUNK.length);
  return new Blob([png.slice(0, AFTER_HEADER), length, chunk, bigEndian(checksum), png.slice(AFTER_HEADER)]);
}
