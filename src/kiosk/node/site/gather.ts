import { readdir, readFile } from "node:fs/promises";
import { basename, extname, join, resolve } from "node:path";
import type { Manifest } from "vite";
import { type Entry, type Lineup, LINEUP_FILE, LINEUP_VERSION } from "../../lineup.ts";
import type { Media } from "../../../sources/media.ts";
import { standInFor } from "../../../export/node/clip-source.ts";
import { frameSegments, hasSegments, storedPath } from "../../../server/clips/store.ts";
import { clipOf, describeMissing, isClip } from "../../../sources/clip.ts";
import { folderBeside, type MediaFile } from "../../../server/folder/find.ts";
import { type FolderContents, contentsFor, withSourceSketches } from "../../../server/folder/folder.ts";
import { loadSketches } from "../../../server/folder/load.ts";
import { folderFiles } from "../../../server/folder/site-files.ts";
import { STUDIO_ROOT } from "../../../server/server.ts";
import { readSettings, type SettingOptions } from "../../../server/setting-flags.ts";
import { type EntryContext, readEntry } from "../playlist/entry.ts";
import { type InputOptions, inputsOf } from "../playlist/inputs.ts";
import { DEFAULT_TIMING, isPlaylist, type Playlist, readPlaylist } from "../playlist/playlist.ts";
import { Scenes } from "../playlist/scenes.ts";

/** The flags that go with a single piece or scene, the devices, and the watched folder. */
export interface SiteOptions extends InputOptions, SettingOptions {
  readonly watch?: string;
  /** Leaves out the cues and the bin where neither the timeline nor MIDI can reach them. */
  readonly playableOnly?: boolean;
}

/** The player page and all that it plays. */
export interface Site extends Pick<Playlist, "watch" | "hours"> {
  readonly lineup: Lineup;
  /** By address, starting with `index.html`: each is its bytes, or the path of a file to copy. */
  readonly files: ReadonlyMap<string, Uint8Array | string>;
  /** The artist's folder, and what the site takes from it. */
  readonly root: string;
  readonly contents: FolderContents;
  /** The files that it asks for by id, bundled or the folder's. */
  readonly mediaIds: ReadonlySet<string>;
  /** The paths among `files` that are the artist's pictures, fonts and tables. */
  readonly originals: ReadonlyMap<string, Media["kind"]>;
}

const PAGE = "kiosk.html";
/** What the artist's sketches import. */
const RUNTIME = "somscape.js";

/** The built page, with everything but what only the other pages load. */
async function pageFiles(): Promise<[string, string][]> {
  const manifest = JSON.parse(await readFile(join(STUDIO_ROOT, "manifest.json"), "utf8")) as Manifest;
  const filesOf = (keys: Iterable<string>): string[] => {
    const reached = new Set(keys);
    for (const key of reached)
      for (const next of [...(manifest[key].imports ?? []), ...(manifest[key].dynamicImports ?? [])])
        reached.add(next);
    return [...reached].flatMap((key) => [
      manifest[key].file,
      ...(manifest[key].css ?? []),
      ...(manifest[key].assets ?? []),
    ]);
  };
  const runtime = Object.keys(manifest).find((key) => manifest[key].file === RUNTIME)!;
  const [own, all] = [
    filesOf([PAGE, runtime]),
    filesOf(Object.keys(manifest).filter((key) => manifest[key].isEntry)),
  ];
  const names = (await readdir(STUDIO_ROOT)).filter((name) => name.startsWith("LICENSES"));
  const assets = (await readdir(join(STUDIO_ROOT, "assets"))).map((name) => `assets/${name}`);
  const needed = [RUNTIME, ...names, ...assets.filter((file) => own.includes(file) || !all.includes(file))];
  return [
    ["index.html", join(STUDIO_ROOT, PAGE)],
    ...needed.map((file): [string, string] => [file, join(STUDIO_ROOT, file)]),
  ];
}

async function playlistOf(input: string, options: SiteOptions): Promise<Playlist> {
  const [settings, carryOn] = [readSettings(options), options.continue ?? false];
  if (!isPlaylist(input)) {
    const items = [{ ...DEFAULT_TIMING, subject: input, settings, carryOn }];
    return { title: basename(input, extname(input)), folder: resolve(), items, screen: {} };
  }
  if (carryOn || Object.keys(settings).length > 0)
    throw new Error("A playlist's settings go in its entries, not in flags.");
  return readPlaylist(input);
}

/** Turns a piece's id, a scene file or a playlist into a static site, which works from any folder of any server. */
export async function gatherSite(input: string, options: SiteOptions = {}): Promise<Site> {
  const { contents: inFolder, place, piece = input } = await contentsFor(input, options.folder);
  const sketches = await loadSketches(inFolder);
  const { title, folder, items, screen, hours, ...playlist } = await playlistOf(piece, options);
  const named = items.flatMap(({ settings }) => Object.values(settings));
  const offered = await withSourceSketches(inFolder, named, [folder, place?.root ?? folder]);
  const watch = options.watch === undefined ? playlist.watch : resolve(options.watch);
  const inputs = await inputsOf(options, playlist.inputs);
  const urls = new Map<Uint8Array | string, string>();
  const [pieceIds, mediaIds] = [new Set<string>(), new Set<string>()];
  const originals = new Map<string, Media["kind"]>();
  const keep = (file: string | Uint8Array, kind?: Media["kind"]): string => {
    if (kind) originals.set(file as string, kind);
    return urls.get(file) ?? urls.set(file, `files/${urls.size}`).get(file)!;
  };
  const segments = new Set<string>();
  const keepFrames = (file: Pick<Media, "name" | "bytes">): void => {
    const addresses = isClip(file) ? frameSegments(clipOf(file)!) : [];
    if (!hasSegments(addresses))
      throw new Error(`${describeMissing(file.name)} Give the clip as the scene's source.`);
    for (const address of addresses) segments.add(address);
  };
  const warnings = new Set<string>();
  const context: EntryContext = {
    sketches,
    folder,
    watch: watch === undefined ? undefined : items.length > 1 ? "pieces" : "all",
    inputs,
    playableOnly: options.playableOnly,
    scenes: new Scenes(),
    keep,
    keepFrames,
    listed: [...offered.media.map(({ id }) => id), ...offered.pieces.map(({ file }) => file)],
    warn: (text) => warnings.add(text),
    need(pieces, media) {
      for (const id of pieces) pieceIds.add(id);
      for (const id of media) mediaIds.add(id);
    },
  };
  const entries: Entry[] = [];
  for (const item of items) {
    const read = (): Promise<Entry> =>
      readEntry(item, context).catch((error: Error) => {
        if (place || !error.message.startsWith("There is no piece")) throw error;
        const near = folderBeside(input);
        throw new Error(
          near
            ? `${error.message} To run the sketches in "${near.root}", name it with --folder.`
            : `${error.message} For a sketch of your own, give its file, or its folder with --folder.`,
        );
      });
    entries.push(await (item.typed ? item.typed.within(read) : read()));
  }
  if (watch && !entries.some(({ watched, guests }) => watched || guests))
    throw new Error('Nothing here would show the watched pictures. Give an entry "source: watched".');
  for (const text of warnings) console.error(`somscape: ${text}`);
  const lineup: Lineup = { version: LINEUP_VERSION, title, screen, inputs, entries };
  const media: MediaFile[] = [];
  for (const file of offered.media.filter(({ id }) => mediaIds.has(id))) {
    const standIn = file.footage && (await standInFor(file.path, {}));
    if (standIn) keepFrames({ name: file.name, bytes: await readFile(standIn) });
    media.push({ ...file, path: standIn ?? file.path });
  }
  const contents = {
    pieces: offered.pieces.filter(({ id, file }) => pieceIds.has(id) || mediaIds.has(file)),
    media,
  };
  const files = new Map<string, Uint8Array | string>([
    ...(await pageFiles()),
    [LINEUP_FILE, Buffer.from(JSON.stringify(lineup))],
    ...folderFiles(contents, keep),
    ...[...urls].map(([file, url]) => [url, file] as const),
    ...[...segments].map((address) => [address, storedPath(address)] as const),
  ]);
  return {
    lineup,
    files,
    watch,
    hours,
    root: place?.root ?? folder,
    contents,
    mediaIds,
    originals,
  };
}
