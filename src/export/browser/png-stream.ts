import { concatBytes } from "@noble/hashes/utils";
import { strToU8 } from "fflate";
import type { Size } from "../../render/shot.ts";
import { CHUNK_BYTES, PNG_SIGNATURE, pngChunk, SCENE_CHUNK } from "../../formats/scene/png-chunks.ts";

export interface PngHeader extends Size {
  readonly transparent: boolean;
  readonly dpi?: number;
  /** A scene file. */
  readonly scene: Uint8Array;
}

const [RGB, RGBA] = [2, 6];
const AVERAGE_FILTER = 3;
const INCHES_A_METER = 1 / 0.0254;

const uint32 = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function* headerChunks({ width, height, transparent, dpi, scene }: PngHeader): Generator<Uint8Array> {
  yield PNG_SIGNATURE;
  const color = transparent ? RGBA : RGB;
  yield pngChunk("IHDR", Uint8Array.of(...uint32(width), ...uint32(height), 8, color, 0, 0, 0));
  // Perceptual intent.
  yield pngChunk("sRGB", Uint8Array.of(0));
  if (dpi) {
    const perMeter = uint32(Math.round(dpi * INCHES_A_METER));
    yield pngChunk("pHYs", Uint8Array.of(...perMeter, ...perMeter, 1));
  }
  yield pngChunk("tEXt", strToU8("Software\0somscape"));
  for (let at = 0; at < scene.length; at += CHUNK_BYTES)
    yield pngChunk(SCENE_CHUNK, scene.subarray(at, at + CHUNK_BYTES));
}

/** Turns bands of RGBA rows into PNG's rows, each level less the mean of those to its left and above. */
function rowFilter({ width, transparent }: PngHeader): (band: Uint8Array) => Uint8Array<ArrayBuffer> {
  const channels = transparent ? 4 : 3;
  const stride = 4 * width;
  let above: Uint8Array = new Uint8Array(stride);
  return (band) => {
    const out = new Uint8Array((band.length / stride) * (1 + channels * width));
    for (let start = 0, at = 0; start < band.length; start += stride) {
      const row = band.subarray(start, start + stride);
      out[at++] = AVERAGE_FILTER;
      for (let i = 0; i < channels; i++) out[at++] = row[i] - (above[i] >> 1);
      for (let pixel = 4; pixel < stride; pixel += 4) {
        for (let i = pixel; i < pixel + channels; i++) out[at++] = row[i] - ((row[i - 4] + above[i]) >> 1);
      }
      above = row;
    }
    above = above.slice();
    return out;
  };
}

/** A PNG file, piece by piece, from bands of RGBA rows. A band is asked for only once the last is compressed. */
export async function* streamPng(
  header: PngHeader,
  bands: AsyncIterator<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  yield* headerChunks(header);
  const filter = rowFilter(header);
  const rows = new ReadableStream<BufferSource>(
    {
      async pull(controller) {
        const { done, value } = await bands.next();
        if (done) controller.close();
        else controller.enqueue(filter(value));
      },
    },
    { highWaterMark: 0 },
  );
  const reader = rows.pipeThrough(new CompressionStream("deflate")).getReader();
  try {
    let waiting: Uint8Array[] = [];
    for (let size = 0, last = false; !last;) {
      const { done, value } = await reader.read();
      if (value) waiting.push(value);
      size += value?.length ?? 0;
      last = done;
      if (size < CHUNK_BYTES && !done) continue;
      yield pngChunk("IDAT", concatBytes(...waiting));
      [waiting, size] = [[], 0];
    }
  } finally {
    await reader.cancel();
  }
  yield pngChunk("IEND");
}
