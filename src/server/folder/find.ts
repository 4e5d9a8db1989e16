import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import type { Media } from "../../sources/media.ts";
import { PACKAGE_ROOT } from "../server.ts";

export const SKETCHES = "sketches";
export const MEDIA = "media";

const KINDS: Readonly<Record<Media["kind"], RegExp>> = {
  picture: /\.(jpe?g|png|webp|gif|avif|hei[cf]|bmp|svg)$/i,
  font: /\.(ttf|otf|woff)$/i,
  table: /\.[ct]sv$/i,
};

/** Where an artist's work is. */
export interface Place {
  /** A real path. */
  readonly root: string;
  /** The one sketch to take from it, as a path inside it. */
  readonly only?: string;
}

/** One of the artist's files. */
export interface MediaFile extends Omit<Media, "bytes"> {
  readonly path: string;
  /** Changes whenever the file does. */
  readonly stamp: string;
}

export const isSketchFile = (path: string): boolean => /(?<!\.d)\.m?[jt]s$/i.test(path);
export const idOfSketch = (path: string): string => basename(path, extname(path));

const statOf = (path: string) => (existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined);

export function stampOf(path: string): string {
  const stats = statOf(path);
  return stats ? `${stats.size}-${stats.ctimeMs}-${stats.ino}` : "";
}

/** A folder's plain files. Links may lead anywhere, and editors and macOS leave hidden files about. */
function filesIn(root: string, name: string): string[] {
  const folder = join(root, name);
  if (!statOf(folder)?.isDirectory() || realpathSync(folder) !== folder) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && !/^[._#~]/.test(entry.name))
    .map((entry) => entry.name)
    .sort();
}

/** The path in the folder of each sketch, by id. */
export function sketchFiles({ root, only }: Place): Map<string, string> {
  const files = only ? [only] : filesIn(root, SKETCHES).map((name) => `${SKETCHES}/${name}`);
  return new Map(files.filter(isSketchFile).map((file) => [idOfSketch(file), file]));
}

/** The pictures, fonts and tables in the media folder. */
export function mediaFiles({ root }: Place): MediaFile[] {
  return filesIn(root, MEDIA).flatMap((name) => {
    const kind = (Object.keys(KINDS) as Media["kind"][]).find((each) => KINDS[each].test(name));
    const path = join(root, MEDIA, name);
    // The bin parts its ids with spaces.
    const id = `${MEDIA}/${name.replaceAll(" ", "%20")}`;
    return kind ? { id, name, kind, path, stamp: stampOf(path) } : [];
  });
}

const has = (root: string, name: string): boolean => statOf(join(root, name))?.isDirectory() ?? false;

/** somscape's own sketches are built in. */
const placeAt = (folder: string): Place | undefined =>
  realpathSync(folder) === realpathSync(PACKAGE_ROOT) ? undefined : { root: realpathSync(folder) };

/** The folder that was named or else, if it holds sketches, the current one. */
export function findFolder(named?: string): Place | undefined {
  if (named === undefined) return has(".", SKETCHES) ? placeAt(".") : undefined;
  if (has(named, SKETCHES) || has(named, MEDIA)) return placeAt(named);
  throw new Error(
    has(named, ".")
      ? `"${named}" has no ${SKETCHES} or ${MEDIA} folder in it. Name the folder that \`somscape new\` made.`
      : `There is no folder "${named}". Make one with \`somscape new\`.`,
  );
}

/** The folder that a file lies in, directly or one level down, if that holds sketches. */
export function folderBeside(file: string): Place | undefined {
  if (!statOf(file)?.isFile()) return undefined;
  const near = [dirname(resolve(file)), dirname(dirname(resolve(file)))];
  const found = near.find((folder) => has(folder, SKETCHES));
  return found === undefined ? undefined : placeAt(found);
}

/** The place of a sketch that was named by its path. */
export function placeOfSketch(path: string): Place {
  if (!statOf(path)?.isFile()) throw new Error(`Cannot read "${path}": there is no such file.`);
  const file = realpathSync(path);
  const [folder, name] = [dirname(file), basename(file)];
  return basename(folder) === SKETCHES
    ? { root: dirname(folder), only: `${SKETCHES}/${name}` }
    : { root: folder, only: name };
}
