// A plain sketch reads the camera as each frame is drawn, and keeps no journal of it. So a part of a take's film joins
// the others only if the frames before it are drawn too, from where that sketch began.

import type { Composition } from "../../composition/composition.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Journal } from "../../sketch/plain/journal.ts";
import type { Film } from "../film.ts";
import { seekFilm } from "./record.ts";

/** The age, in its own ticks, of the oldest plain sketch that has had the camera. */
function cameraTicks({ runs }: Composition): number {
  const watchers = runs
    .flatMap((run) => [run, ...run.layers.values()])
    .filter(({ sketch, state }) => sketch.plain && (state as Journal).text.includes(':"live"'));
  return Math.max(0, ...watchers.map(({ tick }) => tick));
}

/**
 * Given a film that has reached a frame, takes it back to the first frame that must be drawn before that one, and gives
 * its number. Those before `drawn` have been drawn already. `shown` is the frame that each one shows.
 */
export async function rewindForCamera(
  film: Film,
  frame: number,
  drawn: number,
  shown: (frame: number) => number,
): Promise<number> {
  for (let ticks; frame > drawn && (ticks = cameraTicks(film.composition)) > 0;) {
    frame = Math.max(drawn, frame - Math.ceil((ticks * film.shot.fps) / TICK_RATE));
    film.rewind();
    await seekFilm(film, shown(frame));
  }
  return frame;
}
