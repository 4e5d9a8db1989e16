import { type Color, type Painter, rowPaths, TICK_RATE } from "somscape";

/** Points in a trail. The first is where its walker stands. */
export const TRAIL = 12;

/** Puts a walker down, with no trail yet. */
export function place(trails: Float32Array, walker: number, x: number, y: number): void {
  for (let at = 2 * TRAIL * walker; at < 2 * TRAIL * (walker + 1); at += 2) {
    trails[at] = x;
    trails[at + 1] = y;
  }
}

/** Draws each point of every trail after the one before it, so that a trail lasts about `seconds`. */
export function trailBehind(trails: Float32Array, seconds: number): void {
  const share = Math.min(1, TRAIL / (TICK_RATE * seconds));
  for (let head = 0; head < trails.length; head += 2 * TRAIL) {
    for (let at = head + 2 * TRAIL - 1; at > head + 1; at--)
      trails[at] += (trails[at - 2] - trails[at]) * share;
  }
}

/** Paints tapering trails with a dot at each head. `colors` and `presence` hold one entry a walker. */
export function paintTrails(
  paint: Painter,
  trails: Float32Array,
  colors: Float32Array | Color,
  presence: Float32Array,
  size: number,
): void {
  const count = presence.length;
  const heads = new Float32Array(2 * count);
  const width = new Float32Array(count * TRAIL);
  const opacity = new Float32Array(count * TRAIL);
  const color = colors instanceof Float32Array ? new Float32Array(3 * count * TRAIL) : colors;
  for (let walker = 0, point = 0; walker < count; walker++) {
    heads[2 * walker] = trails[2 * point];
    heads[2 * walker + 1] = trails[2 * point + 1];
    for (let age = 0; age < TRAIL; age++, point++) {
      const fresh = 1 - age / (TRAIL - 1);
      width[point] = size * (0.35 + 0.65 * fresh);
      opacity[point] = 0.9 * presence[walker] * fresh;
      if (color instanceof Float32Array)
        for (let i = 0; i < 3; i++) color[3 * point + i] = colors[3 * walker + i] as number;
    }
  }
  paint.lines({
    points: trails,
    paths: rowPaths({ width: TRAIL, height: count }),
    color,
    width,
    opacity,
    smooth: true,
  });
  paint.dots({ points: heads, color: colors, size: 2 * size, opacity: presence });
}
