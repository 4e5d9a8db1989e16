import { encode } from "@msgpack/msgpack";
import { Analyzer } from "../../../composition/sound/analyzer.ts";
import { withPrivateChunk } from "../../../formats/scene/png-chunks.ts";
import { clamp } from "../../../math/scalar.ts";
import { pixelSize } from "../../../sources/bounds.ts";
import { type Clip, CLIP_CHUNK, SEGMENT_FRAMES, SEGMENT_SAMPLES } from "../../../sources/clip.ts";
import { SEQUENCE_RATE } from "../../../sources/footage.ts";
import { colorSpread, MONOCHROME_SPREAD } from "../../../sources/monochrome.ts";
import { shrink } from "../decode.ts";
import type { Decoded, DecodedSound } from "./decoded.ts";

const JPEG = { type: "image/jpeg", quality: 0.88 };
/** The long side of the picture that stands for a clip, and how far into the clip it is taken. */
const [POSTER_SIDE, POSTER_AT] = [256, 1 / 3];
/** One frame in so many is looked at, and a clip is in color if a quarter of those are. */
const SURVEYED = 12;
/** Sound that is this many seconds from where it should be is put back. Less is the rounding of its timestamps. */
const MAX_DRIFT = 0.008;

type Put = (segment: Uint8Array) => Promise<string>;

const bytesOf = async (canvas: OffscreenCanvas, options?: ImageEncodeOptions): Promise<Uint8Array> =>
  new Uint8Array(await (await canvas.convertToBlob(options)).arrayBuffer());

function hasClearPixels(canvas: OffscreenCanvas): boolean {
  const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
  // Lossy formats leave an opaque pixel's alpha a little short.
  for (let i = 3; i < data.length; i += 4) if (data[i] < 240) return true;
  return false;
}

function spreadOf(canvas: OffscreenCanvas): number {
  const { width, height } = pixelSize(canvas, 64);
  return colorSpread(shrink(canvas, width, height).getImageData(0, 0, width, height).data);
}

/** Stores sound so that its nth sample is that of the nth instant of the picture: gaps are silent, and overlaps are cut. */
async function writeSound(
  sound: AsyncIterable<DecodedSound>,
  seconds: number,
  put: Put,
): Promise<Clip["sound"]> {
  const [segments, features] = [[] as string[], [] as number[]];
  const pcm = new Int16Array(2 * SEGMENT_SAMPLES);
  let [rate, written, next] = [0, 0, -Infinity];
  let analyzer: Analyzer;
  const flush = async (count: number): Promise<void> => {
    analyzer.push(new Float32Array(count).map((_, i) => (pcm[2 * i] + pcm[2 * i + 1]) / 0x10000));
    segments.push(await put(new Uint8Array(pcm.buffer, 0, 4 * count)));
    pcm.fill(0);
    written += count;
  };
  for await (const { samples, start, rate: given } of sound) {
    if (!rate) analyzer = new Analyzer((rate = given), (heard) => features.push(...heard));
    if (Math.abs(start * rate - next) > MAX_DRIFT * rate) next = Math.round(start * rate);
    if (next >= seconds * rate) break;
    for (let i = 0; i < samples.length; i += 2, next++) {
      while (next >= written + SEGMENT_SAMPLES) await flush(SEGMENT_SAMPLES);
      if (next < written) continue;
      pcm[2 * (next - written)] = Math.round(clamp(samples[i], -1, 1) * 0x7fff);
      pcm[2 * (next - written) + 1] = Math.round(clamp(samples[i + 1], -1, 1) * 0x7fff);
    }
  }
  if (next <= 0) return undefined;
  await flush(clamp(next - written, 1, SEGMENT_SAMPLES));
  return { rate, segments, features: Uint8Array.from(features) };
}

/** Stores a clip's segments as they are decoded, and gives its own file. */
export async function writeClip(
  { frames, sound, transparent, shareAt }: Decoded,
  folder: string,
  put: Put,
  onProgress: (share: number) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const [times, segments, waiting] = [[] as number[], [] as string[], [] as Uint8Array[]];
  const spreads: number[] = [];
  let [end, share] = [0, 0];
  let poster: OffscreenCanvas | undefined;
  for await (const frame of frames) {
    const { canvas } = frame;
    times.push(Math.max(times.at(-1) ?? 0, Math.round(1000 * frame.start)));
    end = frame.end;
    if (waiting.length % SURVEYED === 0) spreads.push(spreadOf(canvas));
    waiting.push(await bytesOf(canvas, transparent && hasClearPixels(canvas) ? undefined : JPEG));
    if (waiting.length === SEGMENT_FRAMES) segments.push(await put(encode(waiting.splice(0))));
    const before = share;
    share = clamp(shareAt(times.length, end));
    if (!poster || (before < POSTER_AT && share >= POSTER_AT)) {
      const { width, height } = pixelSize(canvas, POSTER_SIDE);
      poster = shrink(canvas, width, height).canvas;
    }
    onProgress(share);
  }
  if (!poster) throw new Error("There are no frames.");
  if (waiting.length > 0) segments.push(await put(encode(waiting)));
  // Some files do not say how long their last frame lasts.
  const last = times.at(-1)! / 1000;
  const seconds = end > last + 0.001 ? end : last + (last / (times.length - 1) || 1 / SEQUENCE_RATE);
  const clip: Clip = {
    folder,
    seconds,
    times,
    segments,
    colored: spreads.filter((spread) => spread > MONOCHROME_SPREAD).length > spreads.length / 4,
    sound: sound && (await writeSound(sound, seconds, put)),
  };
  return withPrivateChunk(await bytesOf(poster), CLIP_CHUNK, encode(clip, { ignoreUndefined: true }));
}
