/** A file that a scene carries with it. */
export interface Media {
  /** A hash of the bytes, or the short name of a bundled file. Parameters hold this. */
  readonly id: string;
  /** The file's name without its folder, to show to the artist. */
  readonly name: string;
  readonly kind: "picture" | "font" | "table";
  /** For a picture, a PNG of its decoded working pixels, so that every machine reads the same ones. */
  readonly bytes: Uint8Array;
  /** For an imported picture, the SHA-256 of the file that it was decoded from, in hexadecimal. */
  readonly digest?: string;
}

/** A file without its contents. */
export type MediaEntry = Pick<Media, "id" | "name" | "kind">;

/** The media at hand, by id. */
export type Library = ReadonlyMap<string, Media>;

/** The file itself, or an error if it is of another kind. */
export function needKind(kind: Media["kind"], media: Media): Media {
  if (media.kind === kind) return media;
  throw new Error(`"${media.name}" is a ${media.kind}, where a ${kind} is needed.`);
}

/** A file under the name that a view or a site gives it. Only a table keeps its own, which its piece shows as a heading. */
export const unnamed = <File extends Pick<Media, "name" | "kind">>(file: File): File =>
  file.kind === "table" ? file : { ...file, name: file.kind };
