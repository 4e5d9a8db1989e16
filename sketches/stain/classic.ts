import { decays, follow, type Random, type Source, type StepContext } from "somscape";

/** The classic rule is stated on a picture 500 pixels across, with 6×6 nodes 50 apart and a radius of 100. */
const PIXELS = 500;
const [FIRST, APART, SIDE] = [100, 50, 6];
const WIDEST = 100;
const PICKS = 4;

/** Each iteration picks 4 different nodes at random. This gives their numbers, in order. */
export function pickNodes(random: Random, iterations: number): number[] {
  return Array.from({ length: iterations }, () => {
    const nodes = Array.from({ length: SIDE * SIDE }, (_, node) => node);
    return Array.from({ length: PICKS }, () => nodes.splice(random.int(nodes.length), 1)[0]);
  }).flat();
}

/** The discs that the picks leave: all within σ(t) of a node takes the color at its center, as it is by then. */
export function recolor(source: Source, picks: readonly number[]) {
  const { left, top, width, height } = source.bounds;
  const points = new Float32Array(2 * picks.length);
  const radii = new Float32Array(picks.length);
  const colors = new Float32Array(3 * picks.length);
  picks.forEach((node, disc) => {
    const x = left + (width * (FIRST + APART * (node % SIDE) + 0.5)) / PIXELS;
    const y = top + (height * (FIRST + APART * Math.floor(node / SIDE) + 0.5)) / PIXELS;
    const sigma = decays.exponential(WIDEST, 1, Math.floor(disc / PICKS), picks.length / PICKS);
    const under = radii.subarray(0, disc).findLastIndex((radius, i) => {
      const [dx, dy] = [points[2 * i] - x, points[2 * i + 1] - y];
      return Math.sqrt(dx * dx + dy * dy) < radius + 1e-6;
    });
    if (under < 0) source.colorAt(x, y, colors, 3 * disc);
    else colors.copyWithin(3 * disc, 3 * under, 3 * under + 3);
    points.set([x, y], 2 * disc);
    radii[disc] = (Math.min(width, height) * sigma) / PIXELS;
  });
  return { points, radii, colors };
}

/** Opens the discs in turn as the piece cools, and closes them as it warms. Once closed, they are picked afresh. */
export function stepClassic(
  state: Record<"points" | "colors" | "sizes", Float32Array> & { picks: number[]; heat: number },
  { source, random, heat }: Pick<StepContext, "source" | "random" | "heat">,
): void {
  const warming = heat > state.heat;
  const closed = state.sizes[0] < 0.002;
  if (warming && closed) state.picks = pickNodes(random, state.picks.length / PICKS);
  const { points, radii, colors } = recolor(source, state.picks);
  const open = warming ? 0 : (1 - heat) * radii.length;
  follow(
    state.sizes,
    radii.map((radius, disc) => (disc < open ? 2 * radius : 0)),
    0.09,
  );
  follow(state.points, points, closed ? 1 : 0.05);
  follow(state.colors, colors, closed ? 1 : 0.05);
  state.heat = heat;
}
