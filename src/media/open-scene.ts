import { Composition } from "../composition/composition.ts";
import { splitGlobals } from "../composition/globals.ts";
import { needsOf } from "../formats/scene/capture.ts";
import { fitCues, fitScene } from "../composition/fit.ts";
import { type ResumeOptions, resumeScene, scenesIn } from "../formats/scene/resume.ts";
import type { SavedScene, Withheld } from "../formats/scene/scene-file.ts";
import { isWithheld, unseal } from "../formats/scene/withheld.ts";
import type { Values } from "../sketch/params/param.ts";
import { Run } from "../sketch/run/run.ts";
import { createScene } from "../sketch/run/scene.ts";
import { describeMissing } from "../sources/clip.ts";
import { MissingClip, missingClips } from "./clips/missing.ts";
import type { MediaLoader } from "./media-loader.ts";

export interface OpenOptions extends ResumeOptions {
  /** Without it, the piece starts from its defaults. */
  readonly saved?: SavedScene;
  /** `piece`, `seed`, `preset`, parameters and globals, which go over the saved ones. */
  readonly settings?: Values;
  /** Plays a saved scene from its start, instead of its saved moment. */
  readonly fromTop?: boolean;
}

/** A still cannot be opened until it is given the files that it was saved without. */
export class WithheldFiles extends Error {
  constructor(readonly files: readonly Withheld[]) {
    super(`This still does not carry its ${files[0].kind}. Drop in the one that it was made from.`);
  }
}

/** Files each withheld file that is at hand under the id that the still knows it by, and gives those ids by their own. */
async function findWithheld(
  loader: MediaLoader,
  withheld: readonly Withheld[],
): Promise<Map<unknown, string>> {
  const ids = new Map<unknown, string>();
  for (const entry of withheld) {
    await loader.fetch(entry.id);
    const file = [...loader.library.values()].find((each) => isWithheld(entry, each));
    if (!file) continue;
    ids.set(file.id, entry.id);
    loader.library.set(entry.id, { ...file, id: entry.id });
  }
  return ids;
}

/** The one way in which the studio, a show and a render turn settings or a saved scene into a composition. */
export async function openScene(loader: MediaLoader, opening: OpenOptions = {}): Promise<Composition> {
  const { saved: stored, settings = {}, fromTop = false, warn } = opening;
  const { sketches, library } = loader;
  const [given, typed] = splitGlobals(settings);
  const base = stored && fitScene(sketches, stored.scene, warn);
  const globals = { ...stored?.globals, ...fitCues(sketches, stored?.globals ?? {}, warn), ...given };
  await loader.add(stored?.media ?? []);
  const withheld = stored?.withheld ?? [];
  const found = await findWithheld(loader, withheld);
  const missing = await missingClips(library, stored?.media ?? [], found);
  const changes = Object.fromEntries(
    Object.entries(typed).map(([key, value]) => [key, found.get(value) ?? value]),
  );
  const scene = createScene(sketches, changes, base);
  const needed = needsOf(sketches, { scene, globals }).media;
  const lacking = withheld.filter(
    ({ id }) => ![...found.values()].includes(id) && (!fromTop || needed.includes(id)),
  );
  if (lacking.length > 0) throw new WithheldFiles(lacking);

  for (const clip of missing) {
    const key = Object.keys(scene.values).find((each) => (fromTop ? scene : base!).values[each] === clip.id);
    if (key) throw new MissingClip(clip, key);
    if (needed.includes(clip.id)) warn?.(`${describeMissing(clip.name)} Add it again before going to it.`);
  }

  await loader.load({ scene, globals });
  if (!stored || !base || fromTop) return new Composition(new Run(scene, sketches, library), globals);
  const saved = unseal({ ...stored, scene: base, globals }, library);
  for (const each of scenesIn(saved)) await loader.load({ scene: each });
  const composition = resumeScene(saved, sketches, library, opening);
  // Setting a key to the value that it has would take it off its keyframes.
  const same = composition.run.values;
  composition.set(Object.fromEntries(Object.entries(changes).filter(([key, value]) => value !== same[key])));
  return composition;
}
