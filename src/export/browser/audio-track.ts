import { AudioBufferSource, canEncodeAudio, type Output, Quality } from "mediabunny";
import type { CodecName } from "../formats.ts";

const quality = new Quality({ bitrate: 192_000 });
/** No codec's packets are shorter than this many seconds. */
const SHORTEST_PACKET = 0.01;

/** MP4 may hold Opus too, but QuickTime and hardware players do not play it. */
const soundCodec = (video: CodecName) => (video === "vp9" ? "opus" : "aac");

/** Whether this browser can encode the sound that goes with a video codec. */
export const canEncodeSound = (video: CodecName): Promise<boolean> =>
  canEncodeAudio(soundCodec(video), { quality });

/** Adds a recording to a file that has not started, and gives the way to write it up to a second. Silence follows its end. */
export async function addAudioTrack(
  output: Output,
  video: CodecName,
  sound: AudioBuffer,
  seconds: number,
): Promise<(until: number) => Promise<void>> {
  const { sampleRate } = sound;
  const numberOfChannels = Math.min(2, sound.numberOfChannels);
  const source = new AudioBufferSource({ codec: soundCodec(video), quality });
  output.addAudioTrack(source, { maximumPacketCount: Math.ceil((seconds + 1) / SHORTEST_PACKET) });
  let written = 0;
  return async (until) => {
    const length = Math.round(until * sampleRate) - written;
    const slice = new AudioBuffer({ length, numberOfChannels, sampleRate });
    for (let i = 0; i < numberOfChannels; i++) sound.copyFromChannel(slice.getChannelData(i), i, written);
    written += length;
    await source.add(slice);
  };
}
