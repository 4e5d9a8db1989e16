import type { Composition } from "../../composition/composition.ts";
import type { Shot } from "../../render/shot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import { framesAhead } from "../../sketch/run/playing-clip.ts";
import { isClip } from "../../sources/clip.ts";
import { segmentOf } from "../../sources/frames.ts";

/** The most of a piece's own ticks in one of the composition's. */
const FASTEST = 4;

/** Whether a composition shows a clip, or has one in a cue or in the bin. */
export const showsClips = ({ mediaIds, run }: Composition): boolean =>
  mediaIds.some((id) => isClip(run.library.get(id)));

/**
 * The addresses of the segments that a composition has just read, and may read for its next frame. They include those
 * that opening it reads: the first of each clip, and the first of each trim.
 */
export function segmentsAround({ runs, run, mediaIds }: Composition, { fps }: Shot): string[] {
  const length = FASTEST * (Math.ceil(TICK_RATE / fps) + 2);
  const ticks = [-Infinity, ...Array.from({ length }, (_, i) => i - FASTEST)];
  const firsts = mediaIds.flatMap((id) => run.library.get(id) ?? []).map((media) => ({ media, index: 0 }));
  return [...firsts, ...framesAhead(runs, ticks)].flatMap((frame) => segmentOf(frame) ?? []);
}
