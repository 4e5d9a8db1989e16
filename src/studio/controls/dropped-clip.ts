import { type ClipProgress, importClip } from "../../media/import/clip/index.ts";
import type { ReadableFile } from "../../media/import/folder/collect.ts";
import { importAs } from "../../media/import/index.ts";
import { hasVideoEnding } from "../../sources/clip.ts";
import { type FolderFile, picturesIn } from "../../sources/folder-files.ts";
import { HEAD_BYTES, isFootage, numberedFrames } from "../../sources/footage.ts";
import type { Media } from "../../sources/media.ts";
import { element } from "../dom.ts";
import type { Messages } from "../messages.ts";

/** Shows each stage of an import as a message with a bar. */
export const clipProgress =
  (messages: Messages): ClipProgress =>
  () => {
    const bar = element("progress", { "aria-label": "Reading the clip" });
    let shown: { status: string; end: () => void } | undefined;
    return {
      update(status, share) {
        bar.value = share;
        if (status === shown?.status) return;
        shown?.end();
        shown = { status, end: messages.progress(`${status}…`, bar) };
      },
      end: () => shown?.end(),
    };
  };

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
  all: readonly (ReadableFile & FolderFile)[],
  messages: Messages,
): Promise<File | undefined> {
  const frames = numberedFrames(picturesIn(all));
  if (!frames) return undefined;
  const files = await Promise.all(
    frames.map(async ({ read, ...file }) => ({ ...file, contents: await read() })),
  );
  return importClip({ name, files }, clipProgress(messages));
}
