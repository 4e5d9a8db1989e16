import type { Link } from "../../live/link.ts";
import { bundledMedia } from "../../media/bundled-media.ts";
import { catalog } from "../../media/catalog.ts";
import { INK_SETS } from "../../sketch/params/finish.ts";
import { icon, type IconName } from "../icons.ts";
import { builtInPictures } from "./built-in.ts";
import { createPicture, smallCopyOf } from "./picture.ts";

/** What stands for a choice that has no picture. */
const ICONS = new Map<string, IconName>([
  ["live", "camera"],
  ["inks", "brush"],
  ["none", "none"],
]);

function stripesOf(inks: readonly string[]): HTMLElement {
  const stops = inks.map((ink, i) => `${ink} 0 ${(100 * (i + 1)) / inks.length}%`);
  const picture = createPicture(undefined);
  picture.style.background = `linear-gradient(90deg, ${stops.join()})`;
  return picture;
}

const ownFile = (id: string) => catalog.listing.media.find((file) => file.id === id);

/** Changes when the picture does: a file of the artist's folder keeps its id through an edit. */
export const versionOf = (id: string): string => ownFile(id)?.url ?? id;

/** Thumbnails of the pictures, folders and clips that a parameter can take. Each is made once, when first shown. */
export class SourcePictures {
  /** By version. */
  readonly #made = new Map<string, Promise<Blob>>();
  /** What waits for the player's answer about each id. */
  readonly #asked = new Map<string, (bytes?: Uint8Array) => void>();
  /** One is made at a time, since a photo is decoded whole. */
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly link: Link) {
    link.listen((report) => {
      if (report.type !== "peeked") return;
      this.#asked.get(report.id)?.(report.bytes);
      this.#asked.delete(report.id);
    });
  }

  /** The picture of a file's id, or of a word such as "fractal". */
  create(id: string): HTMLElement {
    if (ICONS.has(id)) return createPicture(icon(ICONS.get(id)!));
    if (builtInPictures.has(`source.${id}`)) return createPicture(builtInPictures.get(`source.${id}`));
    if (Object.hasOwn(INK_SETS, id)) return stripesOf(INK_SETS[id]);
    const version = versionOf(id);
    // The window that was asked may have closed before it answered.
    if (this.#asked.has(id)) this.link.send({ type: "peek", id });
    if (!this.#made.has(version)) this.#made.set(version, this.#make(id));
    // A clip, or a format that only the importer reads, has a picture once it has been used.
    return createPicture(this.#made.get(version)!.catch(() => (this.#made.delete(version), icon("picture"))));
  }

  async #make(id: string): Promise<Blob> {
    const bytes = await new Promise<Uint8Array | undefined>((resolve) => {
      const earlier = this.#asked.get(id);
      this.#asked.set(id, (answer) => (earlier?.(answer), resolve(answer)));
      this.link.send({ type: "peek", id });
    });
    const own = ownFile(id);
    const url = own?.footage ? undefined : (own ?? bundledMedia.find((file) => file.id === id))?.url;
    if (!bytes && !url) throw new Error(`"${id}" has not been loaded.`);
    const make = async (): Promise<Blob> =>
      smallCopyOf(bytes ? new Blob([bytes as BlobPart]) : await (await fetch(url!)).blob());
    return (this.#queue = this.#queue.then(make, make));
  }
}
