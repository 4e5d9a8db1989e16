import { sha256 } from "@noble/hashes/sha2";
import { bytesToHex } from "@noble/hashes/utils";
import { idOf } from "../../sources/media-id.ts";
import { readWorkingPng } from "../../sources/picture.ts";
import type { Raster } from "../../sources/source.ts";
import { workingPngOf, workingPngOfFile } from "./decode.ts";
import { fullSizeOf, withOriginal } from "./full-size.ts";
import { answerWith } from "./one-job.ts";

/** A user's file, with its pixels if it is a drawing that the page has rasterized, or a working PNG. */
export type ImportJob = { file: Blob; bitmap?: ImageBitmap } | { stored: Uint8Array };
/** A working PNG and the pixels that it holds. The id is empty for a stored one, which has its own. */
export type WorkingPicture = { id: string; bytes: Uint8Array; raster: Raster; digest?: string };

async function work(job: ImportJob): Promise<WorkingPicture> {
  if ("stored" in job) return { id: "", bytes: job.stored, raster: readWorkingPng(job.stored) };
  let original: Uint8Array | undefined;
  const bytes = await (job.bitmap
    ? workingPngOf(job.bitmap)
    : workingPngOfFile(job.file, async (...whole) => (original = await fullSizeOf(...whole))));
  // Read back from the PNG, these are the very pixels that another machine will get from the scene.
  const raster = readWorkingPng(bytes);
  if (!raster.rgba.some((level, i) => i % 4 === 3 && level > 0))
    throw new Error("every pixel in it is clear, so there is nothing to learn from");
  return {
    id: idOf(bytes),
    bytes: original ? withOriginal(bytes, original) : bytes,
    raster,
    digest: bytesToHex(sha256(new Uint8Array(await job.file.arrayBuffer()))),
  };
}

answerWith(work, ({ raster }) => [raster.rgba.buffer, raster.heights.buffer]);
