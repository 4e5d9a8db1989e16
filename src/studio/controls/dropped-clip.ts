import { type ClipProgress, importClip } from "../../media/import/clip/index.ts";
import { importAs } from "../../media/import/index.ts";
import { hasVideoEnding } from "../../sources/clip.ts";
import { picturesIn } from "../../sources/folder-files.ts";
import { HEAD_BYTES, isFootage, numberedFrames } from "../../sources/footage.ts";
import type { Media } from "../../sources/media.ts";
import type { Messages } from "../messages.ts";
import { type NamedFile, withStats } from "./picture-folder.ts";

export const clipProgress =
  (messages: Messages): ClipProgress =>
  (cancel) =>
    messages.progress(cancel);

/** A dropped video or animated GIF as a clip's own file. Any other file gives nothing. */
async function readClip(file: File, messages: Messages): Promise<File | undefined> {
  const { name, size, lastModified: modified } = file;
  const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
  if (size === 0 || !(hasVideoEnding(name) || isFootage(head))) return undefined;
  return importClip(
    { name, files: [{ path: name, size, modified, contents: file }] },
    clipProgress(messages),
  );
}

/** A dropped file as media of some kind. */
export const importDropped = async (kind: Media["kind"], file: File, messages: Messages): Promise<Media> =>
  importAs(kind, (kind === "picture" && (await readClip(file, messages))) || file);

/** A folder's files as a clip's own file, if they are the numbered frames of a film. */
export async function readFrames(
  name: string,
  all: readonly NamedFile[],
  messages: Messages,
): Promise<File | undefined> {
  const frames = numberedFrames(picturesIn(all));
  if (!frames) return undefined;
  const files = await Promise.all(
    (await withStats(frames)).map(async ({ read, ...file }) => ({ ...file, contents: await read() })),
  );
  return importClip({ name, files }, clipProgress(messages));
}
