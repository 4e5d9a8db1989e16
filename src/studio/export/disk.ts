import { download, DOWNLOAD_MS } from "../dom.ts";

declare global {
  interface FileSystemFileHandle {
    remove(): Promise<void>;
  }
  interface Window {
    showSaveFilePicker?(options: {
      suggestedName: string;
      types: { accept: Record<string, string[]> }[];
    }): Promise<FileSystemFileHandle>;
  }
}

/** A file being written. Nothing of it shows until it is kept. */
export interface DiskFile {
  readonly name: string;
  write(this: void, chunk: FileSystemWriteChunkType): Promise<void>;
  keep(): Promise<void>;
  discard(): Promise<void>;
}

async function clearOld(folder: FileSystemDirectoryHandle): Promise<void> {
  for await (const entry of folder.values()) {
    const { lastModified } = await (entry as FileSystemFileHandle).getFile();
    // One that another tab is still writing is locked, and stays.
    if (Date.now() - lastModified >= DOWNLOAD_MS) await folder.removeEntry(entry.name).catch(() => {});
  }
}

/** Where a browser has no save dialog, the file grows in the site's private storage and is then downloaded. */
async function createDownload(name: string): Promise<DiskFile> {
  const folder = await (
    await navigator.storage.getDirectory()
  ).getDirectoryHandle("exports", { create: true });
  await clearOld(folder).catch(() => {});
  const handle = await folder.getFileHandle(crypto.randomUUID(), { create: true });
  const stream = await handle.createWritable();
  return {
    name,
    write: (chunk) => stream.write(chunk),
    async keep() {
      await stream.close();
      download(await handle.getFile(), name);
      setTimeout(() => clearOld(folder), DOWNLOAD_MS);
    },
    discard: () => stream.abort().finally(() => folder.removeEntry(handle.name)),
  };
}

/** Asks where to save a video, and gives nothing if the artist backs out. Call it straight from their click. */
export async function createVideoFile(
  stem: string,
  ending: string,
  mime: string,
): Promise<DiskFile | undefined> {
  const suggestedName = `${stem}.${ending}`;
  if (!window.showSaveFilePicker) return createDownload(suggestedName);
  const types = [{ accept: { [mime]: [`.${ending}`] } }];
  const handle = await window.showSaveFilePicker({ suggestedName, types }).catch((error: Error) => {
    if (error.name !== "AbortError") throw error;
  });
  if (!handle) return undefined;
  const stream = await handle.createWritable();
  return {
    name: handle.name,
    write: (chunk) => stream.write(chunk),
    keep: () => stream.close(),
    async discard() {
      await stream.abort();
      // The save dialog has already made an empty file.
      if ((await handle.getFile()).size === 0) await handle.remove();
    },
  };
}
