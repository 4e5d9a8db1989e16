// The files that a clip is made from: one video, or numbered frames.

import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils";
import type { FolderFile } from "./folder-files.ts";
import { idOf } from "./media-id.ts";

/** A file that is read a range at a time. */
export interface FootageFile extends FolderFile {
  read(from: number, to: number): Promise<Uint8Array>;
}

/** Where the clip that was made from some files is kept: its folder, and its name there. */
export interface ClipKey {
  readonly folder: string;
  readonly stamp: string;
}

/** The frames a second of numbered frames. */
export const SEQUENCE_RATE = 30;
/** A file is known by its size and by this many samples of this many bytes, since it may take minutes to read. */
const [SAMPLES, SAMPLE_BYTES] = [16, 1 << 16];

/** How video files and GIFs start, in hexadecimal. HEIC and AVIF pictures start much as an MP4 does. */
const SIGNATURES = [
  /^.{8}66747970(?!6865|6d696631|6d736631|61766966|61766973)/, // MP4 and MOV
  /^.{8}(6d6f6f76|6d646174|77696465|66726565)/, // early MOV
  /^1a45dfa3/, // WebM and Matroska
  /^52494646.{8}41564920/, // AVI
  /^47494638/, // GIF
  /^(000001ba|060e2b34|3026b275|4f676753)/, // MPEG, MXF, WMV and Ogg
  /^(47.{374}47.{374}47|.{8}47.{382}47.{382}47)/, // transport streams
];

/** How much of a file's start tells what it is. */
export const HEAD_BYTES = 512;
const hexOf = (start: Uint8Array): string => bytesToHex(start.subarray(0, HEAD_BYTES));

/** Whether a file that starts with these bytes may be a clip. */
export function isFootage(start: Uint8Array): boolean {
  const hex = hexOf(start);
  return SIGNATURES.some((signature) => signature.test(hex));
}

/** The size that a WebM, Matroska or AVI file says that it has. It is 0 for any other, and for one that does not say. */
export function statedSize(start: Uint8Array): number {
  const hex = hexOf(start);
  if (/^52494646(?!ffffffff).{8}41564920/.test(hex))
    return 8 + new DataView(start.buffer, start.byteOffset).getUint32(4, true);
  // Matroska's one segment follows a short header. The leading zero bits of its size count that number's bytes.
  const at = (/^1a45dfa3(?:..)*?18538067/.exec(hex)?.[0].length ?? 0) / 2;
  const length = Math.clz32(start[at]) - 23;
  const digits = [start[at] & (0xff >> length), ...start.subarray(at + 1, at + length)];
  const isUnknown = digits.every((digit, i) => digit === (i > 0 ? 0xff : 0xff >> length));
  return at === 0 || isUnknown ? 0 : at + length + digits.reduce((size, digit) => 256 * size + digit);
}

/** A folder's pictures in order of number, if they all have one name and their numbers leave no gap. */
export function numberedFrames<File extends Pick<FolderFile, "path">>(
  files: readonly File[],
): File[] | undefined {
  const named = files
    .map((file) => ({ file, parts: /^(.*?)(\d+)(\.\w+)$/.exec(file.path) ?? [] }))
    .sort((a, b) => Number(a.parts[2]) - Number(b.parts[2]));
  const [, stem, first, ending] = named[0]?.parts ?? [];
  const isRun = named.every(
    ({ parts }, i) => parts[1] === stem && parts[3] === ending && Number(parts[2]) === Number(first) + i,
  );
  return isRun && named.length > 1 ? named.map(({ file }) => file) : undefined;
}

/** The folder depends on the contents alone, so that a copy finds it. The stamp catches an edit that the samples miss. */
export async function keyOf(files: readonly FootageFile[], forced = false): Promise<ClipKey> {
  const samples: Uint8Array[] = [utf8ToBytes(files.map(({ size }) => size).join())];
  for (let i = 0; i < SAMPLES; i++) {
    const { size, read } = files[Math.floor((i * files.length) / SAMPLES)];
    const from = Math.floor((Math.max(0, size - SAMPLE_BYTES) * i) / (SAMPLES - 1));
    samples.push(await read(from, Math.min(size, from + SAMPLE_BYTES)));
  }
  const times = files.map(({ modified }) => Math.floor(modified)).join();
  return { folder: idOf(concatBytes(...samples)), stamp: idOf(utf8ToBytes(times + forced)) };
}
