import { AudioBufferSource, getFirstEncodableAudioCodec, type Output, Quality } from "mediabunny";

const quality = new Quality({ bitrate: 192_000 });
/** No codec's packets are shorter than this many seconds. */
const SHORTEST_PACKET = 0.01;

/** Adds a recording to a file that has not started, and gives the way to write it up to a second. Silence follows its end. */
export async function addAudioTrack(
  output: Output,
  sound: AudioBuffer,
  seconds: number,
): Promise<(until: number) => Promise<void>> {
  const { sampleRate } = sound;
  const numberOfChannels = Math.min(2, sound.numberOfChannels);
  const codecs = (["aac", "opus"] as const).filter((codec) =>
    output.format.getSupportedAudioCodecs().includes(codec),
  );
  const codec = await getFirstEncodableAudioCodec(codecs, { numberOfChannels, sampleRate, quality });
  if (!codec)
    throw new Error("This browser cannot encode sound. Record without it, or use somscape render --audio.");
  const source = new AudioBufferSource({ codec, quality });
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
