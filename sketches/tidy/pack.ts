import { type Bounds, clamp, type Som } from "somscape";

/** The share of the picture that the heaps cover. */
const COVER = 0.6;

/**
 * Places heaps whose areas are true to their counts. Each starts at its place in the lattice, bent into an oval, and
 * shoulders its neighbors aside. It gives their middles, and the gap between grains.
 */
export function pack(som: Som, counts: Int32Array, { width, height }: Bounds) {
  const gap = Math.sqrt((COVER * width * height) / counts.reduce((sum, count) => sum + count, 1));
  const radii = Float32Array.from(counts, (count) => 1.05 * gap * Math.sqrt(count / Math.PI));
  const centers = new Float32Array(2 * som.size);
  for (let node = 0; node < som.size; node++) {
    const row = Math.floor(node / som.width);
    const u = (2 * ((node % som.width) + 0.25 + 0.5 * (row & 1))) / som.width - 1;
    const v = (2 * (row + 0.5)) / som.height - 1;
    centers[2 * node] = 0.5 + 0.5 * width * u * Math.sqrt(1 - 0.3 * v * v);
    centers[2 * node + 1] = 0.5 + 0.5 * height * v * Math.sqrt(1 - 0.3 * u * u);
  }
  // Only heaps within three rows of each other can touch.
  const near = 3 * som.width + 3;
  for (let pass = 0; pass < Math.min(14, 60_000 / (som.size * near)); pass++) {
    for (let a = 0; a < som.size; a++) {
      for (let b = a + 1; b < Math.min(som.size, a + near); b++) {
        const [dx, dy] = [centers[2 * b] - centers[2 * a], centers[2 * b + 1] - centers[2 * a + 1]];
        const apart = Math.sqrt(dx * dx + dy * dy) + 1e-6;
        const overlap = 1 - apart / (radii[a] + radii[b] + 1e-6);
        if (overlap <= 0) continue;
        centers[2 * a] -= (dx / apart) * overlap * radii[b];
        centers[2 * a + 1] -= (dy / apart) * overlap * radii[b];
        centers[2 * b] += (dx / apart) * overlap * radii[a];
        centers[2 * b + 1] += (dy / apart) * overlap * radii[a];
      }
      [width, height].forEach((side, i) => {
        const room = Math.max(0, side / 2 - 0.7 * radii[a]);
        centers[2 * a + i] = clamp(centers[2 * a + i], 0.5 - room, 0.5 + room);
      });
    }
  }
  return { centers, gap };
}
