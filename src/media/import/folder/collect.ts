import { causeOf } from "../../../math/message.ts";
import { clamp } from "../../../math/scalar.ts";
import { type FolderFile, isCsv } from "../../../sources/folder-files.ts";
import { checkTableSize } from "../../../sources/table/table.ts";
import { checkFileSize } from "../limits.ts";
import { askOnce } from "../one-job.ts";
import { drawSvg } from "../svg.ts";
import type { ColumnsJob } from "./columns-worker.ts";
import type { FolderEntry } from "./columns.ts";
import { packCollection } from "./pack.ts";
import type { ThumbnailJob, Thumbnails } from "./thumbnail-worker.ts";

/** The side of the atlas, which every WebGL 2 device in use can hold. */
const ATLAS_SIDE = 4096;
/** The files of a larger folder take memory too, so its atlas is smaller. It still has more pixels than a 4K screen. */
const [MANY, SMALL_ATLAS_SIDE] = [5000, 3200];
/** The close-ups share about this many pixels, unless that would leave each less than 256 a side. */
const CLOSE_UP_PIXELS = 400e6;
/** And they share about this many bytes, however busy the pictures are. */
const CLOSE_UP_BYTES = 75e6;
/** Each may hold a whole decoded photo, so more would take too much memory. */
const MOST_WORKERS = 4;
/** A worker is replaced after this many pictures or bytes, which frees the files and images that it has kept. */
const WORKER_LIFE = { pictures: 50, bytes: 40e6 };

/** A file of a folder that can be read when its turn comes. */
export interface ReadableFile extends Pick<FolderFile, "path" | "size"> {
  read(): Promise<Pick<Blob, "arrayBuffer">>;
}

type OnProgress = (done: number, total: number) => void;

/** Frees an array now, where the browser can, and not at some garbage collection. No web API may have seen it. */
const release = ({ buffer }: ArrayBufferView): void =>
  void (buffer as { transfer?(length: number): unknown }).transfer?.(0);

async function pictureOf(file: ReadableFile): Promise<ArrayBuffer | ImageBitmap> {
  const isDrawing = /\.svg$/i.test(file.path);
  checkFileSize(file.size, isDrawing ? "drawing" : "picture");
  const bytes = await (await file.read()).arrayBuffer();
  return isDrawing ? drawSvg(new File([bytes], file.path)) : bytes;
}

/** The sizes that suit a collection of this many pictures. */
export const sizesFor = (count: number): Omit<ThumbnailJob, "picture"> => ({
  thumbnailSide: Math.min(
    Math.floor((count > MANY ? SMALL_ATLAS_SIDE : ATLAS_SIDE) / Math.ceil(Math.sqrt(count))),
    512,
  ),
  closeUpSide: Math.round(clamp(Math.sqrt(CLOSE_UP_PIXELS / count), 256, 1600)),
  closeUpBytes: CLOSE_UP_BYTES / count,
});

/** Makes the thumbnails of each file in a pool of workers. A file that cannot be read gives null. */
export async function thumbnailsOf(
  files: readonly ReadableFile[],
  sizes: ReturnType<typeof sizesFor>,
  onProgress?: OnProgress,
  signal?: AbortSignal,
): Promise<(Thumbnails | null)[]> {
  const all: (Thumbnails | null)[] = [];
  let done = 0;
  let next = 0;
  const run = async (worker: Worker): Promise<void> => {
    const failed = new Promise<never>((_, reject) => {
      worker.onerror = () => reject(new Error("The picture decoder did not start. Try again."));
    });
    failed.catch(() => {});
    for (
      let { pictures, bytes } = WORKER_LIFE;
      pictures > 0 && bytes > 0 && next < files.length;
      pictures--
    ) {
      signal?.throwIfAborted();
      const index = next++;
      bytes -= files[index].size;
      const picture = await pictureOf(files[index]).catch(() => null);
      const made = new Promise<Thumbnails | null>((resolve) => {
        worker.onmessage = ({ data }: MessageEvent<Thumbnails | null>) => resolve(data);
        if (!picture) resolve(null);
        else worker.postMessage({ picture, ...sizes }, [picture]);
      });
      all[index] = await Promise.race([made, failed]);
      onProgress?.(++done, files.length);
    }
  };
  const keepWorking = async (): Promise<void> => {
    while (next < files.length) {
      const worker = new Worker(new URL("./thumbnail-worker.ts", import.meta.url), { type: "module" });
      await run(worker).finally(() => worker.terminate());
    }
  };
  await Promise.all(
    Array.from({ length: Math.min(navigator.hardwareConcurrency, MOST_WORKERS) }, keepWorking),
  );
  return all;
}

/** A file's close-up again, up to this many pixels long. */
export async function closeUpOf(file: ReadableFile, long: number): Promise<Blob | undefined> {
  const [made] = await thumbnailsOf([file], { thumbnailSide: 8, closeUpSide: long, closeUpBytes: Infinity });
  return made ? new Blob([made.closeUp]) : undefined;
}

/** In a worker, since a file of embeddings takes seconds to read. */
async function readEntries(
  csv: ReadableFile,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<FolderEntry[] | undefined> {
  try {
    checkTableSize("bytes", csv.size);
    const job: ColumnsJob = { csv: await (await csv.read()).arrayBuffer(), paths };
    const worker = new Worker(new URL("./columns-worker.ts", import.meta.url), { type: "module" });
    return await askOnce(worker, "Its reader", job, { transfer: [job.csv], signal });
  } catch (error) {
    signal?.throwIfAborted();
    // With no `cause`, since a folder has no settings that could answer a table's question.
    throw new Error(`Cannot use "${csv.path}". ${causeOf(error)}.`);
  }
}

/** Reads a folder's files into one collection file. `onProgress` hears how many pictures are done. */
export async function collect(
  name: string,
  files: readonly ReadableFile[],
  onProgress: OnProgress,
  signal?: AbortSignal,
): Promise<Uint8Array<ArrayBuffer>> {
  const pictures = files.filter((file) => !isCsv(file));
  const csv = files.find(isCsv);
  const paths = pictures.map(({ path }) => path);
  onProgress(0, paths.length);
  // This comes first, so that a mistake in it is reported at once.
  const entries = csv && (await readEntries(csv, paths, signal));
  const made = await thumbnailsOf(pictures, sizesFor(pictures.length), onProgress, signal);
  const good = pictures.flatMap(({ path }, i) => (made[i] ? [{ path, ...entries?.[i], ...made[i] }] : []));
  if (good.length === 0) throw new Error(`Cannot use "${name}": none of its pictures can be read.`);
  const damaged = paths.filter((_, i) => !made[i]);
  return packCollection(good, { damaged, ...(csv && !entries && { unmatched: csv.path }) }, release);
}
