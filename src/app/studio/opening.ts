import { readQuery } from "../../control/url.ts";
import { createScene, type Scene } from "../../engine/scene.ts";
import { defaultValues, paramsOf } from "../../engine/settings.ts";
import { Show } from "../../engine/show/show.ts";
import { findSketch } from "../../engine/sketch.ts";
import { messageOf } from "../../math/message.ts";
import type { Handover } from "../player/host.ts";
import type { Shelf } from "../player/shelf.ts";
import { type Autosave, latestSitting } from "./autosave.ts";

type Complain = (text: string) => void;

/** The scene that the URL asks for, less whatever in it cannot be used. */
async function sceneInUrl(shelf: Shelf, complain: Complain): Promise<Scene> {
  const { settings, problems } = readQuery(shelf.sketches, location);
  problems.forEach(complain);
  const scene = createScene(shelf.sketches, settings);
  const sketch = findSketch(shelf.sketches, scene.piece);
  const values = { ...scene.values };
  for (const key of await shelf.fetchFor(paramsOf(sketch), values)) {
    complain(
      `This browser does not have the file that the address names (${key}=${values[key]}). Drop the file here, or open a saved scene, which carries its files.`,
    );
    values[key] = defaultValues(sketch)[key];
  }
  return { ...scene, values };
}

/**
 * What the page starts with. It carries on from the autosave unless the URL asks for something else,
 * and whatever fails falls back on the next best thing.
 */
export async function openingShow(
  shelf: Shelf,
  last: Autosave["last"],
  complain: Complain,
): Promise<{ show: Show; playing: boolean }> {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const agrees = location.search === "" || location.search === last?.query;
  if (last && (agrees || (last.own && navigation?.type === "reload"))) {
    try {
      const show = await shelf.resume(last.saved);
      // After a reload the address can only be ahead of the autosave, by the last change or two.
      if (!agrees) catchUp(show, await sceneInUrl(shelf, complain));
      return { show, playing: last.playing || !last.own };
    } catch (error) {
      complain(`Could not carry on from last time: ${messageOf(error)}`);
    }
  }
  // Cues and the bin are an evening's work, which following a link must not wipe.
  const begin = async (scene: Scene) => ({
    show: await shelf
      .resume({ scene, media: [], desk: last?.saved.desk })
      .catch(async () => new Show(await shelf.start(scene))),
    playing: true,
  });
  try {
    return await begin(await sceneInUrl(shelf, complain));
  } catch (error) {
    complain(`Could not open this address: ${messageOf(error)}`);
    return begin(createScene(shelf.sketches));
  }
}

/** What to go on from when no window is left to hand the show over. */
export async function lastAutosaved(shelf: Shelf): Promise<Handover> {
  const show = await latestSitting()
    .then((last) => shelf.resume(last!.saved))
    .catch(async () => new Show(await shelf.start(createScene(shelf.sketches))));
  return { snapshot: show.snapshot(), media: [], playing: true, changes: [[], []] };
}

function catchUp(show: Show, { piece, seed, values }: Scene): void {
  show.set({ ...values, piece, ...(seed !== show.run.seed && { seed }) });
}
