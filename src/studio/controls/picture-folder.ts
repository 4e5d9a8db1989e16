import { nextTask } from "ccapture.js";
import type { FolderFile } from "../../sources/folder-files.ts";

/** How many files are looked at between pauses for the piece. */
const BATCH = 100;

/** A file of a folder, of which only the path is known so far. */
export interface NamedFile {
  readonly path: string;
  read(this: void): Promise<File>;
}

export type ListedFile = NamedFile & FolderFile;

/** A folder that the artist has dropped or chosen. */
export interface PictureFolder {
  readonly name: string;
  list(): Promise<NamedFile[]>;
}

/** Adds each file's size and time. The browser asks the disk for them one by one, which for 10,000 takes seconds. */
export async function withStats(files: readonly NamedFile[]): Promise<ListedFile[]> {
  const add = async (file: NamedFile): Promise<ListedFile> => {
    const { size, lastModified: modified } = await file.read();
    return { ...file, size, modified };
  };
  const listed: ListedFile[] = [];
  while (listed.length < files.length) {
    if (listed.length > 0) await nextTask();
    listed.push(...(await Promise.all(files.slice(listed.length, listed.length + BATCH).map(add))));
  }
  return listed;
}

async function filesIn(entry: FileSystemEntry, path: string): Promise<NamedFile[]> {
  if (entry.isFile) {
    // A file that cannot be opened counts as empty, and so is listed as damaged.
    const read = (): Promise<File> =>
      new Promise((resolve) =>
        (entry as FileSystemFileEntry).file(resolve, () => resolve(new File([], path, { lastModified: 0 }))),
      );
    return [{ path, read }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: NamedFile[][] = [];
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
  list: async () =>
    files.map((file) => ({ path: file.webkitRelativePath.replace(/^[^/]*\//, ""), read: async () => file })),
});
