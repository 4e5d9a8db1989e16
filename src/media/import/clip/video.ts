import {
  ALL_FORMATS,
  type AudioSample,
  AudioSampleSink,
  CanvasSink,
  CustomSource,
  EncodedPacketSink,
  Input,
  type InputAudioTrack,
  type InputVideoTrack,
} from "mediabunny";
import { CUT_SHORT, isHd, overLimit } from "../../../sources/clip-limits.ts";
import type { FootageFile } from "../../../sources/footage.ts";
import { Unsupported } from "../limits.ts";
import { type Decoded, type DecodedFrame, type DecodedSound, storedSize } from "./decoded.ts";

/** A decoder that ends more than this many seconds before the last frame has failed. */
const SLACK = 0.25;
/** The share of each channel of 5.1 sound in the left and in the right of a stereo mix. */
const SURROUND = [
  [0.5, 0, 0.35, 0, 0.35, 0],
  [0, 0.5, 0.35, 0, 0, 0.35],
];

function stereoOf(sample: AudioSample): Float32Array {
  const { numberOfChannels: channels, numberOfFrames: length } = sample;
  const all = new Float32Array(channels * length);
  sample.copyTo(all, { planeIndex: 0, format: "f32" });
  if (channels === 2) return all;
  return new Float32Array(2 * length).map((_, i) => {
    const at = (i >> 1) * channels;
    if (channels < 6) return all[at + Math.min(i & 1, channels - 1)];
    return SURROUND[i & 1].reduce((sum, share, channel) => sum + share * all[at + channel], 0);
  });
}

async function* soundOf(track: InputAudioTrack, from: number): AsyncGenerator<DecodedSound> {
  for await (const sample of new AudioSampleSink(track).samples()) {
    const sound = { samples: stereoOf(sample), rate: sample.sampleRate, start: sample.timestamp - from };
    sample.close();
    yield sound;
  }
}

async function* framesOf(sink: CanvasSink, from: number, last: number): AsyncGenerator<DecodedFrame> {
  let reached = -Infinity;
  for await (const { canvas, timestamp, duration } of sink.canvases(from)) {
    reached = timestamp;
    yield { canvas: canvas as OffscreenCanvas, start: timestamp - from, end: timestamp + duration - from };
  }
  if (reached < last - SLACK) throw new Error("The decoder stopped early.");
}

/** Mediabunny takes a video that names no color matrix for BT.709. Players take one below HD for BT.601. */
async function assumeUsualMatrix(video: InputVideoTrack): Promise<void> {
  const config = (await video.getDecoderConfig())!;
  if (config.colorSpace?.matrix || isHd(config.codedWidth!, config.codedHeight!)) return;
  video.getDecoderConfig = async () => ({
    ...config,
    colorSpace: { ...config.colorSpace, matrix: "smpte170m" },
  });
}

/** Opens a video with WebCodecs. Any error but `Unsupported` means that ffmpeg may still read it. */
export async function openVideo({ size, read }: FootageFile): Promise<Decoded> {
  const source = new CustomSource({ getSize: () => size, read, prefetchProfile: "fileSystem" });
  const input = new Input({ formats: ALL_FORMATS, source });
  const [video, audio] = [await input.getPrimaryVideoTrack(), await input.getPrimaryAudioTrack()];
  if (!video) throw new Error("There is no video track.");
  const [width, height] = [await video.getDisplayWidth(), await video.getDisplayHeight()];
  // Frames before 0 are those that an edit has cut off.
  const from = Math.max(0, await video.getFirstTimestamp());
  const seconds = (await video.computeDuration()) - from;
  const refusal = overLimit(seconds, width, height);
  if (refusal) throw new Unsupported(refusal);
  // An MP4 that is cut short still lists its last frame.
  const last = await new EncodedPacketSink(video).getPacket(Infinity);
  if (!last) throw new Unsupported(CUT_SHORT);
  if (!(await video.canDecode()) || (audio && !(await audio.canDecode())))
    throw new Error("The browser lacks a decoder.");

  await assumeUsualMatrix(video);
  const transparent = await video.canBeTransparent();
  const sink = new CanvasSink(video, {
    ...storedSize({ width, height }),
    fit: "fill",
    alpha: transparent,
    poolSize: 2,
  });
  return {
    frames: framesOf(sink, from, last.timestamp),
    sound: audio ? soundOf(audio, from) : undefined,
    transparent,
    hdr: await video.hasHighDynamicRange(),
    shareAt: (_frames, done) => done / seconds,
  };
}
