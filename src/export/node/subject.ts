import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { RenderSubject } from "../protocol.ts";
import type { TakeFile } from "../../formats/take/reader.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import type { FolderContents } from "../../server/folder/folder.ts";
import { isSketchPath } from "../../server/folder/find.ts";
import { readScene } from "../../server/input.ts";
import { readSettings } from "../../server/setting-flags.ts";
import { PICTURE_KEYS } from "../../sketch/source/clip-time.ts";
import { takesFolder } from "../../sources/folder-files.ts";
import { hasVideoEnding } from "../../sources/clip.ts";
import { isNumberedFolder, standInFor } from "./clip-source.ts";
import { BUNDLED } from "./folder-source.ts";
import type { RenderOptions } from "./options.ts";
import { FIRST_SOURCE, splitLayerKey } from "../../sketch/params/layers.ts";

const BUILT_IN = Object.keys(import.meta.glob(["../../../sketches/*.{ts,js}", "!**/index.ts"])).map((path) =>
  basename(path).slice(0, -3),
);
export const NO_CAMERA =
  "Its source is the camera, which a render cannot wait for. Record a take in the studio, under Perform, and " +
  "render that, or choose a picture with --source.";
const NO_SCENES = /\.(jpe?g|webp|gif|avif|hei[cf]|bmp|svg|[ct]sv)$/i;

/** What the command's argument and flags ask for. Every kind of input to `render` starts here. */
export async function readSubject(
  input: string,
  options: RenderOptions,
  take?: TakeFile,
  piece?: string,
): Promise<RenderSubject> {
  if (take)
    return {
      settings: {},
      carryOn: false,
      take: { name: take.name, size: take.size, byTheClock: !!options.audio },
    };
  const settings = readSettings(options);
  const standIns: Record<string, string> = {};
  for (const [key, path] of Object.entries(settings)) {
    const [, own] = splitLayerKey(key);
    const isName = [...BUNDLED, ...sourceParams["source.second"].options, FIRST_SOURCE].includes(path);
    const isPicture =
      PICTURE_KEYS.includes(own) || takesFolder(key) || (hasVideoEnding(path) && own !== "text.words");
    if (!isPicture || isName || isSketchPath(path)) continue;
    // Whether numbered pictures are a film depends on the piece, which only the page has.
    const standIn = (await isNumberedFolder(path)) ? path : await standInFor(path, { quiet: options.quiet });
    if (standIn) standIns[key] = standIn;
  }
  const carryOn = options.continue ?? false;
  // A bare word is a piece, unless it is also a file; a folder of frames is often named after its piece.
  const isFile = !piece && (/[./\\]/.test(input) || (existsSync(input) && (await stat(input)).isFile()));
  if (isFile && (NO_SCENES.test(input) || hasVideoEnding(input)))
    throw new Error(
      `"${input}" is no piece or scene. Name a piece, and give it a picture with --source or a table with --set data=.`,
    );
  if (isFile)
    return {
      settings,
      standIns,
      carryOn,
      sceneFile: { name: basename(input), bytes: await readScene(input) },
    };
  if (carryOn)
    throw new Error("--continue goes on from a scene file's saved moment, so it needs a scene file.");
  return { settings: { ...settings, piece: piece ?? input }, standIns, carryOn };
}

/** Refuses a mistyped piece before a browser is started for it. The artist's sketches are not run. */
export function checkPiece({ settings }: RenderSubject, { pieces }: FolderContents): void {
  const ids = [...new Set([...pieces.map(({ id }) => id), ...BUILT_IN])];
  const typed = String(settings.piece ?? ids[0]);
  if (!ids.some((id) => id.toLowerCase() === typed.trim().toLowerCase()))
    throw new Error(`There is no piece "${typed}". Choose from ${ids.join(", ")}.`);
}
