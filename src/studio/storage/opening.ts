import { readQuery } from "../controls/url.ts";
import { createScene, type Scene } from "../../sketch/run/scene.ts";
import { defaultValues, paramsOf } from "../../sketch/params/settings.ts";
import type { Composition } from "../../composition/composition.ts";
import { findSketch } from "../../sketch/sketch.ts";
import { messageOf } from "../../math/message.ts";
import type { Handover } from "../../live/commands/command-handler.ts";
import { openScene } from "../../media/open-scene.ts";
import type { MediaLoader } from "../../media/media-loader.ts";
import { type Autosave, latestSitting } from "./autosave.ts";

type Complain = (text: string) => void;

/** The scene that the URL asks for, less whatever in it cannot be used. */
async function sceneInUrl(loader: MediaLoader, complain: Complain): Promise<Scene> {
  const { settings, problems } = readQuery(loader.sketches, location);
  problems.forEach(complain);
  const scene = createScene(loader.sketches, settings);
  const sketch = findSketch(loader.sketches, scene.piece);
  const values = { ...scene.values };
  for (const key of await loader.fetchFor(paramsOf(sketch), values)) {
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
  loader: MediaLoader,
  last: Autosave["last"],
  complain: Complain,
): Promise<{ show: Composition; playing: boolean }> {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const agrees = location.search === "" || location.search === last?.query;
  if (last && (agrees || (last.own && navigation?.type === "reload"))) {
    try {
      const show = await openScene(loader, { saved: last.saved, warn: complain });
      // After a reload the address can only be ahead of the autosave, by the last change or two.
      if (!agrees) catchUp(show, await sceneInUrl(loader, complain));
      return { show, playing: last.playing || !last.own };
    } catch (error) {
      complain(`Could not carry on from last time: ${messageOf(error)}`);
    }
  }
  // Cues and the bin are an evening's work, which following a link must not wipe.
  const begin = async ({ piece, seed, values }: Scene) => {
    const settings = { ...values, piece, seed };
    const withCues = openScene(loader, { settings: { ...settings, ...last?.saved.globals } });
    return { show: await withCues.catch(() => openScene(loader, { settings })), playing: true };
  };
  try {
    return await begin(await sceneInUrl(loader, complain));
  } catch (error) {
    complain(`Could not open this address: ${messageOf(error)}`);
    return begin(createScene(loader.sketches));
  }
}

/** What to go on from when no window is left to hand the show over. */
export async function lastAutosaved(loader: MediaLoader): Promise<Handover> {
  const show = await latestSitting()
    .then((last) => openScene(loader, { saved: last!.saved }))
    .catch(() => openScene(loader));
  return { snapshot: show.snapshot(), media: [], playing: true, changes: [[], []] };
}

function catchUp(show: Composition, { piece, seed, values }: Scene): void {
  const { run } = show;
  // Setting a key to the value that it has would take it off its keyframes.
  const changed = Object.entries(values).filter(
    ([key, value]) => piece !== run.piece || value !== run.values[key],
  );
  show.set({ ...Object.fromEntries(changed), piece, ...(seed !== run.seed && { seed }) });
}
