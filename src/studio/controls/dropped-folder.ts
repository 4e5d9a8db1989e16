import { createStore, get, set } from "idb-keyval";
import { collect, type ReadableFile } from "../../media/import/folder/collect.ts";
import { rememberFiles } from "../../media/import/folder/originals.ts";
import { chooseFiles, describeFiles } from "../../sources/folder-files.ts";
import { element } from "../dom.ts";
import type { Messages } from "../messages.ts";

/** How many folders the browser keeps ready. */
const KEPT = 3;
const CACHE_KEY = "recent";

async function filesIn(entry: FileSystemEntry, path: string): Promise<ReadableFile[]> {
  if (entry.isFile) {
    // A file that cannot be opened counts as empty, and so is listed as damaged.
    const file = await new Promise<File>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], path, { lastModified: 0 }))),
    );
    return [{ path, size: file.size, modified: file.lastModified, read: async () => file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ReadableFile[][] = [];
  // A reader gives its entries in batches, and then an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return found.flat();
    const shown = batch.filter(({ name }) => !name.startsWith("."));
    found.push(
      ...(await Promise.all(shown.map((each) => filesIn(each, `${path && `${path}/`}${each.name}`)))),
    );
  }
}

/** A dropped folder as one collection file. */
export async function readFolder(folder: FileSystemEntry, messages: Messages): Promise<File> {
  const files = chooseFiles(folder.name, await filesIn(folder, ""));
  const collection = await collectOnce(folder.name, files, messages);
  await rememberFiles(collection, files);
  return collection;
}

/** Makes a collection only if its folder has changed since the last time. */
async function collectOnce(name: string, files: readonly ReadableFile[], messages: Messages): Promise<File> {
  const [listing, store] = [describeFiles(files), createStore("somscape-folders", "collections")];
  const recent = (await get<[listing: string, file: Blob][]>(CACHE_KEY, store)) ?? [];
  const cached = recent.find(([kept]) => kept === listing)?.[1];
  if (cached) return new File([cached], name);

  const bar = element("progress", { value: "0", "aria-label": `Reading ${name}` });
  const done = messages.progress(`Making thumbnails of ${name}…`, bar);
  const bytes = await collect(name, files, (count, total) => (bar.value = count / total)).finally(done);
  const file = new File([bytes], name);
  // A full disk only costs the next drop its speed.
  await set(CACHE_KEY, [[listing, file], ...recent].slice(0, KEPT), store).catch(() => {});
  return file;
}
