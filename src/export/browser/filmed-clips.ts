// What a film needs to know of its clips: how long they last, which is heard, and which segments are read.

import type { Composition } from "../../composition/composition.ts";
import type { Replay } from "../../composition/replay.ts";
import { Take } from "../../formats/take/take.ts";
import type { Shot } from "../../render/shot.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Journal } from "../../sketch/plain/journal.ts";
import { framesAhead, leadingClip, type PlayingClip } from "../../sketch/run/playing-clip.ts";
import type { Run } from "../../sketch/run/run.ts";
import { KEPT_AGE } from "../../sketch/run/trail.ts";
import { clipOf, isClip, segmentPath } from "../../sources/clip.ts";
import { segmentOf } from "../../sources/frames.ts";
import { Film } from "../film.ts";
import { seekFilm } from "./record.ts";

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
  const ahead = FASTEST * (Math.ceil(TICK_RATE / fps) + 1);
  // Trails draw earlier moments again, each from the frame that it showed.
  const trail = Math.max(...runs.map(({ playing }) => Number(playing["finish.trails"])));
  const back = FASTEST * (1 + Math.ceil(KEPT_AGE * TICK_RATE * trail));
  const ticks = [-Infinity, ...Array.from({ length: back + ahead }, (_, i) => i - back)];
  const firsts = mediaIds.flatMap((id) => run.library.get(id) ?? []).map((media) => ({ media, index: 0 }));
  return [...firsts, ...framesAhead(runs, ticks)].flatMap((frame) => segmentOf(frame) ?? []);
}

/** All the segments of the clips that a composition's plain sketches have shown, since each runs through its past. */
export function segmentsOfPlain({ runs, run: { library } }: Composition): string[] {
  const plain = runs.flatMap((run) => [run, ...run.layers.values()]).filter(({ sketch }) => sketch.plain);
  return [...library.values()]
    .filter(({ id }) => plain.some(({ state }) => (state as Journal).text.includes(JSON.stringify(id))))
    .flatMap((media) => clipOf(media) ?? [])
    .flatMap((clip) => clip.segments.map((segment) => segmentPath(clip, segment)));
}

/** The seconds that a run's clip lasts on screen. It refuses a trim that leaves nothing. */
export function clipSeconds(run: Run): number | undefined {
  const playing = leadingClip(run);
  if (!playing) return undefined;
  const { name, clip, span, speed, values } = playing;
  const [from, to] = [Number(values["clip.from"]), Number(values["clip.to"])];
  if (from >= clip.seconds)
    throw new Error(`clip.from is ${from}, but "${name}" is only ${clip.seconds.toFixed(2)} seconds long.`);
  if (to > 0 && to <= from)
    throw new Error(`clip.to must be after clip.from, or 0 for the end of "${name}".`);
  return span.length / speed;
}

/** Whether nothing can change which clip plays, or how. */
function isSteady({ composition: { globals, morphs }, score }: Replay): boolean {
  const movesClips = ([key, value]: [string, unknown]): boolean =>
    key.endsWith(".target") && /(clip|time)\./.test(String(value));
  const changes = score instanceof Take || globals["timeline.keys"] || globals.freeze;
  return !changes && Object.keys(morphs).length === 0 && !Object.entries(globals).some(movesClips);
}

/** The first clip that may be heard in a film of a replay. */
export function soundingClip(origin: Replay): Pick<PlayingClip, "name" | "clip"> | undefined {
  const { composition, score } = origin;
  const playing = leadingClip(composition.run);
  if (playing?.clip.sound && playing.values["clip.sound"] !== "off") return playing;
  if (isSteady(origin) || (playing?.clip.sound && !(score instanceof Take))) return undefined;
  const media = [...composition.run.library.values()].find(
    (each) => clipOf(each)?.sound && (score instanceof Take || composition.mediaIds.includes(each.id)),
  );
  return media && { name: media.name, clip: clipOf(media)! };
}

/** The clip that is heard in each tick of a shot, as it stands at that tick's start. */
export async function* clipAtEachTick(origin: Replay, shot: Shot): AsyncGenerator<PlayingClip | undefined> {
  const skipped = new Film(origin, shot).start - origin.tick;
  const frames = Math.ceil((shot.frames * TICK_RATE) / shot.fps);
  const later = (playing: PlayingClip | undefined, ticks: number): PlayingClip | undefined =>
    playing && { ...playing, time: playing.time + (ticks * playing.speed) / TICK_RATE };
  if (isSteady(origin)) {
    const first = leadingClip(origin.composition.run);
    for (let tick = 0; tick < frames; tick++) yield later(first, skipped + tick);
    return;
  }
  const film = new Film(origin, { ...shot, fps: TICK_RATE, frames, loop: false, at: skipped / TICK_RATE });
  for (let tick = 1; tick <= frames; tick++) {
    await seekFilm(film, tick);
    const { run, globals } = film.composition;
    yield globals.freeze ? undefined : later(leadingClip(run, "playing"), -1);
  }
}
