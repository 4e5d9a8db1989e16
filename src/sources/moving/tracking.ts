// What a run works out from a clip's or a camera's frames, as they follow one another.

import { lerp } from "../../math/scalar.ts";
import { covering } from "../bounds.ts";
import { type Survey, survey } from "../levels.ts";
import type { Bounds, Raster } from "../source.ts";
import { type Flow, flowBetween, noFlow, type PlacedFlow } from "./flow.ts";
import { motionOf } from "./motion.ts";
import { learnRoom, type Room, watchRoom } from "./presence.ts";
import { shrink, TRACKED } from "./shrink.ts";

/** Plain data, in a run's world. */
export interface Tracking {
  /** A clip's id, or "live". */
  readonly source: string;
  /** The last frame, made small, and how much each of its pixels has moved lately. */
  frame: Omit<Raster, "heights">;
  /** The seconds since the room was last looked at. */
  waited: number;
  /** The tones of the present shot. They change slowly, so that fitted levels do not flicker. */
  survey: Survey;
  /** The movement that the piece has yet to make. */
  readonly flow: Flow;
  room?: Room;
}

/** The share of that movement that is made in a tick. */
const FLOW_SHARE = 0.3;
/** The room is looked at this many seconds apart, at the least, and at the most while the frame stays the same. */
const [SOONEST, LATEST] = [0.045, 0.25];

const rasterOf = ({ frame }: Tracking): Raster => ({ ...frame, heights: new Float32Array() });

/** Whether a frame opens a new shot: most of its blocks have changed, and so has its histogram. */
function isCut(last: Raster, frame: Raster, flow: Flow): boolean {
  const { width, height, rgba } = frame;
  const long = Math.max(width, height);
  let [missed, total] = [0, 0];
  for (let y = 1; y < height; y += 3) {
    for (let x = 1; x < width; x += 3, total++) {
      const cell =
        2 * (Math.floor((y * flow.height) / height) * flow.width + Math.floor((x * flow.width) / width));
      const at = 4 * (y * width + x);
      const from =
        at - 4 * (Math.round(long * flow.moves[cell + 1]) * width + Math.round(long * flow.moves[cell]));
      const [now, before] = [rgba[at] + rgba[at + 1], last.rgba[from] + last.rgba[from + 1]];
      if (Math.abs(now - before) > 8 + 0.2 * (now + before)) missed++;
    }
  }
  return missed > 0.3 * total;
}

function follow(tracking: Tracking, frame: Raster): void {
  const last = rasterOf(tracking);
  const flow = flowBetween(last, frame);
  const cut = isCut(last, frame, flow);
  const { moves } = tracking.flow;
  for (let i = 0; i < moves.length; i++) moves[i] = cut ? 0 : moves[i] + flow.moves[i];
  const [old, fresh, share] = [tracking.survey, survey(frame), cut ? 1 : 0.04];
  tracking.survey = {
    counts: fresh.counts.map((count, bin) => lerp(old.counts[bin], count, share)),
    chroma: lerp(old.chroma, fresh.chroma, share),
  };
}

/** Moves a tracking on by some `seconds`, to a frame that may be the same as the last. */
export function track(
  last: Tracking | null | undefined,
  whole: Raster,
  seconds: number,
  { source, by, relearn }: { source: string; by: string; relearn: boolean },
): Tracking {
  const small = shrink(whole, TRACKED);
  const { width, height, rgba } = small;
  const tracking =
    last?.source === source && last.frame.width === width && last.frame.height === height
      ? last
      : { source, frame: { width, height, rgba }, waited: 0, survey: survey(small), flow: noFlow(small) };
  const { moves } = tracking.flow;
  for (let i = 0; i < moves.length; i++) moves[i] *= 1 - FLOW_SHARE;
  // Frames are compared by their contents, since a restored tracking holds a copy.
  const before = tracking.frame.rgba;
  const changed = rgba !== before && rgba.some((level, i) => level !== before[i]);
  if (changed) follow(tracking, small);
  const motion =
    by !== "motion" ? undefined : changed ? motionOf(small, rasterOf(tracking)) : tracking.frame.motion;
  tracking.frame = { width, height, rgba, motion };

  tracking.waited += seconds;
  if (by !== "presence") tracking.room = undefined;
  else if (!tracking.room || relearn) tracking.room = learnRoom(small);
  else if (tracking.waited < (changed ? SOONEST : LATEST)) return tracking;
  else watchRoom(tracking.room, small, tracking.waited);
  tracking.waited = 0;
  return tracking;
}

/** A tracking's flow, where its frames cover some bounds. */
export function placeFlow({ flow, frame }: Tracking, within: Bounds): PlacedFlow {
  const bounds = covering(frame, within);
  return { ...flow, bounds, scale: FLOW_SHARE * Math.max(bounds.width, bounds.height) };
}
