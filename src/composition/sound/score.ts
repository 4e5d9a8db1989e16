import type { Score } from "../replay.ts";
import { SILENCE, soundValues } from "../modulators/sound.ts";
import { Analyzer, FEATURES } from "./analyzer.ts";

/** The rate that a file is decoded at for analysis. */
export const SAMPLE_RATE = 48_000;

/** A whole recording's features, tick after tick, from its mono samples. */
export async function analyze(
  chunks: AsyncIterable<Float32Array> | Iterable<Float32Array>,
): Promise<Uint8Array> {
  const features: number[] = [];
  const analyzer = new Analyzer(SAMPLE_RATE, (heard) => features.push(...heard));
  for await (const samples of chunks) analyzer.push(samples);
  return Uint8Array.from(features);
}

/** The events that a recording would make if it were heard live from a film's first frame, with silence around it. */
export function soundScore(features: Uint8Array, start = 0): Score {
  return {
    apply(composition) {
      const at = (composition.tick - start) * FEATURES.length;
      const heard = at >= 0 && at < features.length ? features.subarray(at, at + FEATURES.length) : SILENCE;
      composition.set(soundValues(heard));
    },
    filmedFrom: (tick) => soundScore(features, tick),
  };
}
