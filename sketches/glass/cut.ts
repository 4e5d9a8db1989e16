import {
  type Bounds,
  cos,
  type Fans,
  type Lattice,
  lerp,
  lie,
  type Panes,
  scratch,
  sin,
  smoothstep,
} from "somscape";
import type { Glass } from "./splits.ts";

/** The window is the stage, unless that is too thin to hold a pane. Then it is widened, and the sites with it, in place. */
export function widen(sites: Float32Array, stage: Bounds): Bounds {
  const [width, height] = [stage.width, stage.height].map((side) => Math.max(side, 1 / 16));
  if (width === stage.width && height === stage.height) return stage;
  const stretch = [width / stage.width, height / stage.height];
  for (let i = 0; i < sites.length; i++) sites[i] = 0.5 + stretch[i & 1] * (sites[i] - 0.5);
  return { left: 0.5 - width / 2, top: 0.5 - height / 2, width, height };
}

/**
 * Sites knocked out of line by their quirks: most where panes are larger than `size`, and little along edges. Each
 * goes once around its place as `phase` runs from 0 to 2π.
 */
export function scatter(
  sites: Float32Array,
  lattice: Lattice,
  quirks: Float32Array,
  size: number,
  amount: number,
  phase: number,
): Float32Array {
  const { rowGap, columnGap } = lie(sites, scratch(sites.length / 2), lattice);
  const [x, y] = [amount * cos(phase), amount * sin(phase)];
  const scattered = scratch(sites);
  for (let i = 0; i < sites.length; i++) {
    const area = rowGap[i >> 1] * columnGap[i >> 1];
    scattered[i] += (x * quirks[2 * i] + y * quirks[2 * i + 1]) * Math.min((0.35 * area) / size, size);
  }
  return scattered;
}

/** How far apart two rows of a table are. */
function distance(rows: Float32Array, length: number, a: number, b: number): number {
  let sum = 0;
  for (let k = 0; k < length; k++) {
    const gap = rows[length * a + k] - rows[length * b + k];
    sum += gap * gap;
  }
  return Math.sqrt(sum);
}

/** The lead's width at each end of each seam: wider between unlike colors, and narrower between small panes. */
export function leadWidths(
  { sides }: Panes,
  { sites, colors }: Glass,
  size: number,
  amount: number,
): Float32Array {
  const widths = scratch(sides.length);
  for (let i = 0; i < sides.length; i += 2) {
    const room = Math.min(size, Math.sqrt(size * distance(sites, 2, sides[i], sides[i + 1])));
    const contrast = smoothstep(0.03, 0.3, distance(colors, 3, sides[i], sides[i + 1]));
    widths[i] = widths[i + 1] = amount * room * lerp(0.085, 0.24, contrast);
  }
  return widths;
}

/**
 * Draws each pane in toward its site, in place, until at an `amount` of 1 they are loose shards with dark between.
 * Those with room to do so rock, five times as `phase` runs from 0 to 2π.
 */
export function part(
  { points, owners }: Fans,
  { sites, sides, quirks }: Glass,
  size: number,
  amount: number,
  phase: number,
): void {
  if (amount === 0) return;
  const [early, late] = [cos(5 * phase), sin(5 * phase)];
  for (let i = 0; i < owners.length; i++) {
    const pane = owners[i];
    const dx = points[2 * i] - sites[2 * pane];
    const dy = points[2 * i + 1] - sites[2 * pane + 1];
    const away = (amount * Math.sqrt(dx * dx + dy * dy)) / (0.85 * size * sides[pane]);
    const taken = 1 - 1 / Math.sqrt(1 + away * away);
    const turn = 0.9 * taken * (1 - taken) * (early * quirks[4 * pane] + late * quirks[4 * pane + 2]);
    points[2 * i] -= taken * dx + turn * dy;
    points[2 * i + 1] -= taken * dy - turn * dx;
  }
}
