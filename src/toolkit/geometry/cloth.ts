import { cos, sin } from "../../math/portable.ts";
import type { Bounds } from "../../sources/source.ts";
import type { Lattice } from "./lattice.ts";
import { scratch } from "../scratch.ts";

/**
 * Pulls a lattice's points out to the edges of some bounds, in place, as cloth is stretched on a frame.
 * A map always shrinks from its edges, the more the hotter it is.
 */
export function hem(points: Float32Array, { width, height }: Lattice, bounds: Bounds, amount = 1): void {
  const stretch = (
    axis: number,
    first: number,
    step: number,
    count: number,
    low: number,
    span: number,
  ): void => {
    const start = 2 * first + axis;
    const before = Math.max(points[start] - low, 1e-6);
    const after = Math.max(low + span - points[start + 2 * step * (count - 1)], 1e-6);
    for (let i = 0, at = start; i < count; i++, at += 2 * step) {
      // Most of the pull is taken up near the edge, so the middle stays on its subject. No point is pulled past it.
      const t = i / (count - 1);
      const u = 1 - t;
      const back = Math.min(before, points[at] - low) * u * u * u;
      const forth = Math.min(after, low + span - points[at]) * t * t * t;
      points[at] += amount * (forth - back);
    }
  };
  for (let y = 0; y < height; y++) stretch(0, y * width, 1, width, bounds.left, bounds.width);
  for (let x = 0; x < width; x++) stretch(1, x, width, height, bounds.top, bounds.height);
}

/** The lie of a lattice at each node. */
export interface Lie {
  /** How far apart the rows lie, in source units. */
  readonly rowGap: Float32Array;
  /** How far apart the columns lie. */
  readonly columnGap: Float32Array;
  /** Light from the upper left: 0 on level cloth, up to 1 facing the light and down to -1 facing away. */
  readonly light: Float32Array;
}

/** Measures the gaps between a lattice's threads, and lights it as if each node stood at its height. */
export function lie(points: Float32Array, heights: Float32Array, { width, height }: Lattice): Lie {
  const [rowGap, columnGap, light] = [0, 1, 2].map(() => new Float32Array(width * height));
  for (let y = 0, node = 0; y < height; y++) {
    for (let x = 0; x < width; x++, node++) {
      const left = x > 0 ? node - 1 : node;
      const right = x < width - 1 ? node + 1 : node;
      const up = y > 0 ? node - width : node;
      const down = y < height - 1 ? node + width : node;
      const across = 1 / (right - left);
      const along = width / (down - up);
      const ax = (points[2 * right] - points[2 * left]) * across;
      const ay = (points[2 * right + 1] - points[2 * left + 1]) * across;
      const az = (heights[right] - heights[left]) * across;
      const bx = (points[2 * down] - points[2 * up]) * along;
      const by = (points[2 * down + 1] - points[2 * up + 1]) * along;
      const bz = (heights[down] - heights[up]) * along;
      const nx = ay * bz - az * by;
      const ny = az * bx - ax * bz;
      const area = Math.abs(ax * by - ay * bx);
      rowGap[node] = area / (Math.sqrt(ax * ax + ay * ay) + 1e-9);
      columnGap[node] = area / (Math.sqrt(bx * bx + by * by) + 1e-9);
      light[node] = -(0.6 * nx + 0.8 * ny) / (Math.sqrt(nx * nx + ny * ny + area * area) + 1e-12);
    }
  }
  return { rowGap, columnGap, light };
}

/**
 * Gathers a lattice into soft folds that run down its columns, and gives their height at each node, in source
 * units. Points move in place, as if seen from a little below. The folds roll once as `phase` runs from 0 to 2π.
 * The heights are a `scratch` array.
 */
export function pleat(
  points: Float32Array,
  { width, height }: Lattice,
  depth: number,
  phase: number,
): Float32Array {
  const heights = scratch(width * height);
  if (depth === 0) return heights;
  const side = Math.sqrt(width * height);
  for (const [pitch, slant, size, turns] of [
    [13, 7, 1, 1],
    [31, -9, 0.42, -1],
    [58, 14, 0.16, 2],
  ]) {
    // The sine of a sum is made of its parts' sines and cosines, so a wave needs none for each node.
    const angles = new Float32Array(width).map(
      (_, x) => (pitch * x) / side + sin((0.37 * pitch * x) / side + pitch),
    );
    const [sines, cosines] = [angles.map(sin), angles.map(cos)];
    for (let y = 0, node = 0; y < height; y++) {
      const shift = (slant * y) / side + 1.3 * sin((6 * y) / side + pitch - phase) + turns * phase;
      const amount = depth * size * (0.7 + 0.3 * sin((5 * y) / side + slant + phase));
      const [a, b] = [amount * cos(shift), amount * sin(shift)];
      for (let x = 0; x < width; x++, node++) heights[node] += a * sines[x] + b * cosines[x];
    }
  }
  for (let node = 0; node < heights.length; node++) {
    points[2 * node] -= 0.1 * heights[node];
    points[2 * node + 1] -= 0.26 * heights[node];
  }
  return heights;
}
