import * as z from "zod/mini";
import { jsonFile, readFile, writeFiles } from "../../live/work/files.ts";
import { collect } from "../../media/import/folder/collect.ts";
import { rememberFiles } from "../../media/import/folder/originals.ts";
import { importStored, preparePicture } from "../../media/import/index.ts";
import { collectionOf } from "../../sources/collection.ts";
import { chooseFiles, describeFiles } from "../../sources/folder-files.ts";
import { idOf } from "../../sources/media-id.ts";
import type { Media } from "../../sources/media.ts";
import type { Messages } from "../messages.ts";
import { findStoredFile, mediaPath, storeNow } from "../storage/media-files.ts";
import { type ListedFile, type NamedFile, withStats } from "./picture-folder.ts";

/** A folder is recognized by its files' names, and by the sizes and times of at most this many of them. */
const SAMPLED = 200;

/** What the work folder notes of a folder: its collection's id, and a hash of all its files' sizes and times. */
const noteSchema = z.object({ id: z.string(), stamp: z.string() });

/** The collection that a note names, if it is still stored. */
async function findCollection(path: string, name: string) {
  const { id, stamp } = noteSchema.parse(JSON.parse((await (await readFile(path))?.text()) ?? "{}"));
  const stored = await findStoredFile(id);
  if (!stored || !collectionOf(stored)) return undefined;
  // Another view of the bytes has the autosave store a renamed folder under its new name.
  const media = stored.name === name ? stored : { ...stored, name, bytes: stored.bytes.subarray() };
  await preparePicture(media);
  return { media, stamp };
}

async function makeCollection(
  name: string,
  files: readonly ListedFile[],
  messages: Messages,
): Promise<Media> {
  const stop = new AbortController();
  const progress = messages.progress((reason) => stop.abort(reason));
  const report = (done: number, total: number): void =>
    progress.update(`Making thumbnails of ${name}`, done / total);
  try {
    const media = await importStored({ name, bytes: await collect(name, files, report, stop.signal) });
    await storeNow(media);
    stop.signal.throwIfAborted();
    return media;
  } finally {
    progress.end();
  }
}

/**
 * Gives a folder as one collection. One that was read before comes at once. If a look at all of its files then finds
 * that some have changed, a new collection follows.
 */
export async function* readFolder(
  name: string,
  all: readonly NamedFile[],
  messages: Messages,
): AsyncGenerator<Media> {
  const named = chooseFiles(name, all);
  const sample = await withStats(named.filter((_, i) => i % Math.ceil(named.length / SAMPLED) === 0));
  const note = `${mediaPath(named.map(({ path }) => path).join("\n") + describeFiles(sample))}.json`;
  const found = await findCollection(note, name).catch(() => undefined);
  if (found) yield found.media;

  const files = await withStats(named);
  const stamp = idOf(new TextEncoder().encode(describeFiles(files)));
  const media = found?.stamp === stamp ? found.media : await makeCollection(name, files, messages);
  rememberFiles(media.id, collectionOf(media)!, files);
  // A full disk only costs the next drop its speed.
  void writeFiles(jsonFile(note, { id: media.id, stamp })).catch(() => {});
  if (media.id !== found?.media.id) yield media;
}
