// What a run works out from a clip's or a camera's frames, as they follow one another.

import { lerp } from "../../math/scalar.ts";
import { covering } from "../bounds.ts";
import { type Survey, survey } from "../levels.ts";
import { movingRaster } from "../picture.ts";
import { type Bounds, type Raster, rasterWith } from "../source.ts";
import { type Flow, flowBetween, noFlow, type PlacedFlow } from "./flow.ts";
import { motionOf } from "./motion.ts";
import { learnRoom, type Room, watchRoom } from "./presence.ts";
import { shrink, TRACKED } from "./shrink.ts";

type SmallFrame = Pick<Raster, "width" | "height" | "rgba" | "motion">;

interface Measurement {
  /** A frame, made small. Its `motion` is the motion or the presence in it. */
  readonly frame: SmallFrame;
  /** The tones of its shot. They change slowly, so that fitted levels do not flicker. */
  readonly survey: Survey;
}

/** The last measurement and what follows from it: plain data, in a run's world. */
export interface Tracking extends Measurement {
  /** A clip's id, or "live". */
  readonly source: string;
  /** The measurement before, while samples are still drawn from it. */
  readonly before?: Measurement;
  /** The movement from one measured frame to the next. */
  readonly flow: Flow;
  readonly room?: Room;
}

/** A frame is measured every so many ticks, which is this many seconds. Colors are still read from every frame. */
const [INTERVAL, SECONDS] = [4, 4 / 60];
/** Its density is made this many ticks later, so that no one tick pays for both. */
const DENSITY_DELAY = 2;

const rasters = new WeakMap<SmallFrame, Raster>();

/** A measurement's frame, which is always the same object. */
export function measuredFrame({ frame }: Measurement): Raster {
  if (!rasters.has(frame))
    rasters.set(
      frame,
      rasterWith(frame, () => movingRaster(frame).heights),
    );
  return rasters.get(frame)!;
}

/** Whether a frame opens a new shot: much of it is unlike the last frame, even where the flow says to look. */
function isCut(last: Raster, { width, height, rgba }: Raster, flow: Flow): boolean {
  const long = Math.max(width, height);
  let [missed, total] = [0, 0];
  for (let y = 1; y < height; y += 3) {
    for (let x = 1; x < width; x += 3, total++) {
      const cell = Math.floor((y * flow.height) / height) * flow.width + Math.floor((x * flow.width) / width);
      const shift =
        Math.round(long * flow.moves[2 * cell + 1]) * width + Math.round(long * flow.moves[2 * cell]);
      const at = 4 * (y * width + x);
      const now = rgba[at] + rgba[at + 1];
      const before = last.rgba[at - 4 * shift] + last.rgba[at - 4 * shift + 1];
      if (Math.abs(now - before) > 8 + 0.2 * (now + before)) missed++;
    }
  }
  return missed > 0.3 * total;
}

/** The flow and the tones once a frame has followed the last. Both are smoothed, except at a cut. */
function follow(last: Tracking, frame: Raster): Pick<Tracking, "flow" | "survey" | "before"> {
  const [flow, fresh] = [flowBetween(measuredFrame(last), frame), survey(frame)];
  if (isCut(measuredFrame(last), frame, flow)) return { flow: noFlow(frame), survey: fresh };
  const { moves } = flow;
  for (let i = 0; i < moves.length; i++) moves[i] = lerp(last.flow.moves[i], moves[i], 0.6);
  const counts = fresh.counts.map((count, bin) => lerp(last.survey.counts[bin], count, 0.06));
  const chroma = lerp(last.survey.chroma, fresh.chroma, 0.06);
  return { flow, survey: { counts, chroma }, before: { frame: last.frame, survey: last.survey } };
}

/** A tracking at the next tick. `by` is what the piece samples by, and `relearn` takes this frame to be the empty room. */
export function track(
  previous: Tracking | null | undefined,
  whole: Raster,
  { source, tick, by, relearn }: { source: string; tick: number; by: string; relearn: boolean },
): Tracking {
  const same = previous?.source === source;
  if (same && !relearn && tick % INTERVAL > 0)
    return tick % INTERVAL === DENSITY_DELAY ? { ...previous, before: undefined } : previous;
  const small = shrink(whole, TRACKED);
  const { width, height, rgba } = small;
  const last =
    same && previous.frame.width === width && previous.frame.height === height ? previous : undefined;
  const room = by === "presence" ? (!relearn && last?.room) || learnRoom(small) : undefined;
  if (room) watchRoom(room, small, last ? measuredFrame(last) : small, SECONDS);
  const motion = by === "motion" ? motionOf(small, last && measuredFrame(last)) : room?.presence;
  const changes = last ? follow(last, small) : { flow: noFlow(small), survey: survey(small) };
  return { source, frame: { width, height, rgba, motion }, ...changes, room };
}

/** A tracking's flow, where its frames cover some bounds. */
export function placeFlow({ flow, frame }: Tracking, within: Bounds): PlacedFlow {
  const bounds = covering(frame, within);
  return { ...flow, bounds, scale: Math.max(bounds.width, bounds.height) / INTERVAL };
}
