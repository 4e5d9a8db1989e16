import { Delaunay } from "d3-delaunay";
import type { Path } from "../../sketch/painter.ts";
import type { Outline } from "./outline.ts";

/** An outline cut into Voronoi cells, one around each site. */
export interface Panes {
  /** The x and y of each pane's corners in order, pane after pane. */
  readonly corners: Float32Array;
  /** Pane `i` has the corners from `starts[i]` up to `starts[i + 1]`. */
  readonly starts: Uint32Array;
  /** The edges between panes, each once: the x and y of one end, and then of the other. */
  readonly seams: Float32Array;
  /** The two panes that each seam parts. */
  readonly sides: Uint32Array;
  /** Paths through the seams' ends, which run along every seam once. */
  readonly paths: Path[];
}

/** Four unseen sites, far enough away to close every pane without cutting into any. */
const FENCE = [-9, -8, 10, -9, 9, 10, -8, 9];

const next = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);

/**
 * Where each of a triangulation's half-edges begins its Voronoi edge within an outline: at its triangle's
 * circumcenter, or where the edge comes in from outside. It is NaN if neither end of the edge is inside.
 */
function clippedStarts(delaunay: Delaunay<unknown>, outline: Outline): Float32Array {
  const { halfedges } = delaunay;
  const joints = delaunay.voronoi().circumcenters;
  const inside = new Uint8Array(joints.length / 2);
  for (let i = 0; i < inside.length; i++)
    inside[i] = Number(outline.measure(joints[2 * i], joints[2 * i + 1]) <= 0);
  const starts = new Float32Array(2 * halfedges.length).fill(NaN);
  for (let edge = 0; edge < halfedges.length; edge++) {
    const from = (edge / 3) | 0;
    const to = (halfedges[edge] / 3) | 0;
    if (!inside[from] && (halfedges[edge] < 0 || !inside[to])) continue;
    let x = joints[2 * from];
    let y = joints[2 * from + 1];
    // Newton's method, which cannot overshoot from outside a convex shape.
    for (let out; !inside[from] && (out = outline.measure(x, y)) > 1e-6;) {
      const [dx, dy] = [x - joints[2 * to], y - joints[2 * to + 1]];
      const share = out / (dx * outline.outX + dy * outline.outY);
      x -= share * dx;
      y -= share * dy;
    }
    starts[2 * edge] = x;
    starts[2 * edge + 1] = y;
  }
  return starts;
}

/** Writes the point of an outline between two others on it, which is its corner if there is one between them. */
function bridge(
  outline: Outline,
  ends: Float32Array,
  from: number,
  to: number,
  out: Float32Array,
  at: number,
): void {
  const gap = Math.abs(ends[from] - ends[to]) + Math.abs(ends[from + 1] - ends[to + 1]);
  let [x, y] = [0, 0];
  for (const end of [from, to]) {
    outline.measure(ends[end], ends[end + 1]);
    x += ends[end] / 2 + gap * outline.outX;
    y += ends[end + 1] / 2 + gap * outline.outY;
  }
  const over = outline.measure(x, y);
  out[at] = x - over * outline.outX;
  out[at + 1] = y - over * outline.outY;
}

/** Cuts an outline into the panes around some sites. A pane with no corner inside it is left empty. */
export function cutPanes(sites: Float32Array, outline: Outline): Panes {
  const count = sites.length / 2;
  const all = new Float64Array(sites.length + FENCE.length);
  all.set(sites);
  all.set(FENCE, sites.length);
  const delaunay = new Delaunay(all);
  const { triangles, halfedges, inedges } = delaunay;
  const ends = clippedStarts(delaunay, outline);
  const shows = (edge: number): boolean => !Number.isNaN(ends[2 * edge]);

  const corners = new Float32Array(4 * triangles.length);
  const starts = new Uint32Array(count + 1);
  for (let pane = 0, at = 0; pane < count; starts[++pane] = at / 2) {
    // Of two sites in one place, one has no edges.
    if (inedges[pane] < 0) continue;
    let edge = inedges[pane];
    do {
      const side = next(edge);
      edge = halfedges[side];
      if (!shows(side)) continue;
      corners[at++] = ends[2 * side];
      corners[at++] = ends[2 * side + 1];
      let after = next(edge);
      if (ends[2 * edge] === ends[2 * after] && ends[2 * edge + 1] === ends[2 * after + 1]) continue;
      // This side leaves the outline: follow that to the side which comes back.
      while (!shows(after)) after = next(halfedges[after]);
      corners[at++] = ends[2 * edge];
      corners[at++] = ends[2 * edge + 1];
      bridge(outline, ends, 2 * edge, 2 * after, corners, at);
      at += 2;
    } while (edge !== inedges[pane]);
  }

  const seams = new Float32Array(2 * triangles.length);
  const sides = new Uint32Array(triangles.length);
  const order = new Uint32Array(triangles.length);
  const used = new Uint8Array(triangles.length);
  const paths: Path[] = [];
  const isOpen = (edge: number): boolean => !used[edge] && shows(edge);
  let end = 0;
  for (let first = 0; first < triangles.length; first++) {
    const start = end;
    for (let edge = first; isOpen(edge);) {
      const twin = halfedges[edge];
      for (let half = edge, i = 0; i < 2; half = twin, i++, end++) {
        used[half] = 1;
        seams[2 * end] = ends[2 * half];
        seams[2 * end + 1] = ends[2 * half + 1];
        sides[end] = triangles[half];
        order[end] = end;
      }
      // Turning left and right by turns keeps a path from running into itself.
      const left = next(twin);
      edge = (end % 4 ? isOpen(left) : !isOpen(next(left))) ? left : next(left);
      if (ends[2 * edge] !== ends[2 * twin] || ends[2 * edge + 1] !== ends[2 * twin + 1]) break;
    }
    if (end > start) paths.push(order.subarray(start, end));
  }
  return {
    corners: corners.subarray(0, 2 * starts[count]),
    starts,
    seams: seams.subarray(0, 2 * end),
    sides: sides.subarray(0, end),
    paths,
  };
}
