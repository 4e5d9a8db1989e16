import { importAs } from "../../control/import/index.ts";
import type { Values } from "../../engine/param.ts";
import type { Entry, LineupFile } from "../../engine/playlist/lineup.ts";
import { readSceneFile, type SavedScene } from "../../engine/scene-file.ts";
import { checkScene, createScene, type Scene, sceneMediaIds } from "../../engine/scene.ts";
import { deskMediaIds } from "../../engine/show/desk.ts";
import type { Show } from "../../engine/show/show.ts";
import { type Media, needKind } from "../../sources/media.ts";
import { fetchBytes } from "../fetch-bytes.ts";
import type { Shelf } from "../player/shelf.ts";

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

/** An entry ready to open, with its files on the shelf. `extra` goes over its settings. */
export async function prepareEntry(shelf: Shelf, entry: Entry, extra: Values): Promise<SavedScene> {
  const settings = { ...entry.settings };
  for (const [key, file] of Object.entries(entry.files)) {
    const media = await fetchMedia(file);
    shelf.library.set(media.id, media);
    settings[key] = media.id;
  }
  const file = entry.scene && (await fetchFile(entry.scene, entry.name));
  const saved = file ? readSceneFile(new Uint8Array(await file.arrayBuffer()), `"${entry.name}"`) : undefined;
  const desk = { ...saved?.desk, ...entry.desk };
  if (saved && entry.carryOn) return shelf.unpack({ ...saved, desk });
  const base = saved && checkScene(shelf.sketches, saved.scene);
  const scene = createScene(shelf.sketches, { ...settings, ...extra }, base);
  return shelf.unpack({ scene, media: saved?.media ?? [], desk });
}

/** Takes off the shelf every file that a show can no longer read, so that months of pictures do not pile up. */
export function clearShelf({ library, sketches }: Shelf, show: Show): void {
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
