import { basename, extname } from "node:path";
import { CUE_KEYS, readCue } from "../../../composition/cue.ts";
import { type Listing, LISTING_FILE } from "../../../formats/listing.ts";
import { readSceneFile, type SavedScene, writeSceneFile } from "../../../formats/scene/scene-file.ts";
import { unnamed } from "../../../sources/media.ts";
import { withoutOriginal } from "../../../sources/original.ts";
import { type Lineup, LINEUP_FILE } from "../../lineup.ts";
import type { Site } from "./gather.ts";

/**
 * Files from the artist's media folder have their names as ids. This gives each a number instead, unless a sketch's
 * code asks for it by name. A new id has the old one's length in bytes, so that it can be swapped inside a snapshot.
 */
function newIds(ids: readonly string[], { contents }: Site): [from: string, to: string][] {
  const isInCode = (id: string): boolean => contents.pieces.some(({ bundle }) => bundle!.code.includes(id));
  return [...new Set(ids)]
    .filter((id) => id.startsWith("media/") && !isInCode(id))
    .sort((a, b) => b.length - a.length)
    .map((id, i) => [id, `media/${String(i).padStart(Buffer.byteLength(id) - "media/".length, "0")}`]);
}

/** The site's files that would hold the names of the artist's files, made again without them or any full-size photo. */
export function anonymize(site: Site, input: string): Map<string, Uint8Array> {
  const bytesAt = (url: string): Uint8Array => site.files.get(url) as Uint8Array;
  const listing = JSON.parse(String(bytesAt(LISTING_FILE))) as Listing;
  const urls = new Set(site.lineup.entries.flatMap(({ scene }) => scene ?? []));
  const scenes = new Map([...urls].map((url) => [url, readSceneFile(bytesAt(url), url)]));
  // A sealed snapshot cannot be changed, so the ids inside it must stay.
  const sealed = [...scenes.values()].flatMap(({ withheld = [] }) => withheld.map(({ id }) => id));
  const ids = [listing, ...scenes.values()].flatMap(({ media }) => media.map(({ id }) => id));
  const swaps = newIds(
    ids.filter((id) => !sealed.includes(id)),
    site,
  );

  const inText = (text: string): string =>
    swaps.reduce((each, [from, to]) => each.replaceAll(from, to), text);
  const inData = <Data>(data: Data): Data =>
    JSON.parse(JSON.stringify(data), (_, value) => (typeof value === "string" ? inText(value) : value));
  const inBytes = (bytes: Uint8Array): Uint8Array => {
    const copy = Buffer.from(bytes);
    for (const [from, to] of swaps) for (let at; (at = copy.indexOf(from)) >= 0;) copy.write(to, at);
    return copy;
  };

  function cleanScene({ scene, globals = {}, media, snapshot, ...rest }: SavedScene): Uint8Array {
    // A cue is named after its picture by default.
    const cues = CUE_KEYS.filter((key) => globals[key]).map((key) => [
      key,
      JSON.stringify(inData({ ...readCue(String(globals[key])), name: "" })),
    ]);
    return writeSceneFile({
      ...rest,
      ...inData({ scene, globals: { ...globals, ...Object.fromEntries(cues) } }),
      media: media.map(({ id, name, kind, bytes }) =>
        unnamed({ id: inText(id), name, kind, bytes: withoutOriginal(bytes) }),
      ),
      snapshot: snapshot && inBytes(snapshot),
    });
  }

  const entries = site.lineup.entries.map((entry) => ({
    ...entry,
    name: String(entry.settings.piece),
    detail: "",
    files: Object.fromEntries(Object.entries(entry.files).map(([key, file]) => [key, unnamed(file)])),
  }));
  const { title } = site.lineup;
  const lineup: Lineup = {
    ...site.lineup,
    title: title === basename(input, extname(input)) ? entries[0].name : title,
    entries,
  };
  const json = (data: unknown): Uint8Array => Buffer.from(JSON.stringify(inData(data)));
  return new Map([
    [LINEUP_FILE, json(lineup)],
    [LISTING_FILE, json({ ...listing, media: listing.media.map(unnamed) })],
    ...[...scenes].map(([url, saved]) => [url, cleanScene(saved)] as const),
  ]);
}
