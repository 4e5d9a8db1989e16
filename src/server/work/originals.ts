// A collection holds only small copies of its works. The work folder notes where their files are, for close-ups and
// prints. Those paths never enter a scene.

import { readdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, extname, join } from "node:path";
import type { Collection } from "../../sources/collection.ts";
import type { FolderFile } from "../../sources/folder-files.ts";
import { workFiles } from "../../sources/work-files.ts";
import { writeWhole } from "../output.ts";
import { privateHeaders, type Route } from "../server.ts";
import { workRoot } from "./work-folder.ts";

const INDEX = ".originals.json";

/** Where collections are kept, each in a folder of its own. */
export const collectionCache = (): string => join(workRoot(), "collections");

/** Notes, beside a collection's file, where the files of its works are now. */
export function noteOriginals(
  path: string,
  collection: Collection,
  folder: string,
  files: readonly FolderFile[],
): Promise<void> {
  const index = workFiles(collection, files).map(([key, file]) => [
    key,
    { ...file, path: join(folder, file.path) },
  ]);
  return writeWhole(join(dirname(path), INDEX), (temporary) =>
    writeFile(temporary, JSON.stringify(Object.fromEntries(index))),
  );
}

async function readIndexes(): Promise<Record<string, FolderFile>[]> {
  const cache = collectionCache();
  const read = (name: string) =>
    readFile(join(cache, name, INDEX), "utf8")
      .then(JSON.parse)
      .catch(() => ({}));
  return Promise.all((await readdir(cache).catch(() => [])).map(read));
}

/** A route that gives a work's own file by its key, or nothing if that file has gone or changed. */
export function originalRoutes(): Record<string, Route> {
  let indexes: Record<string, FolderFile>[] = [];
  const find = async (key: string): Promise<string | undefined> => {
    for (const { path, size, modified } of indexes.flatMap((index) =>
      Object.hasOwn(index, key) ? index[key] : [],
    )) {
      const stats = await stat(path).catch(() => undefined);
      if (stats?.size === size && stats.mtimeMs === modified) return path;
    }
  };
  return {
    async "GET /original"(_request, response, { searchParams }) {
      const key = searchParams.get("key") ?? "";
      const path = (await find(key)) ?? ((indexes = await readIndexes()) && (await find(key)));
      const bytes = path && (await readFile(path));
      const headers = { ...privateHeaders("application/octet-stream"), "x-extension": extname(path ?? "") };
      response.writeHead(bytes ? 200 : 204, headers).end(bytes);
    },
  };
}
