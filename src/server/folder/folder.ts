import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "../../math/message.ts";
import type { Bundle } from "./bundle.ts";
import {
  findFolder,
  folderBeside,
  idOfSketch,
  isSketchPath,
  placeOfSketch,
  type MediaFile,
  mediaFiles,
  type Place,
  SKETCHES,
  sketchFiles,
  stampOf,
} from "./find.ts";

/** One of the artist's sketches, compiled. */
export interface Piece {
  readonly id: string;
  readonly file: string;
  /** The last version that compiled. */
  readonly bundle?: Bundle;
  /** Why the file, as it now stands, does not. */
  readonly fault?: string;
}

/** What an artist's folder offers at one moment. */
export interface FolderContents {
  readonly pieces: readonly Piece[];
  readonly media: readonly MediaFile[];
}

export const EMPTY_FOLDER: FolderContents = { pieces: [], media: [] };

interface Compiled {
  readonly piece: Piece;
  /** Whether compiling again would give the same. */
  isFresh(): boolean;
}

/** An artist's folder. Each look compiles only what has changed since the last. */
export class Folder {
  readonly #compiled = new Map<string, Compiled>();
  #looking: Promise<unknown> = Promise.resolve();

  constructor(readonly place: Place) {}

  look(): Promise<FolderContents> {
    const contents = this.#looking.then(() => this.#look());
    this.#looking = contents.catch(() => {});
    return contents;
  }

  async #look(): Promise<FolderContents> {
    const pieces: Piece[] = [];
    for (const [id, file] of sketchFiles(this.place)) {
      const last = this.#compiled.get(file);
      if (!last?.isFresh()) this.#compiled.set(file, await this.#compile({ ...last?.piece, id, file }));
      pieces.push(this.#compiled.get(file)!.piece);
    }
    return { pieces, media: mediaFiles(this.place) };
  }

  async #compile({ id, file, bundle }: Piece): Promise<Compiled> {
    const { root } = this.place;
    const { bundleSketch } = await import("./bundle.ts");
    // Each file is stamped before it is read, so that a save during the build is seen next time.
    const stamps = new Map<string, string>();
    const stamp = (path: string): void => void stamps.set(path, stamps.get(path) ?? stampOf(path));
    const isFresh = (): boolean => [...stamps].every(([path, was]) => stampOf(path) === was);
    try {
      return { piece: { id, file, bundle: await bundleSketch(root, file, stamp) }, isFresh };
    } catch (error) {
      // A missing import may turn up in any of these.
      const folders = [root, join(root, "node_modules"), ...foldersUnder(join(root, SKETCHES))];
      [join(root, file), ...folders].forEach(stamp);
      return { piece: { id, file, bundle, fault: messageOf(error) }, isFresh };
    }
  }
}

function foldersUnder(folder: string): string[] {
  if (!stampOf(folder)) return [];
  const inside = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isDirectory() && entry.name !== "node_modules",
  );
  return [folder, ...inside.flatMap(({ name }) => foldersUnder(join(folder, name)))];
}

/** What a folder offers now, or nothing if there is no folder. */
export const readFolder = async (place?: Place): Promise<FolderContents> =>
  place ? new Folder(place).look() : EMPTY_FOLDER;

/** The same, with each sketch that one of some settings names by its path from one of `folders`, as `--source` may. */
export async function withSourceSketches(
  contents: FolderContents,
  settings: readonly unknown[],
  folders: readonly string[],
): Promise<FolderContents> {
  const pieces = [...contents.pieces];
  for (const typed of new Set(settings.map(String))) {
    const path = folders.map((folder) => resolve(folder, typed)).find(stampOf);
    if (!path || !/[./\\]/.test(typed) || !isSketchPath(path) || pieces.some(({ file }) => file === typed))
      continue;
    const [{ bundle, fault }] = (await readFolder(placeOfSketch(path))).pieces;
    if (fault) throw new Error(fault);
    pieces.push({ id: typed, file: typed, bundle });
  }
  return { ...contents, pieces };
}

/**
 * The artist's work that goes with a command's argument, and the `piece` if that names a sketch of theirs, by path or
 * by id. The folder is the one `named`, or else the current one. With `beside`, a scene's or a take's own folder goes
 * before that: ask for it only where sketches run in the browser alone, since the file may be a stranger's.
 */
export async function contentsFor(
  input: string,
  named?: string,
  { beside = false } = {},
): Promise<{ contents: FolderContents; place?: Place; piece?: string }> {
  const isPath = isSketchPath(input);
  const near = beside && named === undefined ? folderBeside(input) : undefined;
  const folder = isPath ? placeOfSketch(input) : (near ?? findFolder(named));
  const piece = isPath ? idOfSketch(join(folder!.root, folder!.only!)) : input;
  const only = folder && sketchFiles(folder).get(piece);
  if (!only) return { contents: await readFolder(folder), place: folder };
  const place = { ...folder, only };
  const contents = await readFolder(place);
  const [{ fault }] = contents.pieces;
  if (fault) throw new Error(fault);
  return { contents, place, piece };
}
