import { cos, sin } from "../../math/portable.ts";
import { TAU } from "../../math/scalar.ts";
import type { Som } from "../../som/index.ts";
import type { Bounds } from "../../sources/source.ts";

/** Points around a circle in the middle of some bounds, as a ring's starting weights. */
export function circleWeights(count: number, { left, top, width, height }: Bounds): Float32Array {
  const radius = 0.3 * Math.min(width, height);
  return new Float32Array(2 * count).map((_, i) => {
    const angle = (TAU * (i >> 1)) / count;
    return i % 2 ? top + height / 2 + radius * sin(angle) : left + width / 2 + radius * cos(angle);
  });
}

/**
 * The ring with at least `wanted` nodes and at most `most`, halved or doubled if need be. A short ring with a small
 * radius takes the shape of a long one with a large radius, for a fraction of the work.
 */
export function growRing(ring: Som, wanted: number, most: number): Som {
  // The slack keeps a ring from halving and doubling by turns.
  if (ring.size >= Math.min(wanted, most) && ring.size < 2.4 * wanted) return ring;
  let size = most;
  while (size / 2 >= wanted) size /= 2;
  return ring.resize(Math.ceil(size), 1);
}

/** `count` points along the smooth closed curve (Catmull-Rom) through a ring's nodes, the first on the first. */
export function traceRing(nodes: Float32Array, count: number): Float32Array {
  const size = nodes.length;
  if (size === 2 * count) return nodes;
  const points = new Float32Array(2 * count);
  const step = size / points.length;
  for (let i = 0; i < count; i++) {
    const node = Math.floor(i * step);
    const t = i * step - node;
    const u = 1 - t;
    const b = 2 * node;
    const a = b > 0 ? b - 2 : size - 2;
    const c = b + 2 < size ? b + 2 : 0;
    const d = c + 2 < size ? c + 2 : 0;
    const wa = -0.5 * t * u * u;
    const wd = -0.5 * t * t * u;
    const wb = 1 + t * t * (1.5 * t - 2.5);
    const wc = 1 - wa - wb - wd;
    points[2 * i] = wa * nodes[a] + wb * nodes[b] + wc * nodes[c] + wd * nodes[d];
    points[2 * i + 1] = wa * nodes[a + 1] + wb * nodes[b + 1] + wc * nodes[c + 1] + wd * nodes[d + 1];
  }
  return points;
}

/** How far each of a ring's points lies from the one before. */
export function ringStrides(points: Float32Array): Float32Array {
  const count = points.length / 2;
  const strides = new Float32Array(count);
  for (let i = 0, before = points.length - 2; i < count; before = 2 * i++) {
    const dx = points[2 * i] - points[before];
    const dy = points[2 * i + 1] - points[before + 1];
    strides[i] = Math.sqrt(dx * dx + dy * dy);
  }
  return strides;
}

/** Averages values around a ring over about `reach` of them each way, in place. */
export function smoothRing(values: Float32Array, reach: number): void {
  const count = values.length;
  // One running mean each way. Each takes a run-up, so that there is no seam where the ring closes.
  const share = 1 / (1 + reach);
  const runUp = Math.min(count, Math.ceil(8 * reach));
  let mean = values[count - 1];
  for (let i = count - runUp; i < count; i++) mean += (values[i] - mean) * share;
  for (let i = 0; i < count; i++) values[i] = mean += (values[i] - mean) * share;
  for (let i = runUp - 1; i >= 0; i--) mean += (values[i] - mean) * share;
  for (let i = count - 1; i >= 0; i--) values[i] = mean += (values[i] - mean) * share;
}

/** The closed path through `count` points in order. */
export function ringPath(count: number): Uint32Array {
  const path = new Uint32Array(count + 1);
  for (let i = 0; i < count; i++) path[i] = i;
  return path;
}
