import { importBytes } from "../../media/import/index.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Entry, LineupFile } from "../lineup.ts";
import { readSceneFile } from "../../formats/scene/scene-file.ts";
import { openScene } from "../../media/open-scene.ts";
import type { Composition } from "../../composition/composition.ts";
import { type Media, needKind } from "../../sources/media.ts";
import { fetchBytes } from "../../media/fetch-bytes.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

const fetchOwn = (url: string, name: string) =>
  fetchBytes(url, "no-store", `Cannot read "${name}". It may have been moved.`);

/** Fetches one of the site's own files. */
export const fetchFile = async (url: string, name: string): Promise<File> =>
  new File([await fetchOwn(url, name)], name);

export async function fetchMedia({ url, name, kind, digest }: LineupFile): Promise<Media> {
  return { ...needKind(kind, await importBytes(kind, name, await fetchOwn(url, name))), digest };
}

/** An entry's composition, with its files loaded. `extra` goes over its settings, unless it carries on from a scene. */
export async function openEntry(loader: MediaLoader, entry: Entry, extra: Values): Promise<Composition> {
  const settings = { ...entry.settings, ...entry.globals, ...(!entry.carryOn && extra) };
  for (const [key, file] of Object.entries(entry.files)) {
    const media = await fetchMedia(file);
    loader.library.set(media.id, media);
    settings[key] = media.id;
  }
  const file = entry.scene && (await fetchOwn(entry.scene, entry.name));
  const saved = file ? readSceneFile(file, `"${entry.name}"`) : undefined;
  return openScene(loader, { saved, settings, fromTop: !entry.carryOn });
}

/** Unloads every file that a composition can no longer read, so that months of pictures do not pile up. */
export function unloadUnused({ library }: MediaLoader, { mediaIds }: Composition): void {
  for (const id of library.keys()) if (!mediaIds.includes(id)) library.delete(id);
}
