import { randomUUID } from "node:crypto";
import { openAsBlob } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { clipFilePath, findClip } from "../../server/clips/store.ts";
import { cannotRead } from "../../server/failure.ts";
import { hasVideoEnding } from "../../sources/clip.ts";
import { type FolderFile, picturesIn } from "../../sources/folder-files.ts";
import { HEAD_BYTES, isFootage, keyOf, numberedFrames } from "../../sources/footage.ts";
import { collectionFile, filesIn, withImportPage } from "./folder-source.ts";

/** A name such as `frame%04d.png`. */
const PATTERN = /^(.*)%\d*d(\.\w+)$/;

async function readRange(path: string, from: number, to: number): Promise<Uint8Array> {
  const file = await openAsBlob(path).catch((error: unknown) => {
    throw cannotRead(path, error);
  });
  return new Uint8Array(await file.slice(from, to).arrayBuffer());
}

/** The path of the clip that some files in a folder make. They are decoded only the first time. */
async function clipFile(
  name: string,
  folder: string,
  files: readonly FolderFile[],
  { quiet = false, forced = false },
): Promise<string | undefined> {
  const pathOf = ({ path }: FolderFile): string => resolve(folder, path);
  const key = await keyOf(
    files.map((file) => ({ ...file, read: (from, to) => readRange(pathOf(file), from, to) })),
    forced,
  );
  if (!(await findClip(key))) {
    const listed = files.map((file) => ({ ...file, contents: randomUUID() }));
    const footage = new Map<string, string>(listed.map((file) => [file.contents, pathOf(file)]));
    await withImportPage({ footage }, quiet, (page) =>
      page.call("importClip", { name, files: listed, forced }),
    );
  }
  return (await stat(clipFilePath(key))).size > 0 ? clipFilePath(key) : undefined;
}

async function patternFile(path: string, quiet?: boolean): Promise<string | undefined> {
  const [, stem, ending] = PATTERN.exec(basename(path))!;
  const matches = ({ path: name }: FolderFile): boolean =>
    name.startsWith(stem) && name.endsWith(ending) && /^\d+$/.test(name.slice(stem.length, -ending.length));
  const frames = numberedFrames((await filesIn(dirname(path), "", false)).filter(matches));
  if (!frames) throw new Error(`Cannot use "${path}": it needs two or more frames, numbered without a gap.`);
  return clipFile(basename(path), dirname(path), frames, { quiet, forced: true });
}

/** Whether a path is a folder whose pictures may be the frames of a film. */
export const isNumberedFolder = async (path: string): Promise<boolean> =>
  !!(await stat(path).catch(() => undefined))?.isDirectory() &&
  !!numberedFrames(picturesIn(await filesIn(path)));

/**
 * The file to give a page in place of a video, numbered frames or a folder, which it cannot take whole. Any other path
 * gives nothing. With `asCollection`, a folder is never taken for the frames of a film.
 */
export async function standInFor(
  path: string,
  { quiet, asCollection }: { quiet?: boolean; asCollection?: boolean },
): Promise<string | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) return PATTERN.test(basename(path)) ? patternFile(path, quiet) : undefined;
  const name = basename(resolve(path));
  if (stats.isDirectory()) {
    const frames = !asCollection && numberedFrames(picturesIn(await filesIn(path)));
    return (frames && (await clipFile(name, path, frames, { quiet }))) || collectionFile(path, quiet);
  }
  if (!stats.isFile() || stats.size === 0) return undefined;
  if (!hasVideoEnding(name) && !isFootage(await readRange(path, 0, HEAD_BYTES))) return undefined;
  return clipFile(name, dirname(path), [{ path: name, size: stats.size, modified: stats.mtimeMs }], {
    quiet,
  });
}
