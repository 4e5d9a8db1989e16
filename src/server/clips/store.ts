// Decoded clips, one to a folder: its segments, each named by its hash, and its own small file for each stamp.

import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Clip, clipOf, HASH, segmentPath } from "../../sources/clip.ts";
import type { ClipKey } from "../../sources/footage.ts";
import { sha256 } from "../checksum.ts";
import { cannotWrite } from "../failure.ts";
import { makeFolder, writeWhole } from "../output.ts";
import { workRoot } from "../work/work-folder.ts";

const hashOf = (bytes: Uint8Array): string => sha256(bytes).toString("hex", 0, 8);

/** The file at an address such as `clips/FOLDER/SEGMENT`. Every studio and command of one user shares these. */
export function storedPath(address: string): string {
  const [root, ...names] = address.split("/");
  if (root !== "clips" || names.length !== 2 || !names.every((name) => HASH.test(name)))
    throw new Error(`"${address}" is not a file of a clip.`);
  return join(workRoot(), address);
}

export const clipFilePath = (key: ClipKey): string => `${storedPath(segmentPath(key, key.stamp))}.png`;

export async function writeStored(path: string, bytes: Uint8Array): Promise<void> {
  await makeFolder(dirname(path))
    .then(() => writeWhole(path, (temporary) => writeFile(temporary, bytes), `${path}.${randomUUID()}`))
    .catch(cannotWrite(dirname(path)));
}

/** Stores a segment, and gives its name. */
export async function writeSegment(folder: string, bytes: Uint8Array): Promise<string> {
  const segment = hashOf(bytes);
  await writeStored(storedPath(segmentPath({ folder }, segment)), bytes);
  return segment;
}

/** Deletes a clip's folder, unless an import into it has ever been finished. */
export async function discardUnfinished(folder: string): Promise<void> {
  const path = dirname(storedPath(segmentPath({ folder }, folder)));
  const names = await readdir(path).catch(() => []);
  if (!names.some((name) => name.endsWith(".png")))
    await rm(path, { recursive: true, force: true, maxRetries: 3 });
}

/** A segment, if it is there and whole. A damaged one is deleted, so that adding its clip again makes it anew. */
export async function readSegment(address: string): Promise<Uint8Array | undefined> {
  const path = storedPath(address);
  const bytes = await readFile(path).catch(() => undefined);
  if (!bytes || hashOf(bytes) === basename(path)) return bytes;
  await rm(path, { force: true });
  return undefined;
}

/** The addresses of a clip's frames. */
export const frameSegments = (clip: Clip): string[] => clip.segments.map((each) => segmentPath(clip, each));

export const hasSegments = (addresses: readonly string[]): boolean =>
  addresses.every((address) => existsSync(storedPath(address)));

/** A clip's own file, if it was made before and all its segments are still there. It is empty for what is no clip. */
export async function findClip(key: ClipKey): Promise<Uint8Array | undefined> {
  try {
    const bytes = await readFile(clipFilePath(key));
    if (bytes.length === 0) return bytes;
    const clip = clipOf({ name: "", bytes })!;
    const sound = clip.sound?.segments.map((each) => segmentPath(clip, each)) ?? [];
    return hasSegments([...frameSegments(clip), ...sound]) ? bytes : undefined;
  } catch {
    return undefined;
  }
}
