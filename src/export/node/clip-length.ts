import { readSceneFile } from "../../formats/scene/scene-file.ts";
import { MAX_SECONDS, readFps } from "../../render/shot.ts";
import type { FolderContents } from "../../server/folder/folder.ts";
import { isClip } from "../../sources/clip.ts";
import type { RenderSubject } from "../protocol.ts";
import type { RenderOptions } from "./options.ts";

/** False if a subject surely shows no clip, so that its flags can be checked before a browser is started. */
export const mayShowClip = (
  { standIns = {}, sceneFile }: RenderSubject,
  { media }: FolderContents,
): boolean =>
  Object.keys(standIns).length > 0 ||
  media.some(({ footage }) => footage) ||
  (!!sceneFile && readSceneFile(sceneFile.bytes, sceneFile.name).media.some(isClip));

/** The flags for a film that ends where a clip of this length does. A loop takes in all of it, wherever it starts. */
export function fitToClip(length: number, options: RenderOptions): RenderOptions {
  const left = length - (options.loop ? 0 : (options.at ?? 0) % length);
  return { ...options, seconds: Math.min(Math.max(left, 1 / readFps(options.fps ?? "30")), MAX_SECONDS) };
}
