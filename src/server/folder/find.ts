import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { type ListedMedia, LISTING_FILE } from "../../formats/listing.ts";
import { hasVideoEnding } from "../../sources/clip.ts";
import type { Media } from "../../sources/media.ts";
import { PACKAGE_ROOT } from "../server.ts";

export const SKETCHES = "sketches";
export const MEDIA = "media";
/** The page of a project, as the p5 web editor saves one. */
const PAGE = "index.html";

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
export interface MediaFile extends Omit<ListedMedia, "url"> {
  readonly path: string;
  /** Changes whenever the file does. */
  readonly stamp: string;
}

export const isSketchFile = (path: string): boolean => /(?<!\.d)\.m?[jt]s$/i.test(path);
export const isPage = (path: string): boolean => basename(path) === PAGE;
/** A project is named after its folder. */
export const idOfSketch = (path: string): string =>
  isPage(path) ? basename(dirname(path)) : basename(path, extname(path));
export const titleOf = (id: string): string => id[0].toUpperCase() + id.slice(1).replaceAll(/[-_]/g, " ");

export const statOf = (path: string) =>
  existsSync(path) ? statSync(path, { throwIfNoEntry: false }) : undefined;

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

/** A site that somscape has built has a page too. */
const isProject = (folder: string): boolean =>
  existsSync(join(folder, PAGE)) && !existsSync(join(folder, LISTING_FILE)) && !has(folder, SKETCHES);

/** Whether a command's argument names a sketch's file, or a project's folder or page. */
export const isSketchPath = (path: string): boolean =>
  isSketchFile(path) || isPage(path) || (path !== "" && isProject(path));

function projectsIn(root: string): string[] {
  const folder = join(root, SKETCHES);
  if (!statOf(folder)?.isDirectory() || realpathSync(folder) !== folder) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .filter(({ name }) => filesIn(folder, name).includes(PAGE) && isProject(join(folder, name)))
    .map(({ name }) => `${SKETCHES}/${name}/${PAGE}`);
}

/** The path in the folder of each sketch, by id. */
export function sketchFiles({ root, only }: Place): Map<string, string> {
  const single = (): string[] =>
    filesIn(root, SKETCHES)
      .filter(isSketchFile)
      .map((name) => `${SKETCHES}/${name}`);
  // A file comes last, and so wins over a folder of its name, which holds its parts.
  const files = only ? [only] : [...projectsIn(root), ...single()];
  return new Map(files.map((file) => [idOfSketch(join(root, file)), file]));
}

/** The pictures, fonts and tables in the media folder. */
export function mediaFiles({ root }: Place): MediaFile[] {
  return filesIn(root, MEDIA).flatMap((name) => {
    const isVideo = hasVideoEnding(name);
    const kind = isVideo
      ? "picture"
      : (Object.keys(KINDS) as Media["kind"][]).find((each) => KINDS[each].test(name));
    const path = join(root, MEDIA, name);
    // The bin parts its ids with spaces.
    const id = `${MEDIA}/${name.replaceAll(" ", "%20")}`;
    const stats = isVideo || /\.gif$/i.test(name) ? statOf(path) : undefined;
    const footage = stats && { size: stats.size, modified: stats.mtimeMs };
    return kind ? { id, name, kind, path, stamp: stampOf(path), footage } : [];
  });
}

const has = (root: string, name: string): boolean => statOf(join(root, name))?.isDirectory() ?? false;

/** somscape's own sketches are built in. */
const placeAt = (folder: string): Place | undefined =>
  realpathSync(folder) === realpathSync(PACKAGE_ROOT) ? undefined : { root: realpathSync(folder) };

/** The folder or the one sketch that was named or else, if it holds sketches, the current one. */
export function findFolder(named?: string): Place | undefined {
  if (named === undefined) return has(".", SKETCHES) ? placeAt(".") : undefined;
  if (has(named, SKETCHES) || has(named, MEDIA)) return placeAt(named);
  if (isSketchPath(named)) return placeOfSketch(named);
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

/** The place of a sketch or a project that was named by its path. */
export function placeOfSketch(named: string): Place {
  const path = isProject(named) ? join(named, PAGE) : named;
  if (!statOf(path)?.isFile()) throw new Error(`Cannot read "${path}": there is no such file.`);
  const [real, page] = [realpathSync(path), join(dirname(realpathSync(path)), PAGE)];
  // A project's sketch.js may need the other scripts of its page.
  const isPart =
    basename(real) === "sketch.js" &&
    isProject(dirname(real)) &&
    readFileSync(page, "utf8").includes("sketch.js");
  const file = isPart ? page : real;
  const inside = isPage(file) ? `${basename(dirname(file))}/${PAGE}` : basename(file);
  const folder = isPage(file) ? dirname(dirname(file)) : dirname(file);
  return basename(folder) === SKETCHES
    ? { root: dirname(folder), only: `${SKETCHES}/${inside}` }
    : { root: dirname(file), only: basename(file) };
}
