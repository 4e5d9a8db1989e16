// The work folder stores each media file once, for all autosaves.

import { decode, encode } from "@msgpack/msgpack";
import { concatBytes } from "@noble/hashes/utils";
import { readBytes } from "../../live/work/files.ts";
import type { FileWrite } from "../../live/work/outbox.ts";
import { upload } from "../../live/work/upload.ts";
import { bigEndian } from "../../math/numbers.ts";
import { idOf } from "../../sources/media-id.ts";
import type { Media } from "../../sources/media.ts";

/** Bytes that are more than this go into a blob, which IndexedDB stores without two more copies in the page. */
const LARGE_BYTES = 16 << 20;
/** Media are written again after this long, well before the server would prune them. */
const REWRITE_MS = 24 * 60 * 60 * 1000;

/** When each file was last known to be stored, by its contents. */
const stored = new WeakMap<Uint8Array, number>();
/** The stored files that are still in this page's memory, by id. */
const loaded = new Map<string, WeakRef<Media>>();

export const isStored = ({ bytes }: Media): boolean => Date.now() - (stored.get(bytes) ?? 0) <= REWRITE_MS;

export function markStored(media: Media): void {
  stored.set(media.bytes, Date.now());
  loaded.set(media.id, new WeakRef(media));
}

/** An id may hold characters that a file's name may not. */
export const mediaPath = (id: string): string => `media/${idOf(new TextEncoder().encode(id))}`;

/** A file's MessagePack in two parts, of which the second is its own bytes. */
function partsOf({ bytes, ...entry }: Media): Uint8Array[] {
  // Empty bytes take two, and long ones start with 0xc6 and their length.
  const head = encode({ ...entry, bytes: new Uint8Array() }).subarray(0, -2);
  return [concatBytes(head, Uint8Array.of(0xc6), bigEndian(bytes.length)), bytes];
}

export const mediaFile = (media: Media): FileWrite => ({
  path: mediaPath(media.id),
  contents: media.bytes.length < LARGE_BYTES ? encode(media) : new Blob(partsOf(media) as BlobPart[]),
});

/** Stores a file that may be very large now. If the server does not take it, the autosave will store it as it does any other. */
export const storeNow = (media: Media): Promise<void> =>
  upload(mediaPath(media.id), partsOf(media)).then(
    () => markStored(media),
    () => {},
  );

/** A file that the artist has used before. */
export async function findStoredFile(id: string): Promise<Media | undefined> {
  const known = loaded.get(id)?.deref();
  if (known) return known;
  const media = await readBytes(mediaPath(id))
    .then((bytes) => bytes && (decode(bytes) as Media))
    .catch(() => undefined);
  if (media?.bytes instanceof Uint8Array) markStored(media);
  return media;
}
