import { concatBytes } from "@noble/hashes/utils";
import CRC32 from "crc-32";
import { strFromU8, strToU8 } from "fflate";
import { AFTER_HEADER } from "../../sources/private-chunk.ts";
import { MAX_SCENE_BYTES } from "./scene-file.ts";

export const PNG_SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);

/**
 * The chunks that hold a scene file, ahead of the pixels. The case of the letters tells other programs that they
 * are optional and private, and to drop them when they change the picture.
 */
export const SCENE_CHUNK = "smSC";
/** libpng refuses a file that has a chunk over 8 MB. */
export const CHUNK_BYTES = 1 << 20;
/** Far more than ever come before the pixels. */
const MAX_CHUNKS = 200 + MAX_SCENE_BYTES / CHUNK_BYTES;

/** A chunk of a PNG file: its length, type, data and checksum. */
export function pngChunk(type: string, data: Uint8Array = new Uint8Array()): Uint8Array {
  const chunk = new Uint8Array(data.length + 12);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, data.length);
  chunk.set(strToU8(type), 4);
  chunk.set(data, 8);
  view.setInt32(data.length + 8, CRC32.buf(chunk.subarray(4, -4)));
  return chunk;
}

/** A PNG with a chunk of somscape's own just after its header. */
export const withPrivateChunk = (png: Uint8Array, type: string, data: Uint8Array): Uint8Array<ArrayBuffer> =>
  concatBytes(
    png.subarray(0, AFTER_HEADER),
    pngChunk(type, data),
    png.subarray(AFTER_HEADER),
  ) as Uint8Array<ArrayBuffer>;

const read = async (file: Blob, start: number, length: number): Promise<Uint8Array> =>
  new Uint8Array(await file.slice(start, start + length).arrayBuffer());

export async function isPng(file: Blob): Promise<boolean> {
  const start = await read(file, 0, PNG_SIGNATURE.length);
  return PNG_SIGNATURE.every((byte, i) => byte === start[i]);
}

/** The chunks that come before a PNG's pixels. Only their heads are read; `checked` runs from the type to the checksum. */
export async function* leadingChunks(
  file: Blob,
): AsyncGenerator<{ type: string; length: number; data: Blob; checked: Blob }> {
  for (let at = PNG_SIGNATURE.length, count = 0; at + 8 <= file.size && count < MAX_CHUNKS; count++) {
    const head = await read(file, at, 8);
    const [length, type] = [new DataView(head.buffer).getUint32(0), strFromU8(head.subarray(4))];
    if (type === "IDAT") return;
    const checked = file.slice(at + 4, (at += length + 12));
    yield { type, length, data: checked.slice(4, 4 + length), checked };
  }
}

/** The scene file inside a still, if this is one. The pixels are not read, however many there are. */
export async function sceneInPng(file: Blob, name: string): Promise<Uint8Array | undefined> {
  if (!(await isPng(file))) return undefined;
  const pieces: Uint8Array[] = [];
  let room = MAX_SCENE_BYTES;
  for await (const { type, length, checked } of leadingChunks(file)) {
    if (type !== SCENE_CHUNK) continue;
    const chunk = await read(checked, 0, Math.min(length, room) + 8);
    const whole = chunk.length === length + 8;
    if (!whole || CRC32.buf(chunk.subarray(0, -4)) !== new DataView(chunk.buffer).getInt32(length + 4))
      throw new Error(`The scene in ${name} is damaged or cut short.`);
    pieces.push(chunk.subarray(4, -4));
    room -= length;
  }
  return pieces.length > 0 ? concatBytes(...pieces) : undefined;
}
