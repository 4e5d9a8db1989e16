import Flatbush from "flatbush";
import { between, DEPTH, distance, type PagePoint, type Stroke } from "./strokes.ts";

export type Triangle = readonly [PagePoint, PagePoint, PagePoint];
/** A part of an edge, in shares of its length. */
type Stretch = [from: number, to: number];

/** A triangle hides only what lies this much behind it, so that a line drawn on it stays visible. */
const DEPTH_MARGIN = 1e-5;
/** Visible parts of a line shorter than this, in millimeters, are cracks between triangles or too small to draw. */
const SLIVER = 0.05;

const cross = (a: PagePoint, b: PagePoint, p: PagePoint): number =>
  (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);

/** The stretch of an edge that lies within a triangle and behind it. Each condition is linear along the edge. */
function hiddenBy([a, b, c]: Triangle, start: PagePoint, end: PagePoint): Stretch | undefined {
  const area = cross(a, b, c);
  if (Math.abs(area) < 1e-9) return undefined;
  const [first, last] = [start, end].map((p) => {
    const [u, v, w] = [cross(b, c, p) / area, cross(c, a, p) / area, cross(a, b, p) / area];
    return [u, v, w, p[DEPTH] - (u * a[DEPTH] + v * b[DEPTH] + w * c[DEPTH]) - DEPTH_MARGIN];
  });
  let [from, to] = [0, 1];
  for (let i = 0; i < 4; i++) {
    if (first[i] < 0 && last[i] < 0) return undefined;
    const crossing = first[i] / (first[i] - last[i]);
    if (first[i] < 0) from = Math.max(from, crossing);
    if (last[i] < 0) to = Math.min(to, crossing);
  }
  return from < to ? [from, to] : undefined;
}

/** A filter that cuts out of strokes whatever lies behind some triangles. */
export function hideBehind(triangles: readonly Triangle[]): (stroke: Stroke) => Stroke[] {
  if (triangles.length === 0) return (stroke) => [stroke];
  const box = (points: readonly PagePoint[]): [number, number, number, number] => {
    const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  };
  const index = new Flatbush(triangles.length);
  for (const triangle of triangles) index.add(...box(triangle));
  index.finish();

  function visible(start: PagePoint, end: PagePoint): Stretch[] {
    const hidden = index
      .search(...box([start, end]))
      .map((i) => hiddenBy(triangles[i], start, end))
      .filter((stretch) => stretch !== undefined);
    if (hidden.length === 0) return [[0, 1]];
    const least = SLIVER / distance(start, end);
    const open: Stretch[] = [];
    let reached = 0;
    for (const [from, to] of [...hidden.sort((a, b) => a[0] - b[0]), [1, 1]]) {
      if (from - reached > least) open.push([reached, from]);
      reached = Math.max(reached, to);
    }
    return open;
  }

  return (stroke) => {
    const runs: Stroke[] = [];
    for (let i = 1; i < stroke.length; i++) {
      const [start, end] = [stroke[i - 1], stroke[i]];
      for (const [from, to] of visible(start, end)) {
        if (from > 0 || runs.at(-1)?.at(-1) !== start) runs.push([between(start, end, from)]);
        runs.at(-1)!.push(to === 1 ? end : between(start, end, to));
      }
    }
    return runs;
  };
}
