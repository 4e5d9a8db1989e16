import { type Lattice, scratch, sin } from "somscape";

/** The points with both ends of each row, or each column, drawn out into an uneven fringe that also bridges tears. */
export function fray(
  points: Float32Array,
  { width, height }: Lattice,
  rows: boolean,
  length: number,
): Float32Array {
  if (length === 0) return points;
  const [threads, between, nodes, step] = rows ? [height, width, width, 1] : [width, 1, height, width];
  const frayed = scratch(points);
  for (let end = 0; end < 2 * threads; end++) {
    const far = end & 1;
    const at = 2 * ((end >> 1) * between + far * (nodes - 1) * step);
    const inner = at + 2 * Math.min(2, nodes - 1) * (far ? -step : step);
    const [dx, dy] = [points[at] - points[inner], points[at + 1] - points[inner + 1]];
    const scale = (length * (1 + 0.4 * sin(end * end))) / Math.sqrt(dx * dx + dy * dy + 1e-6);
    const stray = 0.15 * sin(7 * end * end);
    frayed[at] += scale * (dx + stray * dy);
    frayed[at + 1] += scale * (dy - stray * dx);
  }
  return frayed;
}
