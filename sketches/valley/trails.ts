import { columns, type Painter, rowPaths, scratch, TICK_RATE } from "somscape";

/** Points in a trail. The first is where its walker stands. */
export const TRAIL = 12;

/** Gives all of a walker's trail the same values: a place, or a color. */
export function place(trails: Float32Array, walker: number, values: ArrayLike<number>): void {
  const each = values.length;
  for (let i = 0; i < each * TRAIL; i++) trails[each * TRAIL * walker + i] = values[i % each];
}

/** Draws each point of every trail after the one before it, so that a trail lasts about `seconds`. A point is `each` numbers. */
export function trailBehind(trails: Float32Array, each: number, seconds: number): void {
  const share = Math.min(1, TRAIL / (TICK_RATE * seconds));
  for (let head = 0; head < trails.length; head += each * TRAIL) {
    for (let at = head + each * TRAIL - 1; at >= head + each; at--)
      trails[at] += (trails[at - each] - trails[at]) * share;
  }
}

/** Paints tapering trails with a dot at each head, which shrinks as they `glow`. `presence` holds one number a walker. */
export function paintTrails(
  paint: Painter,
  trails: Float32Array,
  { color, width }: Record<"color" | "width", Float32Array>,
  presence: Float32Array,
  glow: number,
): void {
  const count = presence.length;
  const heads = {
    points: columns(trails, 2 * TRAIL, 0, 2),
    color: columns(color, 3 * TRAIL, 0, 3),
    size: columns(width, TRAIL, 0, 1, 2 - 0.9 * glow),
  };
  const opacity = scratch(count * TRAIL);
  for (let walker = 0, point = 0; walker < count; walker++) {
    for (let age = 0; age < TRAIL; age++, point++) {
      const fresh = 1 - age / (TRAIL - 1);
      width[point] *= 0.35 + 0.65 * fresh;
      opacity[point] = 0.9 * presence[walker] * fresh * (1 + 1.1 * glow * (1 - fresh));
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
  paint.dots({ ...heads, opacity: presence });
}
