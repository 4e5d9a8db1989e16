import type { Media } from "../sources/media.ts";

/** Where the pages find the listing, beside themselves. */
export const LISTING_FILE = "catalog.json";

/** One of the artist's sketches. URLs are relative to the pages. */
export interface ListedPiece {
  readonly id: string;
  /** Its path in the artist's folder. */
  readonly file: string;
  /** The last version that compiled: a hash of the code, the module, and its source map. */
  readonly version?: { readonly hash: string; readonly url: string; readonly map?: string };
  /** Why the file, as it now stands, does not compile. */
  readonly fault?: string;
}

/** A picture, font or table as the artist saved it. Its URL changes whenever the file does. */
export interface ListedMedia extends Omit<Media, "bytes"> {
  readonly url: string;
  /** Set for a video or a GIF, which the page makes a clip of, reading it a range at a time. */
  readonly footage?: { readonly size: number; readonly modified: number };
}

/** What the pages are offered beyond what is built in. */
export interface Listing {
  readonly pieces: readonly ListedPiece[];
  readonly media: readonly ListedMedia[];
  /** An event stream that sends each new listing. */
  readonly changes?: string;
  /** The path of the folder in which the studio's server keeps the pages' work. */
  readonly work?: string;
  /** Whether the server passes what is played on to views. */
  readonly views?: boolean;
}

/** In this header a page repeats `work`, to say which folder its request is for. */
export const WORK_HEADER = "somscape-work";

export const EMPTY_LISTING: Listing = { pieces: [], media: [] };

/** Which of the artist's sketches are in use. */
export interface CatalogStatus {
  /** The hash of the version in use of each, or "" if none has loaded. */
  readonly versions: Readonly<Record<string, string>>;
  /** What is wrong with their newest versions. */
  readonly faults: readonly string[];
}
