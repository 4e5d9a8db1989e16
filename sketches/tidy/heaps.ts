import { type Bounds, cos, heapUp, sin, type Som } from "somscape";
import type { Grains } from "./grains.ts";
import { pack } from "./pack.ts";

export const HEAPS = ["whirls", "discs", "bars", "dust"] as const;

/** Vogel's sunflower: x and y for each place, with an area of 1 to a seed. */
let sunflower = new Float32Array();
function seeds(count: number): Float32Array {
  if (sunflower.length >= 2 * count) return sunflower;
  return (sunflower = new Float32Array(2 * count).map(
    (_, i) =>
      Math.sqrt(((i >> 1) + 0.5) / Math.PI) * (i & 1 ? sin : cos)((i >> 1) * Math.PI * (3 - Math.sqrt(5))),
  ));
}

/** Writes five numbers a grain: its heap's x and y, its own from there, and the gap to the next grain. */
export function perches(
  shape: (typeof HEAPS)[number],
  som: Som,
  bounds: Bounds,
  { nodes, places }: Grains,
  out: Float32Array,
): void {
  const { left, top, width, height } = bounds;
  const counts = heapUp(nodes, places, som.size);
  const stagger = shape === "bars" ? 0 : 0.5;
  const across = width / (som.width + stagger + 1);
  const down = height / (som.height + 1);
  const mean = counts.reduce((sum, count) => sum + count, 1) / som.size;
  const spiral = seeds(nodes.length);
  const file = Math.ceil(Math.sqrt((1.3 * mean * across) / down));
  const wide = (0.86 * across) / file;
  // A heap a little over the mean just fills its cell, and larger ones are packed tighter.
  const packed = shape === "whirls" ? pack(som, counts, bounds) : undefined;
  const gaps = Float32Array.from(counts, (count) =>
    packed
      ? packed.gap
      : shape === "dust"
        ? Math.sqrt((1.9 * across * down) / (count + 1))
        : Math.sqrt((0.76 * across * down) / Math.max(1.3 * mean, count)),
  );
  for (let grain = 0; grain < nodes.length; grain++) {
    const node = nodes[grain];
    if (node < 0) continue;
    const place = places[grain];
    const row = Math.floor(node / som.width);
    const x = packed
      ? packed.centers[2 * node]
      : left + across * (node - row * som.width + 1 + stagger * (row & 1));
    const y = packed ? packed.centers[2 * node + 1] : top + down * (row + 1);
    const gap = gaps[node];
    const at = 5 * grain;
    out[at] = x;
    out[at + 1] = y;
    out[at + 2] = shape === "bars" ? wide * ((place % file) - (file - 1) / 2) : gap * spiral[2 * place];
    out[at + 3] =
      shape === "bars"
        ? 0.45 * down - (Math.floor(place / file) * gap * gap) / wide
        : gap * spiral[2 * place + 1];
    out[at + 4] = 0.92 * gap;
  }
}
