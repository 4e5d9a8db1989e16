import type { Lines, Marks } from "../../sketch/painter.ts";
import { lerp } from "../../math/scalar.ts";
import { gather, POINT, traceLines } from "../geometry.ts";
import { type Frame, turnMatrix } from "../frame.ts";

/** A point on the page: x and y in millimeters, optionally followed by the other numbers that `gather` gives. */
export type PagePoint = number[];
/** What a pen draws without being lifted. */
export type Stroke = PagePoint[];

export const [DEPTH, WIDTH, LAB, OPACITY] = [2, 3, 4, 7];
/** Positions are written in hundredths of a millimeter, which is finer than a plotter's step. */
export const STEPS = 100;
/** How far a traced curve may stray from the true one, in millimeters. */
const TOLERANCE = 0.03;

export const distance = (a: PagePoint, b: PagePoint): number => Math.hypot(b[0] - a[0], b[1] - a[1]);
export const between = (a: PagePoint, b: PagePoint, t: number): PagePoint =>
  a.map((value, i) => lerp(value, b[i], t));
export const pointsOf = (placed: Float32Array): PagePoint[] =>
  Array.from({ length: placed.length / POINT }, (_, i) =>
    Array.from(placed.subarray(i * POINT, (i + 1) * POINT)),
  );

/** One number for all points that are written alike. It is exact for any within 300 meters of the page. */
const spot = ([x, y]: PagePoint): number => Math.round(x * STEPS) * 2 ** 26 + Math.round(y * STEPS);

/** A copy of some points, with their positions and widths in millimeters. */
function onPage(points: Float32Array, frame: Frame): Float32Array {
  const { scale, left, top } = frame;
  const [along, across] = turnMatrix(frame);
  const placed = points.slice();
  for (let at = 0; at < placed.length; at += POINT) {
    const [x, y] = [placed[at] * scale, placed[at + 1] * scale];
    placed[at] = x * along - y * across + left;
    placed[at + 1] = x * across + y * along + top;
    placed[at + WIDTH] *= scale;
  }
  return placed;
}

/** Gathers marks' points, on the page. */
export const place = (marks: Marks, size: number | Float32Array, frame: Frame): Float32Array =>
  onPage(gather(marks, size), frame);

/** The curves that the screen shows, on the page. */
export function traceStrokes(lines: Lines, frame: Frame): Stroke[] {
  return Array.from(traceLines(lines, TOLERANCE / frame.scale), (traced) =>
    pointsOf(onPage(traced, frame)),
  ).flatMap((stroke) =>
    splitStroke(stroke, (a, b) => Number.isFinite(distance(a, b)) && a[WIDTH] + b[WIDTH] > 0),
  );
}

/** The runs of a stroke's edges that `keep` passes. */
export function splitStroke(stroke: Stroke, keep: (a: PagePoint, b: PagePoint) => boolean): Stroke[] {
  const runs: Stroke[] = [];
  let run: Stroke | undefined;
  for (let i = 1; i < stroke.length; i++) {
    if (!keep(stroke[i - 1], stroke[i])) run = undefined;
    else if (run) run.push(stroke[i]);
    else runs.push((run = [stroke[i - 1], stroke[i]]));
  }
  return runs;
}

/** A filter that takes out of strokes any edge that it has met before, in either direction. */
export function onceEach(): (stroke: Stroke) => Stroke[] {
  const seen = new Map<number, number[]>();
  return (stroke) =>
    splitStroke(stroke, (a, b) => {
      const [low, high] = [Math.min(spot(a), spot(b)), Math.max(spot(a), spot(b))];
      if (low === high) return true;
      const ends = seen.get(low) ?? [];
      if (ends.includes(high)) return false;
      seen.set(low, [...ends, high]);
      return true;
    });
}

/** A stroke without the points that would be written the same as the one before. */
export const withoutRepeats = (stroke: Stroke): Stroke =>
  stroke.filter((point, i) => i === 0 || spot(point) !== spot(stroke[i - 1]));

/** Joins strokes that end where another starts or ends. */
export function joinStrokes(strokes: readonly Stroke[]): Stroke[] {
  const waiting = new Set(strokes);
  const byEnd = new Map<number, Stroke[]>();
  for (const stroke of strokes) {
    for (const end of [spot(stroke[0]), spot(stroke.at(-1)!)])
      (byEnd.get(end) ?? byEnd.set(end, []).get(end)!).push(stroke);
  }
  const extend = (joined: Stroke): Stroke => {
    for (;;) {
      const end = spot(joined.at(-1)!);
      const next = byEnd.get(end)!.find((stroke) => waiting.has(stroke));
      if (!next) return joined;
      waiting.delete(next);
      for (const point of spot(next[0]) === end ? next : next.toReversed()) joined.push(point);
    }
  };
  return strokes.flatMap((stroke) => (waiting.delete(stroke) ? [extend(extend([...stroke]).reverse())] : []));
}
