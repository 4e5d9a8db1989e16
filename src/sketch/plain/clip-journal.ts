// A plain sketch is drawn by running through its past, and so must know where its clips and folders were at each tick.

import type { Values } from "../params/param.ts";
import { clipTimeAfter } from "../source/clip-time.ts";
import { addTick, type Journal } from "./journal.ts";

/** The clip time, taken back to tick 0 at the present speed. It changes only when the clips do not play steadily. */
const START = "clip.start";
const KEYS = [START, "clip.speed", "clip.from", "clip.to"];

/** Notes the clip time at which the step after `tick` reads its source. There is no journal until there is a clip. */
export function noteClipTime(
  last: Journal | undefined,
  tick: number,
  values: Values,
  time?: number,
): Journal | undefined {
  if (time === undefined) return last;
  const journal = last ?? {
    tick,
    values: Object.fromEntries(KEYS.map((key) => [key, ""])),
    text: "",
    dropped: 0,
  };
  journal.tick = tick;
  addTick(journal, { ...values, [START]: Number(clipTimeAfter(time, values, -tick - 1).toFixed(5)) });
  return journal;
}

/** The clip time of a tick's frame, given the values that the journal has set up to there. */
export const clipTimeAt = (values: Values, tick: number): number =>
  Math.max(0, clipTimeAfter(Number(values[START] ?? 0), values, tick));
