import { MAX_WORKS } from "./collection.ts";

/** A file in a folder of pictures, by its path from there, with forward slashes. */
export interface FolderFile {
  readonly path: string;
  readonly size: number;
  /** When it last changed, in milliseconds. */
  readonly modified: number;
}

export const isPicture = (path: string): boolean =>
  /\.(jpe?g|png|webp|avif|gif|bmp|tiff?|hei[cf]|svg)$/i.test(path);
export const isCsv = ({ path }: Pick<FolderFile, "path">): boolean => /^[^/]+\.csv$/i.test(path);

const shownIn = <File extends Pick<FolderFile, "path">>(all: readonly File[]): File[] =>
  all.filter(({ path }) => !/(^|\/)\./.test(path)).sort((a, b) => (a.path < b.path ? -1 : 1));

/** A folder's pictures in order of path. Hidden files are passed over. */
export const picturesIn = <File extends Pick<FolderFile, "path">>(all: readonly File[]): File[] =>
  shownIn(all).filter(({ path }) => isPicture(path));

/** A folder's pictures, and the first CSV file at its top. */
export function chooseFiles<File extends Pick<FolderFile, "path">>(
  name: string,
  all: readonly File[],
): File[] {
  const pictures = picturesIn(all);
  if (pictures.length === 0) throw new Error(`Cannot use "${name}": it is a folder with no pictures in it.`);
  if (pictures.length > MAX_WORKS)
    throw new Error(
      `Cannot use "${name}": its ${pictures.length} pictures are over the limit of ${MAX_WORKS} for a folder.`,
    );
  return [...pictures, ...shownIn(all).filter(isCsv).slice(0, 1)];
}

/** Text that changes when one of the files does. */
export const describeFiles = (files: readonly FolderFile[]): string =>
  JSON.stringify(files.map(({ path, size, modified }) => [path, size, modified]));

/** Whether a parameter takes a folder in place of a picture: the source and the guests do, on any layer. */
export const takesFolder = (key: string): boolean => /^(layer\.\d\.)?(source|guests)$/.test(key);
