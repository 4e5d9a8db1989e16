import type { Composition } from "../composition/composition.ts";
import { needsOf } from "../formats/scene/capture.ts";
import { resumeSnapshot, settingsIn } from "../formats/scene/resume.ts";
import type { SavedScene } from "../formats/scene/scene-file.ts";
import { messageOf } from "../math/message.ts";
import { namesFile, type Params, type Values } from "../sketch/params/param.ts";
import type { Sketches } from "../sketch/sketch.ts";
import type { Media, MediaEntry } from "../sources/media.ts";
import { originalIn } from "../sources/original.ts";
import { loadShaper, loadShaperFor } from "../sources/text/shaper.ts";
import { catalog } from "./catalog.ts";
import { loadGpuFor } from "./gpu.ts";
import { preparePicture } from "./import/index.ts";

/** Loads the parts of somscape that only some settings need. A cue may call for them in the middle of a tick. */
const loadCodeFor = (values: Values): Promise<unknown> =>
  Promise.all([loadShaperFor, loadGpuFor].map((load) => load(Object.values(values))));

/** A dropped photo has the same id with and without its full-size copy. One in the artist's folder goes by its path. */
const isSharper = (file?: Media, other?: Media): boolean =>
  !!file && !!other && !file.id.includes("/") && !!originalIn(file.bytes) && !originalIn(other.bytes);

/** Loads files into the one library that all of a page's runs share. */
export class MediaLoader {
  readonly library = new Map<string, Media>();

  /** `findStored` looks up a file of the artist's from an earlier visit. */
  constructor(
    readonly sketches: Sketches,
    private readonly findStored: (id: string) => Promise<Media | undefined> = async () => undefined,
  ) {}

  /** What a picker can offer: the catalog's files, loaded or not, then those dropped in. */
  entries(): MediaEntry[] {
    const all = [...catalog.media, ...this.library.values()];
    return [...new Map(all.map(({ id, name, kind }) => [id, { id, name, kind }])).values()];
  }

  /** Adds stored files, and decodes their pictures off the main thread. */
  async add(files: readonly Media[]): Promise<void> {
    const fresh = files.filter((file) => {
      const known = this.library.get(file.id);
      return known?.bytes !== file.bytes && !isSharper(known, file);
    });
    await Promise.all(fresh.filter(({ kind }) => kind === "picture").map(preparePicture));
    for (const file of fresh) this.library.set(file.id, file);
  }

  /** Puts a file in the library if it is in the catalog or stored, and says whether it is there now. */
  async fetch(id: string): Promise<boolean> {
    if (this.library.has(id)) return true;
    if (catalog.media.some((file) => file.id === id)) this.library.set(id, await catalog.load(id));
    else await this.add([(await this.findStored(id)) ?? []].flat());
    return this.library.has(id);
  }

  /** Fetches every file that some values name, and gives the keys of those that are nowhere to be found. */
  async fetchFor(params: Params, values: Values): Promise<string[]> {
    await loadCodeFor(values);
    const named = Object.entries(values).filter(([key, value]) => namesFile(params[key], value));
    const found = await Promise.all(named.map(([, id]) => this.fetch(String(id))));
    return named.filter((_, i) => !found[i]).map(([key]) => key);
  }

  /** Fetches all that a scene and its globals need in order to play. */
  async load(needs: Pick<SavedScene, "scene" | "globals">): Promise<void> {
    await Promise.all([
      loadCodeFor({ ...needs.scene.values, ...needs.globals }),
      ...needsOf(this.sketches, needs).media.map((id) => this.fetch(id)),
    ]);
  }

  /** Adds freshly imported files for a change that uses them, and takes them away again if the change is refused. */
  async tryOut(files: readonly Media[], change: () => Promise<void>): Promise<void> {
    const fresh = files.filter(({ id }) => !this.library.has(id));
    for (const file of files)
      if (fresh.includes(file) || isSharper(file, this.library.get(file.id))) this.library.set(file.id, file);
    try {
      await change();
    } catch (error) {
      for (const { id } of fresh) this.library.delete(id);
      if (files.length === 0) throw error;
      throw new Error(`Cannot use "${files[0].name}". ${messageOf(error)}`, { cause: error });
    }
  }

  /** A composition that carries on from another's snapshot and files, with its tick and its transient globals. */
  async restore(snapshot: Uint8Array, media: readonly Media[]): Promise<Composition> {
    const fresh = media.filter(({ id }) => !this.library.has(id));
    for (const file of fresh) this.library.set(file.id, file);
    const settings = settingsIn(snapshot);
    const pictures = fresh.filter(({ kind }) => kind === "picture");
    // Resuming reads the pictures on screen, and would decode them on this thread.
    const shown = pictures.filter(({ id }) => settings.some((values) => Object.values(values).includes(id)));
    await Promise.all([loadShaper(), ...settings.map(loadCodeFor), ...shown.map(preparePicture)]);
    const composition = resumeSnapshot(snapshot, this.sketches, this.library);
    const others = pictures.filter((file) => !shown.includes(file) && composition.mediaIds.includes(file.id));
    await Promise.all(others.map(preparePicture));
    return composition;
  }
}
