import { existsSync, openAsBlob } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import type { Subject } from "../../engine/film/renderer.ts";
import { isPng, sceneInPng } from "../../engine/png-chunks.ts";
import { MAX_SCENE_BYTES } from "../../engine/scene-file.ts";
import type { TakeFile } from "../../engine/take/take.ts";
import type { RenderOptions } from "./command.ts";
import { describeFailure } from "./failure.ts";

const NO_SCENES = /\.(jpe?g|webp|gif|avif|hei[cf]|bmp|svg|[ct]sv)$/i;

/** Reads a file that the artist named, or says why not. */
export async function readInput(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size <= MAX_SCENE_BYTES) return await readFile(path);
  } catch (error) {
    throw new Error(`Cannot read "${path}": ${describeFailure(error)}.`, { cause: error });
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

/** The settings that `--source`, `--preset`, `--seed`, `--backend` and `--set` give. */
export function readSettings({
  source,
  preset,
  seed,
  backend,
  set = [],
}: Pick<RenderOptions, "source" | "preset" | "seed" | "backend" | "set">): Record<string, string> {
  const pairs = set.map((pair) => {
    const [, key, value] = /^\s*([^=]+?)\s*=(.*)$/s.exec(pair) ?? [];
    if (!key) throw new Error(`--set takes key=value, not "${pair}".`);
    return [key, value];
  });
  const flags = Object.entries({ source, preset, seed, backend }).filter(([, value]) => value !== undefined);
  const settings: Record<string, string> = Object.fromEntries([...flags, ...pairs]);
  const words = /^text:(.*)$/is.exec(settings.source ?? "")?.[1];
  return words === undefined ? settings : { ...settings, source: "text", "text.words": words };
}

/** What the command's argument and flags ask for. Every kind of input to `render` starts here. */
export async function readSubject(
  input: string,
  options: RenderOptions,
  take?: TakeFile,
  piece?: string,
): Promise<Subject> {
  if (take)
    return {
      settings: {},
      carryOn: false,
      take: { name: take.name, size: take.size, limited: !options.allowFlashes },
    };
  if (options.allowFlashes)
    throw new Error("--allow-flashes applies to a take: nothing else is rendered through the flash limiter.");
  const settings = readSettings(options);
  const carryOn = options.continue ?? false;
  // A bare word is a piece, unless it is also a file; a folder of frames is often named after its piece.
  const isFile = !piece && (/[./\\]/.test(input) || (existsSync(input) && (await stat(input)).isFile()));
  if (isFile && NO_SCENES.test(input))
    throw new Error(
      `"${input}" is no piece or scene. Name a piece, and give it a picture with --source or a table with --set data=.`,
    );
  if (isFile)
    return { settings, carryOn, sceneFile: { name: basename(input), bytes: await readScene(input) } };
  if (carryOn)
    throw new Error("--continue goes on from a scene file's saved moment, so it needs a scene file.");
  return { settings: { ...settings, piece: piece ?? input }, carryOn };
}
