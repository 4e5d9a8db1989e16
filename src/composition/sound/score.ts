import type { Score } from "../replay.ts";
import { SILENCE, soundValues } from "../modulators/sound.ts";
import { Analyzer, FEATURES } from "./analyzer.ts";
import { beatOn, pulsesOf } from "./beat-tracker.ts";

/** The rate that a file is decoded at for analysis. */
export const SAMPLE_RATE = 48_000;

/** A whole recording's frames, tick after tick, from its mono samples. */
export async function analyze(
  chunks: AsyncIterable<Float32Array> | Iterable<Float32Array>,
): Promise<Uint8Array> {
  const frames: number[] = [];
  const analyzer = new Analyzer(SAMPLE_RATE, (features) => frames.push(...features));
  for await (const samples of chunks) analyzer.push(samples);
  return Uint8Array.from(frames);
}

/** The events that a recording would make as live input from a film's start, with silence before and after. */
export function soundScore(frames: Uint8Array, followBeat = false): Score {
  const count = frames.length / FEATURES.length;
  const featuresAt = (tick: number): Uint8Array =>
    tick >= 0 && tick < count
      ? frames.subarray(tick * FEATURES.length, (tick + 1) * FEATURES.length)
      : SILENCE;
  const pulses = pulsesOf(Array.from({ length: followBeat ? count : 0 }, (_, tick) => featuresAt(tick)));
  const filmedFrom = (start: number): Score => ({
    apply(composition) {
      const pulse = pulses.get(composition.tick - start);
      composition.set({
        ...soundValues(featuresAt(composition.tick - start)),
        ...(pulse && { tempo: pulse.tempo, beat: beatOn(pulse, Math.max(composition.beat, pulse.phase)) }),
      });
    },
    filmedFrom,
  });
  return filmedFrom(0);
}
