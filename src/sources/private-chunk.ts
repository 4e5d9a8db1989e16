// A folder or a clip is stored as a PNG that has a chunk of somscape's own, in MessagePack, just after its header.

import { decode } from "@msgpack/msgpack";
import type * as z from "zod/mini";
import type { Media } from "./media.ts";

/** Where a PNG's second chunk starts: after the signature and the header. */
export const AFTER_HEADER = 33;

/** Whether a file that starts with these bytes has such a chunk. */
export const hasChunk = (start: Uint8Array, type: string): boolean =>
  String.fromCharCode(...start.subarray(AFTER_HEADER + 4, AFTER_HEADER + 8)) === type;

/** Gives a function that reads and checks a file's chunk, once. `what` names the kind of file in an error. */
export function chunkReader<Contents>(
  type: string,
  schema: z.ZodMiniType<Contents>,
  what: string,
): (media: Pick<Media, "name" | "bytes"> | undefined) => Contents | undefined {
  const known = new WeakMap<Uint8Array, Contents>();
  return (media) => {
    if (!media || !hasChunk(media.bytes, type)) return undefined;
    const file = media.bytes;
    if (!known.has(file)) {
      const length = new DataView(file.buffer, file.byteOffset).getUint32(AFTER_HEADER);
      try {
        const chunk = file.subarray(AFTER_HEADER + 8, AFTER_HEADER + 8 + length);
        known.set(file, schema.parse(decode(chunk, { maxArrayLength: length })));
      } catch (cause) {
        throw new Error(`The stored ${what} "${media.name}" is damaged. Add it again.`, { cause });
      }
    }
    return known.get(file);
  };
}
