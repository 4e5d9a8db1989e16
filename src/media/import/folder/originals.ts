// Finds the files that a collection's works were made from, for close-ups and prints. A page that shows a piece to
// others, such as a site, never does.

import { findLargerWith } from "../../../render/originals.ts";
import { collectionOf } from "../../../sources/collection.ts";
import { workFiles, workKey } from "../../../sources/work-files.ts";
import { closeUpOf, type ReadableFile } from "./collect.ts";

const dropped = new Map<string, ReadableFile>();

/** Remembers a dropped folder's files for as long as the page is open. */
export async function rememberFiles(collection: File, files: readonly ReadableFile[]): Promise<void> {
  const bytes = new Uint8Array(await collection.arrayBuffer());
  for (const [key, file] of workFiles(collectionOf({ name: collection.name, bytes })!, files))
    dropped.set(key, file);
}

/** The file of a folder that a command was given, which the local server knows. */
async function fetchFile(key: string): Promise<ReadableFile | undefined> {
  const response = await fetch(`original?key=${key}`);
  if (response.status !== 200) return undefined;
  const file = await response.blob();
  const path = response.headers.get("x-extension") ?? "";
  return { path, size: file.size, modified: 0, read: async () => file };
}

/** Has this page draw large works from their own files. */
export function drawFromOriginals(): void {
  findLargerWith(async (closeUp, long) => {
    const key = workKey(closeUp);
    const file = dropped.get(key) ?? (await fetchFile(key));
    return file && closeUpOf(file, long);
  });
}
