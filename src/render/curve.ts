import { toLab } from "../math/color.ts";
import type { Lines, Marks, Path } from "../sketch/painter.ts";

/** A point of a traced line is x, y, depth, width, three OKLab numbers and opacity. */
export const POINT = 8;

/** One value a point, or one for all: point `i` has `data[i * stride]`. */
interface PointChannel {
  readonly data: Float32Array;
  readonly stride: number;
}

function channel(value: number | Float32Array, name: string, count: number): PointChannel {
  return typeof value === "number"
    ? { data: Float32Array.of(value), stride: 0 }
    : perPoint(value, name, count, 1);
}

function perPoint(data: Float32Array, name: string, count: number, stride: number): PointChannel {
  if (data.length >= count * stride) return { data, stride };
  throw new Error(`${name} needs ${count * stride} numbers for ${count} points, but has ${data.length}.`);
}

/** Gathers what marks say of each point into one array, `POINT` numbers a point. */
export function gather(marks: Marks, size: number | Float32Array, out: Float32Array): void {
  const { points } = marks;
  const count = points.length >> 1;
  const { data: depths, stride: depthStride } = channel(marks.depths ?? 0.5, "depths", count);
  const { data: widths, stride: widthStride } = channel(size, "the width or size", count);
  const { data: opacities, stride: opacityStride } = channel(marks.opacity ?? 1, "opacity", count);
  const { data: colors, stride } =
    marks.color instanceof Float32Array
      ? perPoint(marks.color, "color", count, 3)
      : { data: Float32Array.from(toLab(marks.color)), stride: 0 };
  for (let i = 0, at = 0; i < count; i++, at += POINT) {
    out[at] = points[2 * i];
    out[at + 1] = points[2 * i + 1];
    out[at + 2] = depths[i * depthStride];
    out[at + 3] = widths[i * widthStride];
    out[at + 4] = colors[i * stride];
    out[at + 5] = colors[i * stride + 1];
    out[at + 6] = colors[i * stride + 2];
    out[at + 7] = opacities[i * opacityStride];
  }
}

/** The paths that lines follow. */
export function pathsOf({ paths, points }: Lines): readonly Path[] {
  if (paths) return paths;
  const path = new Uint32Array(points.length >> 1);
  for (let i = 0; i < path.length; i++) path[i] = i;
  return [path];
}

/** The most pieces that one stretch of a curve is cut into. */
export const MAX_CUTS = 12;

export const isClosed = (path: Path): boolean => path.length > 2 && path[0] === path[path.length - 1];

/**
 * Writes a path's gathered points to `out` and returns how many there are. With a `tolerance` above 0 it follows
 * a Catmull-Rom spline, cut just finely enough to stay about that near the true curve.
 */
export function trace(gathered: Float32Array, path: Path, tolerance: number, out: Float32Array): number {
  const last = path.length - 1;
  const closed = isClosed(path);
  let at = 0;
  for (let i = 0; i <= last; i++) {
    const b = path[i] * POINT;
    out[at] = gathered[b];
    out[at + 1] = gathered[b + 1];
    out[at + 2] = gathered[b + 2];
    out[at + 3] = gathered[b + 3];
    out[at + 4] = gathered[b + 4];
    out[at + 5] = gathered[b + 5];
    out[at + 6] = gathered[b + 6];
    out[at + 7] = gathered[b + 7];
    at += POINT;
    if (i === last || tolerance === 0) continue;

    const a = path[i > 0 ? i - 1 : closed ? last - 1 : 0] * POINT;
    const c = path[i + 1] * POINT;
    const d = path[i + 1 < last ? i + 2 : closed ? 1 : last] * POINT;
    // The spline's middle lies this far across the chord; cutting in n divides that by n².
    const dx = gathered[c] - gathered[b];
    const dy = gathered[c + 1] - gathered[b + 1];
    const bowX = gathered[b] + gathered[c] - gathered[a] - gathered[d];
    const bowY = gathered[b + 1] + gathered[c + 1] - gathered[a + 1] - gathered[d + 1];
    const area = (bowX * dy - bowY * dx) / 16;
    const allowed = tolerance * tolerance * (dx * dx + dy * dy);
    if (!(area * area > allowed)) continue;
    const cuts = Math.min(MAX_CUTS, Math.ceil(Math.sqrt(Math.sqrt((area * area) / allowed))));
    for (let cut = 1; cut < cuts; cut++) {
      const t = cut / cuts;
      const u = 1 - t;
      const wa = -0.5 * t * u * u;
      const wd = -0.5 * t * t * u;
      const wb = 1 + t * t * (1.5 * t - 2.5);
      const wc = 1 - wa - wb - wd;
      for (let k = 0; k < 2; k++) {
        out[at++] = wa * gathered[a + k] + wb * gathered[b + k] + wc * gathered[c + k] + wd * gathered[d + k];
      }
      for (let k = 2; k < POINT; k++) out[at++] = u * gathered[b + k] + t * gathered[c + k];
    }
  }
  return at / POINT;
}
