// A photo that is larger than its working pixels keeps a full-size copy in a chunk of its working PNG. So the copy goes
// wherever the picture goes, and nowhere else. Only drawing reads it: no state depends on it.

import { concatBytes } from "@noble/hashes/utils";
import { AFTER_HEADER, hasChunk } from "./private-chunk.ts";
import type { Original } from "./source.ts";

export const ORIGINAL_CHUNK = "smOR";
/** The longest side of the copy, which graphics devices take as one texture. */
export const ORIGINAL_SIZE = 8192;

const lengthOf = (png: Uint8Array): number =>
  new DataView(png.buffer, png.byteOffset).getUint32(AFTER_HEADER);

const originals = new WeakMap<Uint8Array, Original>();

/** The copy inside a working PNG, if it has one. It is always the same object. */
export function originalIn(png: Uint8Array): Original | undefined {
  if (!originals.has(png) && hasChunk(png, ORIGINAL_CHUNK)) {
    const file = png.subarray(AFTER_HEADER + 8, AFTER_HEADER + 8 + lengthOf(png));
    originals.set(png, { file, part: { left: 0, top: 0, width: 1, height: 1 } });
  }
  return originals.get(png);
}

/** A working PNG with only its working pixels. Any other file stays as it is. */
export const withoutOriginal = (png: Uint8Array): Uint8Array =>
  hasChunk(png, ORIGINAL_CHUNK)
    ? concatBytes(png.subarray(0, AFTER_HEADER), png.subarray(AFTER_HEADER + 12 + lengthOf(png)))
    : png;
