// Clips that are made of pictures: an animated GIF, and numbered frames.

import { causeOf } from "../../../math/message.ts";
import { CUT_SHORT, overLimit } from "../../../sources/clip-limits.ts";
import { CLIP_SIDE } from "../../../sources/clip.ts";
import { type FootageFile, SEQUENCE_RATE } from "../../../sources/footage.ts";
import { bitmapOfFile, shrink } from "../decode.ts";
import { checkFileSize, Unsupported } from "../limits.ts";
import { type Decoded, type DecodedFrame, storedSize } from "./decoded.ts";

/** Browsers show a GIF's frame for 0.1 seconds if it asks for 0.01 or less. */
const [SHORTEST_DELAY, USUAL_DELAY] = [0.011, 0.1];
/** How many neighbors are compared, at what size, and by how many levels those of a film differ at most, on average. */
const [PAIRS, COMPARED_SIDE, MAX_DIFFERENCE] = [7, 16, 16];

function checkLimits(seconds: number): void {
  const refusal = overLimit(seconds, 0, 0);
  if (refusal) throw new Unsupported(refusal);
}

/** Opens a GIF, unless it has only one frame. */
export async function openGif({ size, read }: FootageFile): Promise<Decoded | undefined> {
  checkFileSize(size, "picture");
  const data = await read(0, size);
  const decoder = new ImageDecoder({ data: data as BufferSource, type: "image/gif" });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const count = decoder.tracks.selectedTrack!.frameCount;
  if (count < 2) return undefined;
  // A whole GIF ends in an empty block and a semicolon, which some programs follow with padding.
  const end = data.findLastIndex((byte) => byte > 0x20);
  if (data[end] !== 0x3b || data[end - 1] !== 0) throw new Unsupported(CUT_SHORT);

  async function* frames(): AsyncGenerator<DecodedFrame> {
    for (let frameIndex = 0, start = 0; frameIndex < count; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const [bitmap, delay] = [await createImageBitmap(image), image.duration! / 1e6];
      const { width, height } = storedSize(bitmap);
      const { canvas } = shrink(bitmap, width, height);
      [image, bitmap].forEach((each) => each.close());
      checkLimits(start);
      yield { canvas, start, end: (start += delay < SHORTEST_DELAY ? USUAL_DELAY : delay) };
    }
  }
  return { frames: frames(), transparent: true, shareAt: (done) => done / count };
}

async function bitmapOf({ size, read }: FootageFile): Promise<ImageBitmap> {
  checkFileSize(size, "picture");
  return bitmapOfFile((await read(0, size)) as Uint8Array<ArrayBuffer>, CLIP_SIDE);
}

/** The mean difference in level between two pictures, which is infinite unless they are of one size. */
async function difference(pair: readonly FootageFile[]): Promise<number> {
  const [a, b] = await Promise.all(pair.map(bitmapOf));
  const isOneSize = a.width === b.width && a.height === b.height;
  const [first, second] = [a, b].map((bitmap) => {
    const small = shrink(bitmap, COMPARED_SIDE, COMPARED_SIDE);
    bitmap.close();
    return small.getImageData(0, 0, COMPARED_SIDE, COMPARED_SIDE).data;
  });
  const sum = first.reduce((total, level, i) => total + Math.abs(level - second[i]), 0);
  return isOneSize ? sum / (3 * COMPARED_SIDE ** 2) : Infinity;
}

/** Whether most of some numbered pictures resemble the next. A camera numbers its photos too. */
export async function isFilm(files: readonly FootageFile[]): Promise<boolean> {
  let alike = 0;
  for (let i = 0; i < PAIRS; i++) {
    const at = Math.floor(((files.length - 1) * (i + 0.5)) / PAIRS);
    if ((await difference(files.slice(at, at + 2)).catch(() => Infinity)) <= MAX_DIFFERENCE) alike++;
  }
  return alike > PAIRS / 2;
}

/** Opens numbered frames. All take the size of the first. */
export function openSequence(files: readonly FootageFile[]): Decoded {
  checkLimits(files.length / SEQUENCE_RATE);
  async function* frames(): AsyncGenerator<DecodedFrame> {
    let size: ReturnType<typeof storedSize> | undefined;
    for (const [i, file] of files.entries()) {
      const bitmap = await bitmapOf(file).catch((cause: unknown) => {
        throw new Unsupported(`its frame "${file.path}" cannot be read: ${causeOf(cause)}`);
      });
      size ??= storedSize(bitmap);
      const { canvas } = shrink(bitmap, size.width, size.height);
      bitmap.close();
      yield { canvas, start: i / SEQUENCE_RATE, end: (i + 1) / SEQUENCE_RATE };
    }
  }
  return { frames: frames(), transparent: true, shareAt: (done) => done / files.length };
}
