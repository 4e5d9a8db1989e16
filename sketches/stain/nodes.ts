import { type Source, toLab } from "somscape";

export const NODES = 30_000;
/** Cells across the rough copy of the painting on which nodes see what lies under them. */
const ROUGH = 256;

/** Nodes in the unit square, in order of size. Roberts's R2 sequence spreads each size evenly. */
function scatter(offset: number) {
  const points = new Float32Array(2 * NODES);
  const radii = new Float32Array(NODES);
  for (let node = 0; node < NODES; node++) {
    points[2 * node] = ((offset + node) * 0.7548776662466927) % 1;
    points[2 * node + 1] = ((offset + node) * 0.5698402909980532) % 1;
    radii[node] = (0.62 - (0.2 * node) / NODES) / Math.sqrt(node + 12);
  }
  return { points, radii };
}

/** The nodes, and what each found when it last looked. */
export interface Nodes {
  readonly points: Float32Array;
  readonly radii: Float32Array;
  /** The source's color at each node. */
  readonly colors: Float32Array;
  /** The color that each stain leaves, with what lay under it showing through. */
  readonly results: Float32Array;
  /** 1 for a node that stains, and 0 for one that does not. */
  readonly wants: Float32Array;
  /** The node whose stain lies on top in each cell of the rough copy, counted from 1. */
  readonly top: Uint16Array;
}

export const startNodes = (offset: number): Nodes => ({
  ...scatter(offset),
  colors: new Float32Array(3 * NODES),
  results: new Float32Array(3 * NODES),
  wants: new Float32Array(NODES),
  top: new Uint16Array(ROUGH * ROUGH),
});

/** How the stains are laid. */
interface Wash {
  readonly coloring: string;
  readonly spread: number;
  readonly opacity: number;
  readonly paper: string;
}

/**
 * Lets a run of nodes look at the source, largest first. One stains only if the color that larger ones left under it
 * is wrong by more than its tolerance. Returns how wrong that color was, on average. `parents` is told whose stain it
 * was, or the node itself on bare paper.
 */
export function look(
  nodes: Nodes,
  source: Source,
  brush: Wash,
  first: number,
  count: number,
  tolerance: (node: number) => number,
  parents?: Uint16Array,
): number {
  const { points, radii, colors, results, wants, top } = nodes;
  // A watercolor puddle is thinner and smaller than its disc. Stains spread thin leave their gaps open.
  const thin = { watercolor: 0.7, drop: 0.8 }[brush.coloring] ?? 1;
  const reach = Math.max(0.8, thin * brush.spread);
  const paper = toLab(brush.paper);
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
    if (parents) parents[node] = under < 0 ? node : under;
    let squares = 0;
    for (let i = 0; i < 3; i++) {
      const before = under < 0 ? paper[i] : results[3 * under + i];
      const off = colors[3 * node + i] - before;
      results[3 * node + i] = before + thin * brush.opacity * off;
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

/** Eases each stain's size toward its full spread, or toward nothing if it is unwanted or may not open. */
export function openStains(
  { radii, wants }: Nodes,
  sizes: Float32Array,
  mayOpen: (node: number) => boolean,
  spread: number,
  share: number,
): void {
  for (let node = 0; node < NODES; node++) {
    const size = wants[node] && mayOpen(node) ? 2 * spread * radii[node] : 0;
    sizes[node] += (size - sizes[node]) * (size > 0 ? share : Math.min(share, 0.04));
    if (size === 0 && sizes[node] < 1e-5) sizes[node] = 0;
  }
}

function fillDisc(cells: Uint16Array, x: number, y: number, radius: number, value: number): void {
  for (let row = Math.max(0, Math.round(y - radius)); row < Math.min(ROUGH, y + radius - 0.5); row++) {
    const dy = row + 0.5 - y;
    const half = Math.sqrt(Math.max(0, radius * radius - dy * dy));
    const end = row * ROUGH + Math.min(ROUGH, Math.round(x + half));
    for (let cell = row * ROUGH + Math.max(0, Math.round(x - half)); cell < end; cell++) cells[cell] = value;
  }
}
