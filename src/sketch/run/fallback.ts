import { GpuRefusal } from "../../som/index.ts";
import type { Values } from "../params/param.ts";
import type { Sketch } from "../sketch.ts";

/** The GPU's refusal behind an error, if that is its cause. An artist's sketch wraps what is thrown inside it. */
export function refusalIn(error: unknown): GpuRefusal | undefined {
  if (error instanceof GpuRefusal) return error;
  return error instanceof Error ? refusalIn(error.cause) : undefined;
}

/** The advice for a GPU error in a render or a replay, which cannot fall back on the CPU. */
export const USE_CPU = "Set the back end to cpu (--backend cpu).";

export const GPU_LOST = "The GPU was lost, and the map with it. Try again, with a smaller map if it recurs.";

/** Tells the artist why a piece is on the CPU. */
export function describeFallback({
  fallback,
  sketch,
  values,
}: {
  fallback?: string;
  sketch: Sketch;
  values: Values;
}): string {
  const fewer = sketch.isFine?.(values) ? ", with fewer nodes. Raise its fineness to record it in full" : "";
  return `${fallback} ${sketch.title} runs on the CPU instead${fewer}.`;
}
