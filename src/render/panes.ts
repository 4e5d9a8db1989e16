import { Delaunay } from "d3-delaunay";
import type { Path } from "../engine/painter.ts";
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

/** Unseen sites stand this far outside the outline, so that every pane is closed. */
const FENCE = 0.3;

const next = (edge: number): number => (edge % 3 === 2 ? edge - 2 : edge + 1);

/** Cuts an outline into the panes around some sites. A pane that lies outside it is pressed flat against it. */
export function cutPanes(sites: Float32Array, outline: Outline): Panes {
  const count = sites.length / 2;
  const fence = outline.trace(FENCE / 8, FENCE);
  const all = new Float64Array(sites.length + fence.length);
  all.set(fence, sites.length);
  for (let i = 0; i < sites.length; i += 2) {
    // Sites that are far outside are drawn in, in their order, to stay within the fence.
    const out = Math.max(0, outline.measure(sites[i], sites[i + 1]));
    const back = (out * out) / (out + FENCE / 4);
    all[i] = sites[i] - back * outline.outX;
    all[i + 1] = sites[i + 1] - back * outline.outY;
  }
  const delaunay = new Delaunay(all);
  const { triangles, halfedges, inedges } = delaunay;
  const joints = delaunay.voronoi().circumcenters;
  const outside = new Uint8Array(joints.length / 2);
  for (let i = 0; i < joints.length; i += 2) {
    const out = outline.measure(joints[i], joints[i + 1]);
    if (out <= 0) continue;
    outside[i / 2] = 1;
    joints[i] -= out * outline.outX;
    joints[i + 1] -= out * outline.outY;
  }
  const copyJoint = (edge: number, to: Float32Array, point: number): void => {
    const joint = 2 * Math.floor(edge / 3);
    to[2 * point] = joints[joint];
    to[2 * point + 1] = joints[joint + 1];
  };

  const corners = new Float32Array(2 * triangles.length);
  const starts = new Uint32Array(count + 1);
  for (let pane = 0, corner = 0; pane < count; starts[++pane] = corner) {
    // Of two sites in one place, one has no edges.
    for (let edge = inedges[pane]; edge >= 0;) {
      copyJoint(edge, corners, corner++);
      edge = halfedges[next(edge)];
      if (edge === inedges[pane]) break;
    }
  }

  const seams = new Float32Array(2 * triangles.length);
  const sides = new Uint32Array(triangles.length);
  const ends = new Uint32Array(triangles.length);
  const used = new Uint8Array(triangles.length);
  const paths: Path[] = [];
  const isOpen = (edge: number): boolean =>
    !used[edge] &&
    triangles[edge] < count &&
    triangles[next(edge)] < count &&
    halfedges[edge] >= 0 &&
    !(outside[Math.floor(edge / 3)] && outside[Math.floor(halfedges[edge] / 3)]);
  let end = 0;
  for (let first = 0; first < triangles.length; first++) {
    const start = end;
    for (let edge = first; isOpen(edge);) {
      const twin = halfedges[edge];
      used[edge] = used[twin] = 1;
      for (let side = 0; side < 2; side++, end++) {
        copyJoint(side ? twin : edge, seams, end);
        sides[end] = triangles[side ? twin : edge];
        ends[end] = end;
      }
      // Turning left and right by turns keeps a path from running into itself.
      const [left, right] = [next(twin), next(next(twin))];
      edge = (end % 4 ? isOpen(left) : !isOpen(right)) ? left : right;
    }
    if (end > start) paths.push(ends.subarray(start, end));
  }
  return {
    corners: corners.subarray(0, 2 * starts[count]),
    starts,
    seams: seams.subarray(0, 2 * end),
    sides: sides.subarray(0, end),
    paths,
  };
}

/** Panes as fans of triangles, for `paint.mesh`. */
export interface Fans {
  /** Each pane's middle and then its corners: pane `i` starts at point `starts[i] + i`. */
  readonly points: Float32Array;
  readonly triangles: Uint32Array;
  /** The pane that each point belongs to. */
  readonly owners: Uint32Array;
  /** Where each point lies from its pane's middle, as x and y of a unit vector. The middle's is 0. */
  readonly bearings: Float32Array;
}

/** Fans each pane out from its middle, so that it can be shaded from there to its corners. */
export function fanPanes({ corners, starts }: Panes): Fans {
  const count = starts.length - 1;
  const points = new Float32Array(corners.length + 2 * count);
  const bearings = new Float32Array(points.length);
  const owners = new Uint32Array(points.length / 2);
  const triangles = new Uint32Array(3 * starts[count]);
  for (let pane = 0; pane < count; pane++) {
    const [first, last] = [starts[pane], starts[pane + 1] - 1];
    const middle = first + pane;
    // Each side counts by its length, so that the middle does not jump when a pane gains a corner.
    let [x, y, total] = [0, 0, 0];
    for (let i = first, before = last; i <= last; before = i++) {
      const dx = corners[2 * i] - corners[2 * before];
      const dy = corners[2 * i + 1] - corners[2 * before + 1];
      const length = Math.sqrt(dx * dx + dy * dy) + 1e-9;
      x += length * (corners[2 * i] - dx / 2);
      y += length * (corners[2 * i + 1] - dy / 2);
      total += length;
    }
    points[2 * middle] = x /= total || 1;
    points[2 * middle + 1] = y /= total || 1;
    owners[middle] = pane;
    for (let i = first; i <= last; i++) {
      const point = i + pane + 1;
      const dx = (points[2 * point] = corners[2 * i]) - x;
      const dy = (points[2 * point + 1] = corners[2 * i + 1]) - y;
      const distance = Math.sqrt(dx * dx + dy * dy) + 1e-9;
      bearings[2 * point] = dx / distance;
      bearings[2 * point + 1] = dy / distance;
      owners[point] = pane;
      triangles[3 * i] = middle;
      triangles[3 * i + 1] = point;
      triangles[3 * i + 2] = i < last ? point + 1 : middle + 1;
    }
  }
  return { points, triangles, owners, bearings };
}
