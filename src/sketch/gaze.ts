// Where the frame goes by itself: to a source's subject on a wall or a pillar, and from detail to detail as it drifts.

import { pow } from "../math/portable.ts";
import { Random } from "../math/random.ts";
import { clamp, lerp, smoothstep } from "../math/scalar.ts";
import { costly } from "../sources/costly.ts";
import { type Interest, interestOf } from "../sources/interest.ts";
import { Recent } from "../sources/recent.ts";
import type { Bounds, Raster, Source } from "../sources/source.ts";
import { ticksOf } from "./clock.ts";
import { eyeParams, mixEyes, type Point } from "./eye.ts";
import type { Values } from "./params/param.ts";

/** A place that the drift comes to, and how close: from 0 for the whole picture to 1. */
interface Stop extends Point {
  readonly depth: number;
}

/** A run's part of this, which is plain data. */
export interface Gaze {
  /** The source's most interesting point, and a point that eases toward it when the source changes. */
  readonly subject: Point;
  readonly focus: Point;
  /** While it drifts: the move that it is making, how many came before, and the tick at which it began. */
  readonly move?: { readonly from: Stop; readonly to: Stop; readonly count: number; readonly start: number };
}

const WHOLE: Stop = { x: 0.5, y: 0.5, depth: 0 };
/** How close each move goes, in turn. */
const DEPTHS = [0.85, 0.5, 1, 0];
const MOVE_TICKS = ticksOf(24);
/** The zoom at a depth of 1 and the most drift. */
const CLOSEST = 10;

const apart = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

/** The point with the highest score, after `weigh` has had its say. */
function bestPoint({ points, scores }: Interest, weigh = (_point: Point): number => 1): Point {
  let [best, most] = [{ x: 0.5, y: 0.5 }, 0];
  scores.forEach((score, i) => {
    const point = { x: points[2 * i], y: points[2 * i + 1] };
    const weighed = score * weigh(point);
    if (weighed > most) [best, most] = [point, weighed];
  });
  return best;
}

/** The middle of what is interesting around the best point: a face, where that point is its ear. */
function findSubject(source: Source): Point {
  const interest = interestOf(source);
  const best = bestPoint(interest);
  let [x, y, total] = [0, 0, 0];
  interest.scores.forEach((score, i) => {
    const point = { x: interest.points[2 * i], y: interest.points[2 * i + 1] };
    const weight = score * score * smoothstep(0.3, 0.1, apart(point, best));
    [x, y, total] = [x + weight * point.x, y + weight * point.y, total + weight];
  });
  return { x: x / total, y: y / total };
}

const subjects = new WeakMap<Raster, Recent<Point>>();

/** A source's subject, which a worker may have found already. It is kept for as long as the source's pixels are. */
export function subjectOf(source: Source | undefined): Point {
  if (!source) return { x: 0.5, y: 0.5 };
  const { bounds, layers } = source;
  const [{ raster }] = layers;
  const key = [
    bounds.width,
    bounds.height,
    ...layers.flatMap((each) => [each.raster, each.weight, each.bounds.width]),
  ];
  const kept = subjects.get(raster) ?? subjects.set(raster, new Recent(1)).get(raster)!;
  return { ...kept.get(key, () => costly("subject", key, () => findSubject(source))) };
}

/** A piece with no use for a source has none to give. */
export function startGaze(source?: Source): Gaze {
  const subject = subjectOf(source);
  return { subject, focus: { ...subject } };
}

interface GazeContext {
  readonly source?: Source;
  readonly isNewSource: boolean;
  readonly drifts: boolean;
  readonly seed: number;
  readonly tick: number;
}

function nextMove(last: Gaze["move"], { source, seed, tick }: GazeContext): Gaze["move"] {
  const [from, count] = last ? [last.to, last.count + 1] : [WHOLE, 0];
  // A generator of its own leaves the piece's as it would be without the drift.
  const random = new Random(seed + (count + 1) * 0x1_0000_0000);
  // After the subject itself, it favors a region that chance picks, away from where it is.
  const [x, y] = [random.range(0.2, 0.8), random.range(0.2, 0.8)];
  const weigh = (point: Point): number =>
    (1.2 - smoothstep(0, 0.6, apart(point, { x, y }))) *
    (from.depth ? smoothstep(0, 0.25, apart(point, from)) : 1);
  const place = source ? bestPoint(interestOf(source), count > 0 ? weigh : undefined) : { x, y };
  return { from: { ...from }, to: { ...place, depth: DEPTHS[count % DEPTHS.length] }, count, start: tick };
}

/** The gaze one tick later. */
export function stepGaze({ subject, focus, move }: Gaze, context: GazeContext): Gaze {
  const next = context.isNewSource ? subjectOf(context.source) : subject;
  const isDone = !move || context.tick - move.start >= MOVE_TICKS;
  return {
    subject: next,
    focus: { x: lerp(focus.x, next.x, 0.01), y: lerp(focus.y, next.y, 0.01) },
    ...(context.drifts && { move: isDone ? nextMove(move, context) : move }),
  };
}

/** Some values with the drift at a tick, which need not be whole, added to their eye. */
export function drifted(values: Values, { move }: Gaze, stage: Bounds, tick: number): Values {
  if (!move) return values;
  const [zoom, x, y] = ["frame.zoom", "frame.x", "frame.y"].map((key) => Number(values[key]));
  const eyeAt = (stop: Stop): Values => {
    const closer = Math.min(
      pow(CLOSEST, stop.depth * Number(values["frame.drift"])),
      eyeParams["frame.zoom"].max / zoom,
    );
    // The frame stays on the picture, and within the artist's own close-up.
    const within = (place: number, side: number): number =>
      clamp(place - 0.5, (side / 2) * (1 / closer - 1), (side / 2) * (1 - 1 / closer)) / zoom;
    return {
      ...values,
      "frame.zoom": zoom * closer,
      "frame.x": x + within(stop.x, stage.width),
      "frame.y": y + within(stop.y, stage.height),
    };
  };
  const from = eyeAt(move.from);
  return { ...from, ...mixEyes(from, eyeAt(move.to), smoothstep(0, MOVE_TICKS, tick - move.start)) };
}
