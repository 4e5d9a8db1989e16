import type { Replay } from "../../composition/replay.ts";
import { lerp } from "../../math/scalar.ts";
import { fetchSegment } from "../../media/clips/segments.ts";
import type { Shot } from "../../render/shot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { leadingClip, type PlayingClip } from "../../sketch/run/playing-clip.ts";
import type { Run } from "../../sketch/run/run.ts";
import { secondAt } from "../../sketch/source/clip-time.ts";
import { describeMissing, SEGMENT_SAMPLES, segmentPath } from "../../sources/clip.ts";
import { Recent } from "../../sources/recent.ts";
import { Film } from "../film.ts";
import type { SubjectInfo } from "../protocol.ts";

/** The samples that are made at a time. */
const BLOCK = 1 << 18;

/** A film's sound: `length` pairs of left and right samples, in blocks. */
export interface Sound {
  readonly rate: number;
  readonly length: number;
  readonly blocks: AsyncIterable<Int16Array>;
}

/** How long a run's clip lasts on screen, and whether a film of it has sound. It refuses a trim that leaves nothing. */
export function describeClip(run: Run): SubjectInfo["clip"] {
  const playing = leadingClip(run);
  if (!playing) return undefined;
  const { name, clip, span, speed, values } = playing;
  const [from, to] = [Number(values["clip.from"]), Number(values["clip.to"])];
  if (from >= clip.seconds)
    throw new Error(`clip.from is ${from}, but "${name}" is only ${clip.seconds.toFixed(2)} seconds long.`);
  if (to > 0 && to <= from)
    throw new Error(`clip.to must be after clip.from, or 0 for the end of "${name}".`);
  return { seconds: span.length / speed, hasSound: !!clip.sound && values["clip.sound"] !== "off" };
}

/** Reads a clip's sound as its frames are read: trimmed, looped, and at another speed also at another pitch. */
async function* blocksOf(
  { name, clip, span, speed, time }: PlayingClip,
  length: number,
): AsyncGenerator<Int16Array> {
  const { rate, segments } = clip.sound!;
  const recent = new Recent<Promise<Int16Array>>(3);
  const load = async (index: number): Promise<Int16Array> => {
    const bytes =
      index < segments.length ? await fetchSegment(segmentPath(clip, segments[index])) : new Uint8Array();
    if (!bytes) throw new Error(`${describeMissing(name)} Add the clip again.`);
    return new Int16Array(bytes.buffer);
  };
  let index = -1;
  let samples: Int16Array = new Int16Array();
  for (let done = 0; done < length; done += BLOCK) {
    const block = new Int16Array(2 * Math.min(BLOCK, length - done));
    for (let i = 0; i < block.length; i += 2) {
      // Rounding to a 64th of a sample lets sound at its own speed pass through unchanged.
      const place = Math.round(64 * rate * secondAt(span, time + ((done + i / 2) * speed) / rate)) / 64;
      const needed = Math.floor(place / SEGMENT_SAMPLES);
      if (needed !== index) samples = await recent.get([(index = needed)], () => load(needed));
      const at = 2 * (Math.floor(place) - index * SEGMENT_SAMPLES);
      if (at >= samples.length) continue;
      const next = Math.min(at + 2, samples.length - 2);
      block[i] = lerp(samples[at], samples[next], place % 1);
      block[i + 1] = lerp(samples[at + 1], samples[next + 1], place % 1);
    }
    yield block;
  }
}

/** The sound that goes with a shot of a replay, whose clip must have sound. */
export function clipSoundOf(origin: Replay, shot: Shot): Sound {
  const playing = leadingClip(origin.composition.run)!;
  const skipped = (new Film(origin, shot).start - origin.tick) / TICK_RATE;
  const { rate } = playing.clip.sound!;
  const length = Math.ceil((shot.frames / shot.fps) * rate);
  return {
    rate,
    length,
    blocks: blocksOf({ ...playing, time: playing.time + skipped * playing.speed }, length),
  };
}

/** A sound as a WAV file, a piece at a time. */
export async function* wavOf({ rate, length, blocks }: Sound): AsyncGenerator<Uint8Array> {
  const word = (text: string): number =>
    new DataView(new TextEncoder().encode(text).buffer).getUint32(0, true);
  // A size that does not fit is written as the largest, which readers take to mean "up to the end".
  const sizeOf = (extra: number): number => Math.min(4 * length + extra, 0xffff_ffff);
  const [pcmInStereo, blocksOf16Bits] = [1 | (2 << 16), 4 | (16 << 16)];
  const format = [word("fmt "), 16, pcmInStereo, rate, 4 * rate, blocksOf16Bits];
  yield new Uint8Array(
    Uint32Array.of(word("RIFF"), sizeOf(36), word("WAVE"), ...format, word("data"), sizeOf(0)).buffer,
  );
  for await (const block of blocks) yield new Uint8Array(block.buffer);
}
