import type { Source } from "somscape";

export const NODES = 30_000;
/** Cells across the rough copy of the painting on which nodes see what lies under them. */
const ROUGH = 256;

/** Nodes in the unit square, in order of size. Roberts's R2 sequence spreads each size evenly. */
export function scatter(offset: number) {
  const points = new Float32Array(2 * NODES);
  const radii = new Float32Array(NODES);
  for (let node = 0; node < NODES; node++) {
    points[2 * node] = ((offset + node) * 0.7548776662466927) % 1;
    points[2 * node + 1] = ((offset + node) * 0.5698402909980532) % 1;
    radii[node] = 0.62 / Math.sqrt(node + 12);
  }
  return { points, radii };
}

/** The nodes, and what each found when it last looked. */
export interface Nodes {
  readonly points: Float32Array;
  readonly radii: Float32Array;
  /** The source's color at each node. */
  readonly colors: Float32Array;
  /** How much of its full size each node wants. */
  readonly wants: Float32Array;
  /** The node whose stain lies on top in each cell of the rough copy, counted from 1. */
  readonly top: Uint16Array;
}

export const startNodes = (offset: number): Nodes => ({
  ...scatter(offset),
  colors: new Float32Array(3 * NODES),
  wants: new Float32Array(NODES),
  top: new Uint16Array(ROUGH * ROUGH),
});

/**
 * Lets a run of nodes look at the source, largest first. One stains only if the color that larger ones left under it
 * is wrong by more than its tolerance. A stain counts as covering `reach` times its radius. Returns
 * how wrong that color was, on average.
 */
export function look(
  nodes: Nodes,
  source: Source,
  first: number,
  count: number,
  reach: number,
  tolerance: (node: number) => number,
): number {
  const { points, radii, colors, wants, top } = nodes;
  const { left, top: upper } = source.bounds;
  if (first === 0) top.fill(0);
  let [error, seen] = [0, 0];
  for (let node = first; node < first + count; node++) {
    const x = points[2 * node];
    const y = points[2 * node + 1];
    // Stains near the edge stay small enough to spill over it only a little.
    const room = Math.min(x - left, 1 - left - x, y - upper, 1 - upper - y);
    wants[node] = 0;
    if (room < Math.max(0.012, radii[node] - 0.02) || source.alphaAt(x, y) < 0.5) continue;
    source.colorAt(x, y, colors, 3 * node);
    const under = top[Math.floor(y * ROUGH) * ROUGH + Math.floor(x * ROUGH)] - 1;
    let squares = 0;
    for (let i = 0; i < 3; i++) {
      const off = under < 0 ? 0.2 : colors[3 * node + i] - colors[3 * under + i];
      squares += off * off;
    }
    error += Math.sqrt(squares);
    seen++;
    if (Math.sqrt(squares) < tolerance(node)) continue;
    wants[node] = 1;
    fillDisc(top, x * ROUGH, y * ROUGH, reach * radii[node] * ROUGH, node + 1);
  }
  return error / Math.max(1, seen);
}

function fillDisc(cells: Uint16Array, x: number, y: number, radius: number, value: number): void {
  for (let row = Math.max(0, Math.round(y - radius)); row < Math.min(ROUGH, y + radius - 0.5); row++) {
    const dy = row + 0.5 - y;
    const half = Math.sqrt(Math.max(0, radius * radius - dy * dy));
    const end = row * ROUGH + Math.min(ROUGH, Math.round(x + half));
    for (let cell = row * ROUGH + Math.max(0, Math.round(x - half)); cell < end; cell++) cells[cell] = value;
  }
}
