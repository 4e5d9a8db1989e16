// The sound that goes with a film of clips. It is read as their frames are, so it follows every trim, loop and change
// of speed, at another speed also at another pitch.

import type { Replay } from "../../composition/replay.ts";
import { lerp } from "../../math/scalar.ts";
import { fetchSegment } from "../../media/clips/segments.ts";
import type { Shot } from "../../render/shot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { secondAt } from "../../sketch/source/clip-time.ts";
import { describeMissing, SEGMENT_SAMPLES, segmentPath } from "../../sources/clip.ts";
import { Recent } from "../../sources/recent.ts";
import { clipAtEachTick, soundingClip } from "./filmed-clips.ts";

/** The ticks of sound that are sent at a time. */
const BLOCK_TICKS = 5 * TICK_RATE;

async function loadSamples(name: string, address?: string): Promise<Int16Array> {
  const bytes = address ? await fetchSegment(address) : new Uint8Array();
  if (!bytes) throw new Error(`${describeMissing(name)} Add the clip again.`);
  return new Int16Array(bytes.buffer);
}

/** Left and right samples in turn, for each tick of a shot. */
async function* samplesOf(origin: Replay, shot: Shot, rate: number): AsyncGenerator<Int16Array> {
  const loaded = new Recent<Promise<Int16Array>>(3);
  let tick = 0;
  for await (const playing of clipAtEachTick(origin, shot)) {
    const start = (tick++ * rate) / TICK_RATE;
    const first = Math.ceil(start);
    const out = new Int16Array(2 * (Math.ceil((tick * rate) / TICK_RATE) - first));
    const sound = playing?.values["clip.sound"] === "off" ? undefined : playing?.clip.sound;
    let [index, samples]: [number, Int16Array] = [-1, out];
    for (let i = 0; playing && sound && i < out.length; i += 2) {
      const second = secondAt(playing.span, playing.time + ((first + i / 2 - start) * playing.speed) / rate);
      // Rounding to a 64th of a sample lets sound at its own speed pass through unchanged.
      const place = Math.round(64 * sound.rate * second) / 64;
      if (index !== (index = Math.floor(place / SEGMENT_SAMPLES))) {
        const address = sound.segments[index] && segmentPath(playing.clip, sound.segments[index]);
        samples = await loaded.get([address], () => loadSamples(playing.name, address));
      }
      const at = 2 * (Math.floor(place) - index * SEGMENT_SAMPLES);
      if (at < 0 || at >= samples.length) continue;
      const next = Math.min(at + 2, samples.length - 2);
      out[i] = lerp(samples[at], samples[next], place % 1);
      out[i + 1] = lerp(samples[at + 1], samples[next + 1], place % 1);
    }
    yield out;
  }
}

function wavHeader(rate: number): Uint32Array<ArrayBuffer> {
  const word = (text: string): number =>
    new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  // Readers take the largest size to mean "up to the end".
  const toTheEnd = 0xffff_ffff;
  const [pcmInStereo, pairsOf16Bits] = [1 | (2 << 16), 4 | (16 << 16)];
  const format = [word("fmt "), 16, pcmInStereo, rate, 4 * rate, pairsOf16Bits];
  return Uint32Array.of(word("RIFF"), toTheEnd, word("WAVE"), ...format, word("data"), toTheEnd);
}

/** The sound of a shot of a replay, which must have a `soundingClip`, as the pieces of a WAV file. */
export async function* clipSoundOf(origin: Replay, shot: Shot): AsyncGenerator<Blob> {
  const { rate } = soundingClip(origin)!.clip.sound!;
  const waiting: BlobPart[] = [wavHeader(rate)];
  for await (const samples of samplesOf(origin, shot, rate))
    if (waiting.push(samples as BlobPart) > BLOCK_TICKS) yield new Blob(waiting.splice(0));
  yield new Blob(waiting);
}
