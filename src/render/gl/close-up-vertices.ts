import { clamp } from "../../math/scalar.ts";
import type { CloseUp, Lines, Mesh } from "../../sketch/painter.ts";
import { visiblePaths } from "../cull.ts";
import { gather, isClosed, POINT } from "../geometry.ts";
import type { Frame } from "../frame.ts";

/** A vertex is a gathered point and four more numbers. */
export const VERTEX = POINT + 4;
/** Of those four, a line has how far along it is, how far its quads overlap here, and whether it goes on. */
const [ALONG, OVERLAP, GOES_ON] = [POINT, POINT + 1, POINT + 2];
/** A curve is cut into pieces about this many pixels long, and at most so many from one point to the next. */
const [PIECE, MOST_CUTS] = [10, 48];

/** Gathers marks as vertices, with `each` numbers of their close-up's data. */
function verticesOf(marks: Lines | Mesh, { data }: CloseUp, each: number): Float32Array {
  const count = marks.points.length >> 1;
  if (data && data.length < each * count)
    throw new Error(
      `A close-up's data needs ${each * count} numbers for ${count} points, but has ${data.length}.`,
    );
  const vertices = new Float32Array(count * VERTEX);
  const gathered = gather(marks, "width" in marks ? marks.width : 0);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < POINT; k++) vertices[i * VERTEX + k] = gathered[i * POINT + k];
    for (let k = 0; k < each; k++) vertices[i * VERTEX + POINT + k] = data ? data[i * each + k] : i;
  }
  return vertices;
}

export const meshVertices = (mesh: Mesh, closeUp: CloseUp): Float32Array => verticesOf(mesh, closeUp, 4);

/** The visible parts of lines. Smooth ones have every number on a Catmull-Rom spline, so widths have no kinks. */
export function lineVertices(lines: Lines, closeUp: CloseUp, frame: Frame): Float32Array {
  const from = verticesOf(lines, closeUp, 1);
  const paths = visiblePaths(lines, frame);
  const cutsOf = (b: number, c: number): number => {
    if (!lines.smooth && !closeUp.smooth) return 1;
    const length = Math.abs(from[c] - from[b]) + Math.abs(from[c + 1] - from[b + 1]);
    return clamp(Math.ceil((length * frame.scale) / PIECE) || 1, 1, MOST_CUTS);
  };
  let count = paths.length;
  for (const path of paths)
    for (let i = 1; i < path.length; i++) count += cutsOf(path[i - 1] * VERTEX, path[i] * VERTEX);
  const out = new Float32Array(count * VERTEX);
  let at = 0;
  for (const path of paths) {
    const [last, closed] = [path.length - 1, isClosed(path)];
    for (let i = 0; i <= last; i++) {
      const a = path[i > 0 ? i - 1 : closed ? last - 1 : 0] * VERTEX;
      const b = path[i] * VERTEX;
      const c = path[Math.min(i + 1, last)] * VERTEX;
      const d = path[i + 1 < last ? i + 2 : closed ? 1 : last] * VERTEX;
      for (let cut = 0, cuts = cutsOf(b, c); cut < cuts; cut++, at += VERTEX) {
        const [t, u] = [cut / cuts, 1 - cut / cuts];
        const [wa, wd, wb] = [-0.5 * t * u * u, -0.5 * t * t * u, 1 + t * t * (1.5 * t - 2.5)];
        for (let k = 0; k < POINT; k++)
          out[at + k] =
            wa * from[a + k] + wb * from[b + k] + (1 - wa - wb - wd) * from[c + k] + wd * from[d + k];
        out[at + ALONG] = u * from[b + ALONG] + t * from[c + ALONG];
        out[at + GOES_ON] = Number(i < last);
      }
    }
  }
  for (at = 0; at < out.length; at += VERTEX) out[at + OVERLAP] = overlapAt(out, at);
  return out;
}

/** How far two pieces must reach past the vertex that they share to close its bend, in radii. An end gets a whole cap. */
function overlapAt(out: Float32Array, at: number): number {
  if (!out[at + GOES_ON] || !out[at - VERTEX + GOES_ON]) return 1;
  const [inX, inY] = [out[at] - out[at - VERTEX], out[at + 1] - out[at - VERTEX + 1]];
  const [outX, outY] = [out[at + VERTEX] - out[at], out[at + VERTEX + 1] - out[at + 1]];
  const lengths = Math.sqrt((inX * inX + inY * inY) * (outX * outX + outY * outY));
  // The tangent of half the bend.
  const overlap = Math.abs(inX * outY - inY * outX) / (lengths + inX * outX + inY * outY);
  return overlap < 1 ? overlap : 1;
}
