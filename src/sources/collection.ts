// A folder of pictures is stored as one picture: a PNG of its contact sheet, whose first chunk after the header holds
// the works. So scenes, takes, sites and jobs carry a folder as they carry any picture.

import { concatBytes } from "@noble/hashes/utils";
import * as z from "zod/mini";
import { AFTER_HEADER, chunkReader, hasChunk } from "./private-chunk.ts";
import type { Bounds } from "./source.ts";

/** The most pictures in a folder. */
export const MAX_WORKS = 10_000;
/** The pixels along each side of a work's miniature, from which its features are measured. */
export const MINIATURE = 6;
export const COLLECTION_CHUNK = "smCO";
/** The share of a thumbnail that is left off each edge, where its neighbor's colors seep in. */
const INSET = 0.02;

const bytes = z.instanceof(Uint8Array);
const work = z.object({
  caption: z.string(),
  /** Its width over its height. */
  aspect: z.number().check(z.positive()),
  /** sRGB and alpha, four bytes a pixel. */
  miniature: bytes.check(z.refine(({ length }) => length === 4 * MINIATURE * MINIATURE)),
  /** A JPEG, for when it comes close. */
  closeUp: bytes,
  /** Its numbers in the folder's CSV file, with null for a missing one. */
  columns: z.array(z.nullable(z.number())),
});
const schema = z.object({
  works: z.array(work).check(z.minLength(1), z.maxLength(MAX_WORKS)),
  /** A JPEG of every work stretched to a square, `across` to a line, with as many lines. */
  atlas: bytes,
  across: z.int().check(z.positive()),
  /** The files that could not be read. */
  damaged: z.array(z.string()),
  /** The folder's CSV file, if it names none of the pictures. */
  unmatched: z.optional(z.string()),
});

/** The pictures of a folder, with their thumbnails. */
export type Collection = z.infer<typeof schema>;

/** Whether a file that starts with these bytes holds a collection. */
export const isCollection = (start: Uint8Array): boolean => hasChunk(start, COLLECTION_CHUNK);

/** The works in a picture that was made from a folder. Any other picture has none. */
export const collectionOf = chunkReader(COLLECTION_CHUNK, schema, "folder");

/** Where a work lies in its collection's atlas. */
export function thumbnailCrop({ across }: Collection, index: number): Bounds {
  const side = (1 - 2 * INSET) / across;
  const [column, line] = [index % across, Math.floor(index / across)];
  return { left: (column + INSET) / across, top: (line + INSET) / across, width: side, height: side };
}

/** Says which files of a folder were left out, if any were. */
export function describeDamage(
  name: string,
  { damaged, unmatched }: Collection,
  most = Infinity,
): string | undefined {
  const more = damaged.length > most ? `, and ${damaged.length - most} more` : "";
  const notes = [
    damaged.length > 0 &&
      `Left out of "${name}", as damaged, too large or blank: ${damaged.slice(0, most).join(", ")}${more}.`,
    unmatched &&
      `"${unmatched}" was not used, since no column of it has the file names of the pictures in "${name}".`,
  ];
  return notes.filter(Boolean).join(" ") || undefined;
}

/** What follows a collection's works: their checksum, and then the contact sheet's pixels. */
function afterWorks(file: Uint8Array): Uint8Array {
  return file.subarray(AFTER_HEADER + 8 + new DataView(file.buffer, file.byteOffset).getUint32(AFTER_HEADER));
}

/** The part of a file that is enough to hash. A collection's works may be 100 MB, and their checksum stands for them. */
export const hashedPart = (file: Uint8Array): Uint8Array => (isCollection(file) ? afterWorks(file) : file);

/** A picture's PNG, without the works if it is a collection. */
export const withoutWorks = (file: Uint8Array): Uint8Array =>
  isCollection(file) ? concatBytes(file.subarray(0, AFTER_HEADER), afterWorks(file).subarray(4)) : file;
