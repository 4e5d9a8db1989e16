// One store of clips serves all of a user's work folders. So it lists them, to know whose autosaves and takes to read.

import { createReadStream, existsSync } from "node:fs";
import { readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { HASH } from "../../sources/clip.ts";
import { sha256 } from "../checksum.ts";
import { workRoot } from "../work/work-folder.ts";
import { markUsed, writeStored } from "./store.ts";

const CLIP_DAYS = 90;
/** A work folder that is gone may be on a drive that is unplugged. It is waited for this long. */
const MISSING_DAYS = 365;
const DAY_MS = 24 * 60 * 60 * 1000;

const listPath = (): string => join(workRoot(), "clips", "work-folders");
const isOlder = async (path: string, days: number): Promise<boolean> =>
  Date.now() - (await stat(path)).mtimeMs > days * DAY_MS;
const pathsIn = async (folder: string): Promise<string[]> =>
  existsSync(folder) ? (await readdir(folder)).map((name) => join(folder, name)) : [];

/** Keeps the clips that a work folder's autosaves and takes refer to, from now on. */
export const listWorkFolder = (root: string): Promise<void> =>
  writeStored(join(listPath(), sha256(root).toString("hex", 0, 8)), Buffer.from(root));

/** Those of some clips' names that a file holds. Searching its bytes works on a damaged take too. */
async function namesIn(path: string, names: readonly string[]): Promise<string[]> {
  let [found, bytes] = [[] as string[], Buffer.alloc(0)];
  for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) {
    bytes = Buffer.concat([bytes.subarray(-names[0].length), chunk]);
    found = names.filter((name) => found.includes(name) || bytes.includes(name));
  }
  return found;
}

/** Removes the clips that have not been played for 90 days, and that no autosave or take refers to. */
export async function pruneClips(): Promise<void> {
  const store = join(workRoot(), "clips");
  const idle: string[] = [];
  for (const name of await readdir(store))
    if (HASH.test(name) && (await isOlder(join(store, name), CLIP_DAYS))) idle.push(name);
  if (idle.length === 0) return;

  const roots = new Set([workRoot()]);
  for (const note of await pathsIn(listPath())) {
    const root = await readFile(note, "utf8");
    if (existsSync(root)) roots.add(root);
    else if (!(await isOlder(note, MISSING_DAYS))) return;
  }
  for (const folder of [...roots].flatMap((root) => [join(root, "media"), join(root, "takes")]))
    for (const path of await pathsIn(folder)) await Promise.all((await namesIn(path, idle)).map(markUsed));
  for (const name of idle)
    if (await isOlder(join(store, name), CLIP_DAYS)) await rm(join(store, name), { recursive: true });
}
