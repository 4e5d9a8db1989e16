import * as z from "zod/mini";
import { mixColors, toHex } from "../../math/color.ts";
import { clamp, smoothstep } from "../../math/scalar.ts";
import { upperBound } from "../../math/search.ts";
import { Recent } from "../../sources/recent.ts";
import { centerShare, eyeParams } from "../../sketch/eye.ts";
import { MAX_TEXT, type Param, readValue, type Value } from "../../sketch/params/param.ts";
import { between } from "../../sketch/params/slider.ts";

/** How a value leaves a keyframe for the next. */
export const EASINGS = {
  smooth: (t: number) => smoothstep(0, 1, t),
  linear: (t: number) => t,
  "ease in": (t: number) => t * t * t,
  "ease out": (t: number) => 1 - (1 - t) * (1 - t) * (1 - t),
  hold: () => 0,
};
export type Easing = keyof typeof EASINGS;

export const MAX_TIMELINE_SECONDS = 4 * 3600;
export const MAX_KEYFRAMES = 2000;

const keyframe = z.object({
  /** Seconds. */
  at: z.number().check(z.gte(0), z.lte(MAX_TIMELINE_SECONDS)),
  value: z.union([z.number(), z.string().check(z.maxLength(MAX_TEXT)), z.boolean()]),
  ease: z.optional(z.enum(Object.keys(EASINGS) as [Easing])),
});
const schema = z.record(z.string().check(z.maxLength(100)), z.array(keyframe));

export type Keyframe = z.infer<typeof keyframe>;
/** Keyframes in order of time, by parameter key. */
export type Tracks = Readonly<Record<string, readonly Keyframe[]>>;

/** Tracks as the text that `timeline.keys` holds. Of two keyframes at one time the later given stays. */
export function writeTracks(tracks: Tracks): string {
  const kept = Object.entries(tracks)
    .filter(([, frames]) => frames.length > 0)
    .map(([key, frames]) => [
      key,
      [...new Map(frames.map((f) => [f.at, f])).values()].sort((a, b) => a.at - b.at),
    ]);
  return kept.length > 0 ? JSON.stringify(Object.fromEntries(kept)) : "";
}

function parse(text: string): Tracks {
  let tracks: Tracks;
  try {
    tracks = schema.parse(JSON.parse(text || "{}"));
  } catch {
    const easings = Object.keys(EASINGS).join(", ");
    throw new Error(
      `Keyframes are written {"KEY":[{"at":SECONDS,"value":VALUE,"ease":EASING}]}, easing by ${easings}.`,
    );
  }
  if (Object.values(tracks).flat().length > MAX_KEYFRAMES)
    throw new Error(`A timeline holds ${MAX_KEYFRAMES} keyframes. Remove some first.`);
  return tracks;
}

const parsed = new Recent<Tracks>(2);

export const readTracks = (text: Value): Tracks => parsed.get([text], () => parse(String(text)));

/** The index of the last keyframe at or before a time, or 0 if all are later. */
const lastBy = (frames: readonly Keyframe[], seconds: number): number =>
  Math.max(upperBound(frames, seconds, ({ at }) => at) - 1, 0);

/**
 * A track's value at a time, or nothing if its keyframes do not suit the parameter, as after a change of piece.
 * A track of the eye's center keeps pace with the track of its `zoom`.
 */
export function valueOnTrack(
  frames: readonly Keyframe[],
  declared: Param,
  seconds: number,
  zoom?: readonly Keyframe[],
): Value | undefined {
  const last = lastBy(frames, seconds);
  const [from, to = from] = frames.slice(last, last + 2);
  try {
    const [a, b] = [from, to].map(({ value }) => readValue("", declared, value, true));
    const share =
      from === to ? 0 : EASINGS[from.ease ?? "smooth"](clamp((seconds - from.at) / (to.at - from.at)));
    if (share === 0) return a;
    const zoomAt = ({ at }: Keyframe): number =>
      Number(valueOnTrack(zoom!, eyeParams["frame.zoom"], at) ?? 1);
    const paced = zoom ? centerShare(share, zoomAt(to) / zoomAt(from)) : share;
    if ("min" in declared) return between(declared, Number(a), Number(b), paced);
    return declared.kind === "color" ? toHex(mixColors(String(a), String(b), share)) : a;
  } catch {
    return undefined;
  }
}
