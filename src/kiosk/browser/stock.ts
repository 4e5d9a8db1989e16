import { importAs } from "../../media/import/index.ts";
import type { Values } from "../../sketch/params/param.ts";
import type { Entry, LineupFile } from "../lineup.ts";
import { readSceneFile, type SavedScene } from "../../formats/scene/scene-file.ts";
import { checkScene, createScene, type Scene, sceneMediaIds } from "../../sketch/run/scene.ts";
import { deskMediaIds } from "../../composition/globals.ts";
import type { Composition } from "../../composition/composition.ts";
import { type Media, needKind } from "../../sources/media.ts";
import { fetchBytes } from "../../media/fetch-bytes.ts";
import type { MediaLoader } from "../../media/media-loader.ts";

/** Fetches one of the site's own files. */
export async function fetchFile(url: string, name: string): Promise<File> {
  return new File(
    [await fetchBytes(url, "no-store", `Cannot read "${name}". It may have been moved.`)],
    name,
  );
}

export async function fetchMedia({ url, name, kind }: LineupFile): Promise<Media> {
  return needKind(kind, await importAs(kind, await fetchFile(url, name)));
}

/** An entry ready to open, with its files on the loader. `extra` goes over its settings. */
export async function prepareEntry(loader: MediaLoader, entry: Entry, extra: Values): Promise<SavedScene> {
  const settings = { ...entry.settings };
  for (const [key, file] of Object.entries(entry.files)) {
    const media = await fetchMedia(file);
    loader.library.set(media.id, media);
    settings[key] = media.id;
  }
  const file = entry.scene && (await fetchFile(entry.scene, entry.name));
  const saved = file ? readSceneFile(new Uint8Array(await file.arrayBuffer()), `"${entry.name}"`) : undefined;
  const desk = { ...saved?.desk, ...entry.desk };
  if (saved && entry.carryOn) return loader.unpack({ ...saved, desk });
  const base = saved && checkScene(loader.sketches, saved.scene);
  const scene = createScene(loader.sketches, { ...settings, ...extra }, base);
  return loader.unpack({ scene, media: saved?.media ?? [], desk });
}

/** Takes off the loader every file that a show can no longer read, so that months of pictures do not pile up. */
export function clearShelf({ library, sketches }: MediaLoader, show: Composition): void {
  const ahead = show.runs.map((run): Scene => {
    const scene = run.scene();
    return { ...scene, values: run.values, events: scene.events.filter(({ tick }) => tick > run.tick) };
  });
  const used = [
    ...ahead.flatMap((scene) => sceneMediaIds(sketches, scene)),
    ...deskMediaIds(sketches, show.desk),
  ];
  for (const id of library.keys()) if (!used.includes(id)) library.delete(id);
}
