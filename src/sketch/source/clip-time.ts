// Which frame of a clip, or which picture of a folder, shows when. All of a piece's clips share one clock and one trim,
// so that a mask stays in step with its footage.

import { clipOf, isClipId, MAX_CLIP_SECONDS } from "../../sources/clip.ts";
import { collectionOf } from "../../sources/collection.ts";
import { type FrameId, rasterOfFrame } from "../../sources/frames.ts";
import type { Library, Media } from "../../sources/media.ts";
import { rasterOf } from "../../sources/picture.ts";
import type { Raster } from "../../sources/source.ts";
import { TICK_RATE } from "../clock.ts";
import { param, type Values } from "../params/param.ts";

/** How long each picture of a folder stays. */
const PICTURE_SECONDS = 12;
/** The parameters whose pictures move. */
export const PICTURE_KEYS = ["source", "source.second", "source.mask", "background"];

const hasClip = (values: Values): boolean => PICTURE_KEYS.some((key) => isClipId(values[key]));
const hasSequence = (values: Values): boolean =>
  hasClip(values) || PICTURE_KEYS.some((key) => String(values[key]).startsWith("folder-"));
const seconds = { min: 0, max: MAX_CLIP_SECONDS, scale: "cubic", when: hasClip } as const;

export const clipParams = {
  "clip.from": param.number(0, { ...seconds, help: "The second at which a clip starts, each time around." }),
  "clip.to": param.number(0, { ...seconds, help: "The second at which it starts again. At 0, its end." }),
  "clip.speed": param.number(1, {
    min: 0.05,
    max: 8,
    scale: "log",
    when: hasSequence,
    help: `How fast a clip plays, or a folder, whose pictures stay for ${PICTURE_SECONDS} seconds each.`,
  }),
  "clip.sound": param.choice("on", ["off", "on", "react"], {
    when: hasClip,
    help: "On puts the clip's sound in a video, and in the sound routes that you have set. React adds the default routes.",
  }),
};

/** The part of a clip that plays, in seconds. */
export interface ClipSpan {
  readonly from: number;
  readonly length: number;
}

/** How far a run's clips have played. It starts again when its `name`, the source and the trim, changes. */
export interface ClipClock {
  readonly name: string;
  readonly time: number;
}

const speedOf = (values: Values): number => Number(values["clip.speed"] ?? 1);

/** The clips and folders that some values show, the source first. */
export const sequencesIn = (library: Library, values: Values): Media[] =>
  PICTURE_KEYS.flatMap((key) => library.get(String(values[key])) ?? []).filter(
    (media) => clipOf(media) ?? collectionOf(media),
  );

/** The clock as some values find it. There is none while they show no clip or folder. */
export function clipClock(library: Library, values: Values, last?: ClipClock): ClipClock | undefined {
  const [first] = sequencesIn(library, values);
  const name = first && [first.id, values["clip.from"], values["clip.to"]].join();
  return first && (last?.name === name ? last : { name, time: 0 });
}

/** The clip time some ticks later. */
export const clipTimeAfter = (time: number, values: Values, ticks: number): number =>
  time + (ticks * speedOf(values)) / TICK_RATE;

/** The clock after a step. */
export function stepClock(library: Library, values: Values, last?: ClipClock): ClipClock | undefined {
  const clock = clipClock(library, values, last);
  return clock && { ...clock, time: clipTimeAfter(clock.time, values, 1) };
}

/** What the trim leaves of a clip. A trim that would leave nothing is passed over. */
export function spanOf(whole: number, values: Values): ClipSpan {
  const [start, end] = [Number(values["clip.from"] ?? 0), Number(values["clip.to"] ?? 0)];
  const from = start < whole ? start : 0;
  return { from, length: (end > from ? Math.min(end, whole) : whole) - from };
}

/** The second of a clip that is reached after it has played for some time. */
export const secondAt = ({ from, length }: ClipSpan, time: number): number => from + (time % length);

/** The frame that a clip or a folder shows at a clip time. Any other picture has none. */
export function frameAt(media: Media | undefined, values: Values, time?: number): FrameId | undefined {
  if (!media || time === undefined) return undefined;
  // A frame shows from the tick that is nearest to its start.
  const middle = clipTimeAfter(time, values, 0.5);
  const [clip, folder] = [clipOf(media), collectionOf(media)];
  if (!clip) return folder && { media, index: Math.floor(middle / PICTURE_SECONDS) % folder.works.length };
  const now = 1000 * secondAt(spanOf(clip.seconds, values), middle);
  let [low, high] = [0, clip.times.length];
  while (high - low > 1) {
    const half = (low + high) >> 1;
    if (clip.times[half] <= now) low = half;
    else high = half;
  }
  return { media, index: low };
}

/** Text that changes when a folder that is the source goes on to its next picture. It is empty for the first. */
export function placeInFolder(library: Library, values: Values, time?: number): string {
  const media = library.get(String(values.source));
  return String((collectionOf(media) && frameAt(media, values, time)?.index) || "");
}

/** The pixels of any picture at a clip time. Without one, a folder is its contact sheet. */
export function pictureAt(media: Media, values: Values, time?: number): Raster {
  const frame = frameAt(media, values, time);
  return frame ? rasterOfFrame(frame) : rasterOf(media);
}
