import { existsSync, openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { isPng, sceneInPng } from "../formats/scene/png-chunks.ts";
import { MAX_SCENE_BYTES } from "../formats/scene/scene-file.ts";
import { cannotRead } from "./failure.ts";

/** Reads a file that the artist named, or says why not. */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size <= MAX_SCENE_BYTES) return await readFile(path);
  } catch (error) {
    throw cannotRead(path, error);
  }
  throw new Error(`Cannot read "${path}": it is over the limit of ${MAX_SCENE_BYTES >> 20} MB.`);
}

/** A scene file's bytes, whether it stands alone or is inside a still. */
export async function readScene(path: string): Promise<Uint8Array> {
  const file = existsSync(path) && (await stat(path)).isFile() && (await openAsBlob(path));
  if (!file || !(await isPng(file))) return readInput(path);
  const scene = await sceneInPng(file, `"${path}"`);
  if (scene) return scene;
  throw new Error(
    `"${path}" carries no scene: somscape did not save it as a still, or another program has changed it. ` +
      "To learn from it as a picture, name a piece and give it to --source.",
  );
}
