import type { Score } from "../replay.ts";
import { SILENCE, soundValues } from "../modulators/sound.ts";
import { Analyzer, FEATURES } from "./analyzer.ts";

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

/** The events that a recording would make as live input from the tick `start`, with silence before and after. */
export function soundScore(frames: Uint8Array, start = 0): Score {
  return {
    apply(composition) {
      const at = (composition.tick - start) * FEATURES.length;
      const features = at >= 0 && at < frames.length ? frames.subarray(at, at + FEATURES.length) : SILENCE;
      composition.set(soundValues(features));
    },
    filmedFrom: (tick) => soundScore(frames, tick),
  };
}
