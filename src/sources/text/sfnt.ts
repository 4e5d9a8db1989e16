// The containers of fonts. HarfBuzz reads only the plain one, the "sfnt" of TTF, OTF and their collections.

import { unzlibSync } from "fflate";

/** The most bytes that a compressed font may unpack to. */
const MAX_BYTES = 100e6;

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
const tagOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 4));

/** Whether a file starts as a font does. */
export function isFont(head: Uint8Array): boolean {
  const tag = tagOf(head);
  // A plain font goes on with a count whose first byte is zero; a text that starts with "true" does not.
  return /^wOF[F2]$/.test(tag) || (["\0\x01\0\0", "true", "OTTO", "ttcf"].includes(tag) && head[4] === 0);
}

/** A WOFF2 font as a plain one, and any other as it is. Its decoder is asynchronous, so this is done on import. */
export async function withoutWoff2(bytes: Uint8Array): Promise<Uint8Array> {
  if (tagOf(bytes) !== "wOF2") return bytes;
  const { default: decompress } = await import("woff2-encoder/decompress");
  return decompress(bytes);
}

/** A WOFF font as a plain one (https://www.w3.org/TR/WOFF/), and any other as it is. */
export function withoutWoff(bytes: Uint8Array): Uint8Array {
  if (tagOf(bytes) !== "wOFF") return bytes;
  const woff = viewOf(bytes);
  const [tables, size] = [woff.getUint16(12), woff.getUint32(16)];
  if (size > MAX_BYTES) throw new Error("it is too large");
  const plain = new Uint8Array(size);
  const sfnt = viewOf(plain);
  sfnt.setUint32(0, woff.getUint32(4));
  sfnt.setUint16(4, tables);
  for (let i = 0, at = 12 + 16 * tables; i < tables; i++) {
    const [tag, offset, stored, length, checksum] = [0, 4, 8, 12, 16].map((field) =>
      woff.getUint32(44 + 20 * i + field),
    );
    [tag, checksum, at, length].forEach((value, field) => sfnt.setUint32(12 + 16 * i + 4 * field, value));
    const table = bytes.subarray(offset, offset + stored);
    if (table.length < stored) throw new Error("it is cut short");
    if (stored < length) unzlibSync(table, { out: plain.subarray(at, at + length) });
    else plain.set(table, at);
    at += 4 * Math.ceil(length / 4);
  }
  return plain;
}

/** How many faces a plain font holds. It throws if a table is cut short, where HarfBuzz would leave letters blank. */
export function countFaces(bytes: Uint8Array): number {
  const sfnt = viewOf(bytes);
  const isCollection = tagOf(bytes) === "ttcf";
  const faces = isCollection ? sfnt.getUint32(8) : 1;
  for (let face = 0; face < faces; face++) {
    const start = isCollection ? sfnt.getUint32(12 + 4 * face) : 0;
    for (let i = 0; i < sfnt.getUint16(start + 4); i++) {
      const entry = start + 12 + 16 * i;
      if (sfnt.getUint32(entry + 8) + sfnt.getUint32(entry + 12) > bytes.length)
        throw new Error("it is cut short");
    }
  }
  return faces;
}
