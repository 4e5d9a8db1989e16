import { cos, type Lattice, lerp, scratch, sin } from "somscape";

/** At each node, from -0.5 where its row or column lies across the light to 0.5 where it lies along it. */
export function sheensOf(
  points: Float32Array,
  { width, height }: Lattice,
  sun: number,
  rows: boolean,
): Float32Array {
  const [sunX, sunY] = [cos(sun), sin(sun)];
  const sheens = scratch(width * height);
  for (let y = 0, node = 0; y < height; y++) {
    for (let x = 0; x < width; x++, node++) {
      const a = 2 * (node - (rows ? Math.min(x, 1) : width * Math.min(y, 1)));
      const b = 2 * (node + (rows ? Math.min(width - 1 - x, 1) : width * Math.min(height - 1 - y, 1)));
      const dx = points[b] - points[a];
      const dy = points[b + 1] - points[a + 1];
      const along = dx * sunX + dy * sunY;
      sheens[node] = (along * along) / (dx * dx + dy * dy + 1e-12) - 0.5;
    }
  }
  return sheens;
}

/** What the threads lie on, and how they shine. */
interface Finish {
  /** The distance between threads that lie evenly. */
  readonly gap: number;
  readonly onDark: boolean;
  readonly luster: number;
  /** From 0 for settled cloth to 1 for loose silk, which is fine and even. */
  readonly airy: number;
}

/** Lights each point of some threads by its shade and sheen, and swells the weft with the picture's light, in place. */
export function polish(
  { color, width, shade, sheen }: Record<"color" | "width" | "shade" | "sheen", Float32Array>,
  weft: boolean,
  { gap, onDark, luster, airy }: Finish,
): void {
  // Threads are never dyed so like the ground that they vanish.
  const darkest = onDark ? 0.1 : 0.08;
  const lightest = onDark ? 1 : 0.74;
  const fine = gap * (weft ? 0.3 : 0.08);
  for (let i = 0, at = 0; i < shade.length; i++, at += 3) {
    const swell = weft ? 0.6 + 0.9 * (onDark ? color[at] : 1 - color[at]) : 0.42;
    width[i] = lerp(width[i] * lerp(1, swell, luster), fine, airy);
    const gleam = luster * Math.max(0, sheen[i]);
    color[at] =
      lerp(darkest, lightest, color[at]) * shade[i] + 0.05 * airy + 1.1 * color[at] * gleam * gleam * gleam;
    // Like shot silk, it changes hue with the way that its threads lie.
    const turn = 1.4 * airy * sheen[i];
    const a = color[at + 1];
    color[at + 1] = shade[i] * (a - turn * color[at + 2]);
    color[at + 2] = shade[i] * (color[at + 2] + turn * a);
  }
}
