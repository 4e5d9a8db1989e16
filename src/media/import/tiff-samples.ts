// Unpacks the first page of a TIFF into samples. The numbers of tags and their values are those of TIFF 6.0.

import UTIF, { type IFD } from "utif2";
import { checkPixels, Unsupported } from "./limits.ts";

const TAGS = {
  subfile: 254,
  width: 256,
  height: 257,
  bits: 258,
  compression: 259,
  photometric: 262,
  stripOffsets: 273,
  orientation: 274,
  channels: 277,
  stripSizes: 279,
  planar: 284,
  predictor: 317,
  palette: 320,
  tileWidth: 322,
  tileOffsets: 324,
  tileSizes: 325,
  extraChannels: 338,
  format: 339,
  profile: 34675,
  noData: 42113,
};
/** None, three kinds of fax, LZW, two of JPEG, two of ZIP, and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 6, 7, 8, 32946, 32773];
const [SIGNED, FLOAT] = [2, 3];
const JPEG = 7;
const FLOAT_PREDICTOR = 3;

/** A page's tags and samples. */
export interface TiffPage {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly bits: number;
  /** Whether the samples are measurements (floating-point or signed), and not levels from 0 to 2^bits − 1. */
  readonly measured: boolean;
  tag(this: void, name: keyof typeof TAGS): number[] | undefined;
  sample(this: void, x: number, y: number, channel: number): number;
}

function firstPage(file: ArrayBuffer, littleEndian: boolean): IFD {
  const view = new DataView(file);
  if (view.getUint16(2, littleEndian) === 43)
    throw new Unsupported("it is a BigTIFF. Save it as a plain TIFF");
  // Cutting the link to the next page also stops UTIF from following a damaged one round in a circle.
  const start = view.getUint32(4, littleEndian);
  view.setUint32(start + 2 + 12 * view.getUint16(start, littleEndian), 0);
  return UTIF.decode(file)[0];
}

/** Undoes the floating-point predictor: each run of `count` numbers has its bytes sorted by rank and differenced. */
function unpredictFloats(data: Uint8Array, count: number, channels: number): void {
  for (let start = 0; start < data.length; start += 4 * count) {
    const run = data.slice(start, start + 4 * count);
    for (let i = channels; i < run.length; i++) run[i] += run[i - channels];
    for (let i = 0; i < run.length; i++) data[start + i] = run[(i % 4) * count + (i >> 2)];
  }
}

/** Decompresses a TIFF's first page. It changes `file`. */
export function readTiffPage(file: ArrayBuffer): TiffPage {
  const littleEndian = new Uint8Array(file)[0] === 0x49;
  const page = firstPage(file, littleEndian);
  const keyOf = (name: keyof typeof TAGS): string => `t${TAGS[name]}`;
  const tag: TiffPage["tag"] = (name) => page[keyOf(name)] as number[] | undefined;
  // UTIF's JPEG decoder gives RGB, whatever was stored.
  if (tag("compression")?.[0] === JPEG)
    Object.assign(page, { [keyOf("channels")]: [3], [keyOf("photometric")]: [2] });
  const [width, height, channels, bits, compression, format, predictor, planar] = (
    ["width", "height", "channels", "bits", "compression", "format", "predictor", "planar"] as const
  ).map((name) => tag(name)?.[0] ?? 1);
  checkPixels(width, height);
  if (tag("subfile")?.[0] === 1)
    throw new Unsupported("it is a camera's raw file. Export it as TIFF or JPEG");
  const tiled = !!tag("tileWidth");
  const unread =
    format === FLOAT
      ? bits !== 32 || predictor === 2 || (predictor > 1 && tiled)
      : ![1, 2, 4, 8, 16].includes(bits);
  if (unread || channels > 8 || !COMPRESSIONS.includes(compression))
    throw new Unsupported(
      "it is an unusual kind of TIFF. Save it with 8 or 16 bits, and LZW, ZIP or no compression",
    );

  // UTIF would leave a missing part black.
  const parts = tiled ? (["tileOffsets", "tileSizes"] as const) : (["stripOffsets", "stripSizes"] as const);
  const [offsets, sizes] = parts.map((name) => tag(name) ?? []);
  if (offsets.some((offset, i) => offset + sizes[i] > file.byteLength)) throw new Error("cut short");

  // It reads channels only side by side, so channels that are stored apart are given to it one at a time.
  const [count, together] = planar === 2 ? [channels, 1] : [1, channels];
  const each = offsets.length / count;
  const planes = Array.from({ length: count }, (_, i) => {
    const plane = { ...page, [keyOf("channels")]: [together] };
    for (const name of parts) plane[keyOf(name)] = (tag(name) ?? []).slice(i * each, (i + 1) * each);
    UTIF.decodeImage(file, plane as IFD);
    if (predictor === FLOAT_PREDICTOR) unpredictFloats(plane.data, width * together, together);
    return new DataView(plane.data.buffer);
  });

  const rowBytes = Math.ceil((width * together * bits) / 8);
  const sample: TiffPage["sample"] = (x, y, channel) => {
    const plane = planes[count > 1 ? channel : 0];
    const bit = (count > 1 ? x : x * channels + channel) * bits;
    const at = y * rowBytes + (bit >>> 3);
    if (bits === 32) return plane.getFloat32(at, littleEndian && predictor !== FLOAT_PREDICTOR);
    // UTIF has turned 16-bit samples to little-endian.
    if (bits === 16) return format === SIGNED ? plane.getInt16(at, true) : plane.getUint16(at, true);
    return (plane.getUint8(at) >> (8 - bits - (bit & 7))) & ((1 << bits) - 1);
  };
  return { width, height, channels, bits, measured: bits > 8 && format > 1, tag, sample };
}
