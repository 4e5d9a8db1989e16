import { clamp, type Dots, lerp, toLab } from "somscape";

/** How the grains fly. */
interface Manner {
  readonly stagger: number;
  readonly swirl: number;
  readonly dot: number;
  readonly ground: string;
}

/** How far from home the grains are, from 0 to 1. Out, a rest, and home, where the last lands as the first sets out again. */
export function awayNow(
  { away, trip }: { away: number; trip: number },
  cycle: (seconds: number) => number,
): number {
  const phase = trip > 0 ? cycle(trip) : 0.5;
  return away * clamp(2.6 * Math.min(phase, 1 - phase));
}

/** The grains on their way from their homes to their heaps, as `away` runs from 0 to 1. Each leaves at its turn. */
export function fly(
  { homes, colors, heaps, turns }: Record<"homes" | "colors" | "heaps" | "turns", Float32Array>,
  away: number,
  manner: Manner,
): Dots {
  const { stagger, swirl, dot } = manner;
  const points = new Float32Array(2 * turns.length);
  const color = colors.slice();
  const [ground] = toLab(manner.ground);
  const size = new Float32Array(turns.length);
  for (let grain = 0; grain < turns.length; grain++) {
    const [home, heap] = [3 * grain, 5 * grain];
    const t = clamp((away - stagger * turns[grain]) / (1 - stagger));
    const flown = t * t * (3 - 2 * t);
    const left = 1 - flown;
    // A grain soon forgets where it came from, joins its heap's stream, and takes its own place only at the end.
    const homely = left * left * left;
    const settled = flown * flown * flown * flown;
    const aside = 3 * swirl * flown * left * left;
    const [x, y] = [heaps[heap] - 0.5, heaps[heap + 1] - 0.5];
    points[2 * grain] =
      lerp(heaps[heap], homes[home], homely) + settled * heaps[heap + 2] - aside * (1.6 * y + 0.9 * x);
    points[2 * grain + 1] =
      lerp(heaps[heap + 1], homes[home + 1], homely) +
      settled * heaps[heap + 3] +
      aside * (0.7 * x - 0.6 * y);
    size[grain] = dot * lerp(Math.min(heaps[heap + 4], 1.2 * homes[home + 2]), homes[home + 2], homely);
    // Away from home, a grain as light or dark as the ground would be lost on it.
    color[home] += flown * Math.max(0, 0.16 - Math.abs(colors[home] - ground)) * (ground > 0.5 ? -0.45 : 0.6);
  }
  return { points, size, color };
}
