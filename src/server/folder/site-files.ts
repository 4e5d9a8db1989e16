import { type Listing, LISTING_FILE } from "../../formats/listing.ts";
import type { Media } from "../../sources/media.ts";
import type { FolderContents } from "./folder.ts";

/** What `folderRoutes` serves, as static files by address. `keep` gives a media file its address. */
export function folderFiles(
  { pieces, media }: FolderContents,
  keep: (path: string, kind: Media["kind"]) => string,
): [string, Uint8Array][] {
  const files: [string, Uint8Array][] = [];
  const add = (url: string, text: string): string => (files.push([url, Buffer.from(text)]), url);
  const listing: Listing = {
    pieces: pieces.map(({ id, file, bundle }) => {
      const { hash, code, map } = bundle!;
      // Faults need its lines, and nobody needs the artist's source and notes.
      const lines =
        map && add(`own/${hash}.json`, JSON.stringify({ ...JSON.parse(map), sourcesContent: [] }));
      return { id, file, version: { hash, url: add(`own/${hash}.js`, code), map: lines } };
    }),
    media: media.map(({ id, name, kind, path }) => ({ id, name, kind, url: keep(path, kind) })),
  };
  add(LISTING_FILE, JSON.stringify(listing));
  return files;
}
