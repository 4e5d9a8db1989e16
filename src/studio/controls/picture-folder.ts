import { createStore, get, set } from "idb-keyval";
import { collect, type ReadableFile } from "../../media/import/folder/collect.ts";
import { rememberFiles } from "../../media/import/folder/originals.ts";
import { importFile } from "../../media/import/index.ts";
import { collectionOf } from "../../sources/collection.ts";
import { chooseFiles, describeFiles, type FolderFile } from "../../sources/folder-files.ts";
import type { Media } from "../../sources/media.ts";
import { element } from "../dom.ts";
import type { Messages } from "../messages.ts";

/** How many folders the browser keeps ready. */
const KEPT = 3;
const CACHE_KEY = "recent";

/** A folder that the artist has dropped or chosen. */
export interface PictureFolder {
  readonly name: string;
  list(): Promise<ListedFile[]>;
}

type ListedFile = ReadableFile & FolderFile;

const listed = (file: File, path: string): ListedFile => ({
  path,
  size: file.size,
  modified: file.lastModified,
  read: async () => file,
});

async function filesIn(entry: FileSystemEntry, path: string): Promise<ListedFile[]> {
  if (entry.isFile) {
    // A file that cannot be opened counts as empty, and so is listed as damaged.
    const file = await new Promise<File>((resolve) =>
      (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], path, { lastModified: 0 }))),
    );
    return [listed(file, path)];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: ListedFile[][] = [];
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

export const droppedFolder = (entry: FileSystemEntry): PictureFolder => ({
  name: entry.name,
  list: () => filesIn(entry, ""),
});

/** The folder whose files a file dialog gave. */
export const chosenFolder = (files: readonly File[]): PictureFolder => ({
  name: files[0].webkitRelativePath.split("/")[0],
  list: async () => files.map((file) => listed(file, file.webkitRelativePath.replace(/^[^/]*\//, ""))),
});

/** A folder as one collection. */
export async function readFolder(
  name: string,
  all: readonly ListedFile[],
  messages: Messages,
): Promise<Media> {
  const files = chooseFiles(name, all);
  const media = await importFile(await collectOnce(name, files, messages));
  rememberFiles(media.id, collectionOf(media)!, files);
  return media;
}

/** Makes a collection's file only if its folder has changed since the last time. */
async function collectOnce(name: string, files: readonly ListedFile[], messages: Messages): Promise<File> {
  const [listing, store] = [describeFiles(files), createStore("somscape-folders", "collections")];
  const recent = (await get<[listing: string, file: Blob][]>(CACHE_KEY, store)) ?? [];
  const cached = recent.find(([kept]) => kept === listing)?.[1];
  if (cached) return new File([cached], name);

  const bar = element("progress", { value: "0", "aria-label": `Reading ${name}` });
  const done = messages.progress(`Making thumbnails of ${name}…`, bar);
  const made = await collect(name, files, (count, total) => (bar.value = count / total)).finally(done);
  const file = new File([made], name);
  // A full disk only costs the next drop its speed.
  await set(CACHE_KEY, [[listing, file], ...recent].slice(0, KEPT), store).catch(() => {});
  return file;
}
