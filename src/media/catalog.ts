import { sketches as builtIn } from "../../sketches/index.ts";
import { type ClipProgress, importClip } from "./import/clip/index.ts";
import { importAs, importBytes } from "./import/index.ts";
import {
  type CatalogStatus,
  EMPTY_LISTING,
  type ListedPiece,
  type Listing,
  LISTING_FILE,
} from "../formats/listing.ts";
import type { Sketch, Sketches } from "../sketch/sketch.ts";
import { messageOf } from "../math/message.ts";
import { setSegmentReader } from "../sources/frames.ts";
import type { Media, MediaEntry } from "../sources/media.ts";
import { bundledMedia, loadBundled } from "./bundled-media.ts";
import { fetchSegmentNow } from "./clips/segments.ts";
import { fetchBytes } from "./fetch-bytes.ts";
import { type SketchVersion, isSketchVersion, loadSketchVersion, standIn } from "./sketch-version.ts";

/** How many versions of sketches stay at hand, for going back to. */
const MAX_VERSIONS = 200;

/** The pieces and files that a page can use: those built in, and those of the artist's folder. */
class Catalog {
  /** The artist's first. An edit replaces a piece in this very map. */
  readonly sketches = new Map<string, Sketch>(builtIn);
  /** Why the newest version of a sketch is not the one in use, by piece. */
  readonly faults = new Map<string, string>();
  /** The versions that have loaded, by hash. */
  readonly versions = new Map<string, SketchVersion>();
  listing: Listing = EMPTY_LISTING;
  /** Shows how the import of a clip in the artist's folder is going. */
  clipProgress?: ClipProgress;

  /** The files that can be loaded. What a plain sketch draws is a picture too, with the sketch's file as its id. */
  get media(): readonly MediaEntry[] {
    const drawings = this.listing.pieces
      .filter(({ id }) => this.sketches.get(id)?.plain)
      .map(({ id, file }) => ({ id: file, name: id, kind: "picture" as const }));
    return [...this.listing.media, ...drawings, ...bundledMedia];
  }

  get status(): CatalogStatus {
    const hashOf = (sketch?: Sketch): string => (isSketchVersion(sketch) ? sketch.hash : "");
    const versions = this.listing.pieces.map(({ id }) => [id, hashOf(this.sketches.get(id))]);
    return { versions: Object.fromEntries(versions), faults: [...this.faults.values()] };
  }

  /** Fetches one of `media`, and decodes it as if it had been dropped on the page. */
  async load(id: string): Promise<Media> {
    const piece = this.listing.pieces.find(({ file }) => file === id);
    if (piece) {
      // It needs p5, which does not load without a page.
      const { drawPicture } = await import("./sketch-picture.ts");
      // A sketch that reads a source gets its default one, which may not be a sketch in turn.
      const png = await drawPicture(this.sketches, piece.id, (needed) => this.#loadFile(needed));
      return { ...(await importAs("picture", new File([png], piece.id))), id };
    }
    return this.#loadFile(id);
  }

  async #loadFile(id: string): Promise<Media> {
    const own = this.listing.media.find((file) => file.id === id);
    if (!own) return loadBundled(id);
    const files = own.footage && [{ ...own.footage, path: own.name, contents: id }];
    const clip = files && (await importClip({ name: own.name, files }, this.clipProgress));
    if (clip) return { ...(await importAs("picture", clip)), id };
    const refusal = `Cannot fetch "${own.name}". Check that it is still in the media folder.`;
    return { ...(await importBytes(own.kind, own.name, await fetchBytes(own.url, "no-cache", refusal))), id };
  }

  /** The newest version of a piece that compiled. It is not yet in `sketches`. */
  async version({ file, version, fault }: ListedPiece): Promise<SketchVersion> {
    if (!version) throw new Error(fault);
    const loaded = this.versions.get(version.hash) ?? (await loadSketchVersion(file, version));
    this.versions.set(version.hash, loaded);
    if (this.versions.size > MAX_VERSIONS) this.versions.delete(this.versions.keys().next().value!);
    return loaded;
  }
}

export const catalog = new Catalog();

/** Reads what is on offer, and gives all the pieces. A page does this first. */
export async function openCatalog(): Promise<Sketches> {
  setSegmentReader(fetchSegmentNow);
  const listing = (catalog.listing = (await (
    await fetch(LISTING_FILE, { cache: "no-cache" })
  ).json()) as Listing);
  const open = async (piece: ListedPiece): Promise<[string, Sketch]> => {
    if (piece.fault) catalog.faults.set(piece.id, piece.fault);
    try {
      return [piece.id, await catalog.version(piece)];
    } catch (error) {
      const fault = piece.fault ?? messageOf(error);
      catalog.faults.set(piece.id, fault);
      return [piece.id, standIn(piece.id, fault)];
    }
  };
  const own = await Promise.all(listing.pieces.map(open));
  const { sketches } = catalog;
  sketches.clear();
  for (const [id, sketch] of [...own, ...builtIn]) if (!sketches.has(id)) sketches.set(id, sketch);
  return sketches;
}
