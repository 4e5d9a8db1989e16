import type { Panes } from "./panes.ts";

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
