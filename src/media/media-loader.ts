import { preparePicture } from "./import/index.ts";
import type { MediaEntry } from "../live/link.ts";
import { namesFile, type Params, type Values } from "../sketch/params/param.ts";
import { resumeRun } from "../formats/scene/resume.ts";
import { Run } from "../sketch/run/run.ts";
import type { SavedScene, Withheld } from "../formats/scene/scene-file.ts";
import { checkScene, type Scene, sceneMediaIds } from "../sketch/run/scene.ts";
import { deskMediaIds } from "../composition/globals.ts";
import { showMediaIds } from "../formats/scene/saved.ts";
import { Composition } from "../composition/composition.ts";
import type { Sketches } from "../sketch/sketch.ts";
import { lacking, unseal } from "../formats/scene/withheld.ts";
import { messageOf } from "../math/message.ts";
import type { Media } from "../sources/media.ts";
import { loadShaper, loadShaperFor } from "../sources/text/shaper.ts";
import { catalog } from "./catalog.ts";
import { gpuSettled } from "./gpu.ts";

/** The files at hand, and the runs that read them. Every run made here shares the one library. */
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

  /** Puts a file in the library if it is in the catalog or stored, and says whether it is there now. */
  async fetch(id: string): Promise<boolean> {
    if (this.library.has(id)) return true;
    if (catalog.media.some((file) => file.id === id)) this.library.set(id, await catalog.load(id));
    else {
      const stored = await this.findStored(id);
      if (stored) await this.#unpack(stored);
    }
    return this.library.has(id);
  }

  /** Fetches every file that some values name, and gives the keys of those that are nowhere to be found. */
  async fetchFor(params: Params, values: Values): Promise<string[]> {
    await loadShaperFor(Object.values(values));
    const named = Object.entries(values).filter(([key, value]) => namesFile(params[key], value));
    const found = await Promise.all(named.map(([, id]) => this.fetch(String(id))));
    return named.filter((_, i) => !found[i]).map(([key]) => key);
  }

  /** Adds files for a change that uses them, and takes them away again if the change is refused. */
  async tryOut(files: readonly Media[], change: () => Promise<void>): Promise<void> {
    const fresh = files.filter(({ id }) => !this.library.has(id));
    for (const media of fresh) this.library.set(media.id, media);
    try {
      await change();
    } catch (error) {
      for (const { id } of fresh) this.library.delete(id);
      if (files.length === 0) throw error;
      throw new Error(`Cannot use "${files[0].name}". ${messageOf(error)}`, { cause: error });
    }
  }

  /** A run of a scene from its start. */
  async start(scene: Scene): Promise<Run> {
    await this.#fetchScene(scene);
    return new Run(scene, this.sketches, this.library);
  }

  /** A show that carries on from a saved scene. */
  async resume(saved: SavedScene): Promise<Composition> {
    return new Composition(
      resumeRun(await this.unpack(saved), this.sketches, this.library),
      saved.desk,
      saved.clock,
    );
  }

  /** A show that carries on from another's snapshot and files. */
  async restore(snapshot: Uint8Array, media: readonly Media[]): Promise<Composition> {
    const fresh = media.filter(({ id }) => !this.library.has(id));
    for (const file of fresh) this.library.set(file.id, file);
    await Promise.all([gpuSettled, loadShaper()]);
    const show = Composition.restore(snapshot, this.sketches, this.library);
    const used = showMediaIds(show);
    await Promise.all(fresh.filter(({ id }) => used.includes(id)).map((file) => this.#unpack(file)));
    return show;
  }

  /** Shelves a saved scene's files and fetches those it only names, and gives it ready to open. */
  async unpack(saved: SavedScene): Promise<SavedScene> {
    const scene = checkScene(this.sketches, saved.scene);
    await Promise.all(saved.media.map((media) => this.#unpack(media)));
    await this.#fetchScene(scene);
    await loadShaperFor(Object.values(saved.desk ?? {}));
    await Promise.all(deskMediaIds(this.sketches, saved.desk ?? {}).map((id) => this.fetch(id)));
    return { ...unseal(saved, this.library), media: [] };
  }

  /** The files that a still was saved without, and that are nowhere to be found. */
  async lacking(saved: SavedScene): Promise<Withheld[]> {
    await Promise.all(lacking(saved, this.library).map(({ id }) => this.fetch(id)));
    return lacking(saved, this.library);
  }

  async #fetchScene(scene: Scene): Promise<void> {
    await loadShaperFor([...Object.values(scene.values), ...scene.events.map(({ value }) => value)]);
    await Promise.all([gpuSettled, ...sceneMediaIds(this.sketches, scene).map((id) => this.fetch(id))]);
  }

  async #unpack(media: Media): Promise<void> {
    if (media.kind === "picture") await preparePicture(media);
    this.library.set(media.id, media);
  }
}
