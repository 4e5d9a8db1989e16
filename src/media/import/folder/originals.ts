// Finds the files that a collection's works were made from, for close-ups and prints. A page on another
// machine, such as a site or a view, never does.

import { findLargerWith } from "../../../render/originals.ts";
import type { Collection } from "../../../sources/collection.ts";
import { workFiles, workKey } from "../../../sources/work-files.ts";
import { closeUpOf, type ReadableFile } from "./collect.ts";

/** For each folder of this visit: its files by their keys, which are worked out when first needed. */
const folders = new Map<string, () => ReadonlyMap<string, ReadableFile>>();

/** Remembers a folder's files for as long as the page is open. */
export function rememberFiles(id: string, collection: Collection, files: readonly ReadableFile[]): void {
  let byKey: Map<string, ReadableFile> | undefined;
  folders.set(id, () => (byKey ??= new Map(workFiles(collection, files))));
}

/** The file of a folder that a command was given, which the local server knows. */
async function fetchFile(key: string): Promise<ReadableFile | undefined> {
  const response = await fetch(`original?key=${key}`);
  if (response.status !== 200) return undefined;
  const file = await response.blob();
  const path = response.headers.get("x-extension") ?? "";
  return { path, size: file.size, read: async () => file };
}

/** Has this page draw large works from their own files. */
export function drawFromOriginals(): void {
  findLargerWith(async (closeUp, long) => {
    const key = workKey(closeUp);
    const file =
      [...folders.values()].map((files) => files().get(key)).find(Boolean) ?? (await fetchFile(key));
    return file && closeUpOf(file, long);
  });
}
