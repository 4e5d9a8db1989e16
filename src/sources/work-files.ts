import CRC32 from "crc-32";
import type { Collection } from "./collection.ts";
import { type FolderFile, isCsv } from "./folder-files.ts";

/** Names a work by its stored close-up, so that a collection need not hold its files' paths. */
export const workKey = (closeUp: Uint8Array): string => `${CRC32.buf(closeUp) >>> 0}-${closeUp.length}`;

/** The file that each work was made from, by its key, given all the files that the collection was made from. */
export function workFiles<File extends Pick<FolderFile, "path">>(
  { works, damaged }: Collection,
  files: readonly File[],
): [string, File][] {
  const bad = new Set(damaged);
  const good = files.filter((file) => !isCsv(file) && !bad.has(file.path));
  return works.map(({ closeUp }, i) => [workKey(closeUp), good[i]]);
}
