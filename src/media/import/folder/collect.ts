import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";
import { encode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { pngChunk } from "../../../formats/scene/png-chunks.ts";
import { clamp } from "../../../math/scalar.ts";
import { AFTER_HEADER, type Collection, COLLECTION_CHUNK } from "../../../sources/collection.ts";
import { type FolderFile, isCsv } from "../../../sources/folder-files.ts";
import { checkFileSize } from "../limits.ts";
import { drawSvg } from "../svg.ts";
import { readColumns } from "./columns.ts";
import type { ThumbnailJob, Thumbnails } from "./thumbnail-worker.ts";

/** The side of the atlas, which every WebGL 2 device in use can hold, and of the contact sheet. */
const [ATLAS_SIDE, SHEET_SIDE] = [4096, 1200];
/** The close-ups share about this many pixels, which keeps a collection to some tens of megabytes. */
const CLOSE_UP_PIXELS = 400e6;
/** Each holds a whole decoded photo, so more would take too much memory. */
const MOST_WORKERS = 4;

/** A file of a folder that can be read when its turn comes. */
export interface ReadableFile extends FolderFile {
  read(): Promise<Blob>;
}

type Sizes = Omit<ThumbnailJob, "picture">;

async function pictureOf(file: ReadableFile): Promise<Blob | ImageBitmap> {
  const isDrawing = /\.svg$/i.test(file.path);
  checkFileSize(file.size, isDrawing ? "drawing" : "picture");
  return isDrawing ? drawSvg(new File([await file.read()], file.path)) : file.read();
}

/** Makes the thumbnails of each file in a pool of workers. A file that cannot be read gives null. */
async function eachThumbnail(
  files: readonly ReadableFile[],
  sizes: Sizes,
  take: (index: number, made: Thumbnails | null) => void,
): Promise<void> {
  const queue = files.entries();
  const run = async (worker: Worker): Promise<void> => {
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new Error("The picture decoder did not start. Try again."));
    });
    failed.catch(() => {});
    for (const [index, file] of queue) {
      const picture = await pictureOf(file).catch(() => null);
      const made = new Promise<Thumbnails | null>((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<Thumbnails | null>) => resolve(data);
        if (!picture) resolve(null);
        else worker.postMessage({ picture, ...sizes }, picture instanceof Blob ? [] : [picture]);
      });
      take(index, await Promise.race([made, failed]));
    }
  };
  const workers = Array.from(
    { length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS, files.length) },
    () => new Worker(new URL("./thumbnail-worker.ts", import.meta.url), { type: "module" }),
  );
  await Promise.all(workers.map(run)).finally(() => workers.forEach((worker) => worker.terminate()));
}

/** A file's close-up again, up to this many pixels long. */
export async function closeUpOf(file: ReadableFile, long: number): Promise<Blob | undefined> {
  let closeUp: Blob | undefined;
  await eachThumbnail([file], { thumbnailSide: 8, closeUpSide: long }, (_, made) => {
    closeUp = made ? new Blob([made.closeUp]) : undefined;
  });
  return closeUp;
}

function createCanvas(width: number, height: number): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;
  context.imageSmoothingQuality = "high";
  return context;
}

const bytesOf = async (canvas: OffscreenCanvas, type: string): Promise<Uint8Array<ArrayBuffer>> =>
  new Uint8Array(await (await canvas.convertToBlob({ type, quality: 0.9 })).arrayBuffer());

/** Reads a folder's files into one collection file. `onProgress` hears how many pictures are done. */
export async function collect(
  name: string,
  files: readonly ReadableFile[],
  onProgress: (done: number, total: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const pictures = files.filter((file) => !isCsv(file));
  const across = Math.ceil(Math.sqrt(pictures.length));
  const side = Math.min(Math.floor(ATLAS_SIDE / across), 512);
  const closeUpSide = Math.round(clamp(Math.sqrt(CLOSE_UP_PIXELS / pictures.length), 256, 1600));
  const made: (Thumbnails | null)[] = [];
  let done = 0;
  await eachThumbnail(pictures, { thumbnailSide: side, closeUpSide }, (index, thumbnails) => {
    made[index] = thumbnails;
    onProgress(++done, pictures.length);
  });
  const good = pictures.flatMap(({ path }, i) => (made[i] ? [{ path, ...made[i] }] : []));
  if (good.length === 0) throw new Error(`Cannot use "${name}": none of its pictures can be read.`);

  const csv = await (await files.find(isCsv)?.read())?.arrayBuffer();
  const entries = readColumns(
    csv ? legacyHookDecode(new Uint8Array(csv)) : "",
    good.map(({ path }) => path),
  );
  const atlas = createCanvas(across * side, across * side);
  const cell = Math.floor(SHEET_SIDE / across);
  const sheet = createCanvas(across * cell, Math.ceil(good.length / across) * cell);
  const works = good.map(({ path, aspect, miniature, thumbnail, closeUp }, i) => {
    const [x, y] = [i % across, Math.floor(i / across)];
    atlas.putImageData(thumbnail, x * side, y * side);
    const { caption = path.replace(/^.*\/|\.\w+$/g, ""), columns } = entries[i];
    return { caption, aspect, miniature, closeUp, columns };
  });
  // The contact sheet shows the middle square of each work.
  works.forEach(({ aspect }, i) => {
    const [x, y] = [i % across, Math.floor(i / across)];
    const [wide, high] = [side * Math.min(1 / aspect, 1), side * Math.min(aspect, 1)];
    const [left, top] = [x * side + (side - wide) / 2, y * side + (side - high) / 2];
    sheet.drawImage(atlas.canvas, left, top, wide, high, x * cell, y * cell, cell, cell);
  });
  const damaged = pictures.filter((_, i) => !made[i]).map(({ path }) => path);
  const collection: Collection = { works, across, damaged, atlas: await bytesOf(atlas.canvas, "image/jpeg") };
  const png = await bytesOf(sheet.canvas, "image/png");
  const chunk = pngChunk(COLLECTION_CHUNK, encode(collection));
  return concatBytes(
    png.subarray(0, AFTER_HEADER),
    chunk,
    png.subarray(AFTER_HEADER),
  ) as Uint8Array<ArrayBuffer>;
}
