import { type Clip, clipOf } from "../../sources/clip.ts";
import type { FrameId } from "../../sources/frames.ts";
import type { Values } from "../params/param.ts";
import {
  clipClock,
  clipTimeAfter,
  frameAt,
  sequencesIn,
  type ClipSpan,
  spanOf,
} from "../source/clip-time.ts";
import type { Run } from "./run.ts";

/** A clip as a run plays it. */
export interface PlayingClip {
  readonly name: string;
  readonly clip: Clip;
  readonly values: Values;
  readonly span: ClipSpan;
  /** The seconds of it that have been played, and that are played in each of the composition's seconds. */
  readonly time: number;
  readonly speed: number;
}

/**
 * The clip that gives a film its length and its sound: the source's, or else the first in any layer.
 * It goes by the values that were set or, with "playing", by those that modulators gave the last step.
 */
export function leadingClip(first: Run, by: "values" | "playing" = "values"): PlayingClip | undefined {
  for (const run of [first, ...first.layers.values()]) {
    const { library, [by]: values, world } = run;
    const media = sequencesIn(library, values).find(clipOf);
    if (!media) continue;
    const clip = clipOf(media)!;
    // In slow motion, the screen trails the last step.
    const stepped = clipClock(library, values, world.clip)!.time;
    const time = Math.max(0, clipTimeAfter(stepped, values, -(world.between?.lag ?? 0)));
    const rate = run === first ? 1 : Number(first[by]["time.speed"]);
    const speed = rate * Number(values["time.speed"]) * Number(values["clip.speed"]);
    return { name: media.name, clip, values, span: spanOf(clip.seconds, values), time, speed };
  }
  return undefined;
}

/** The frames that some runs and their layers show a few of their own ticks from now, if no setting changes. */
export const framesAhead = (runs: readonly Run[], ticks: readonly number[]): FrameId[] =>
  runs
    .flatMap((run) => [run, ...run.layers.values()])
    .flatMap(({ library, playing, clipTime = 0 }) =>
      sequencesIn(library, playing).flatMap((media) =>
        ticks.map((ahead) => frameAt(media, playing, Math.max(0, clipTimeAfter(clipTime, playing, ahead)))!),
      ),
    );
