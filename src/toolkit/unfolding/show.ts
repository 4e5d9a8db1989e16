import { smoothstep } from "../../math/scalar.ts";
import type { Painter } from "../../sketch/painter.ts";
import { sparkDots } from "./strikes.ts";
import type { Unfolding } from "./unfolding.ts";
import { scratch } from "../scratch.ts";

type RippleSettings = { readonly strikes: number };

/** A wide radius shrinks a map, so a loose one is shown this many times its size. */
const closeUp = (loose: number): number => 1 + 0.34 * smoothstep(0.1, 1, loose);

/** A `scratch` copy of a lattice's points as they are shown: moved by their ripples, and enlarged while it is loose. */
export function shownPoints(
  points: Float32Array,
  { loose, strikes }: Unfolding,
  params: RippleSettings,
): Float32Array {
  const shown = scratch(points.length);
  const [scale, lift] = [closeUp(loose), 0.004 * params.strikes];
  for (let node = 0; node < strikes.heights.length; node++) {
    shown[2 * node] = 0.5 + scale * (points[2 * node] - 0.5) - lift * strikes.heights[node];
    shown[2 * node + 1] = 0.5 + scale * (points[2 * node + 1] - 0.5) - 2 * lift * strikes.heights[node];
  }
  return shown;
}

/** Draws the latest samples as sparks. A piece with a view of its own gives the way to `place` their points in it. */
export function paintSparks(
  paint: Painter,
  { loose, strikes }: Unfolding,
  params: RippleSettings,
  place = (points: Float32Array): Float32Array => points.map((each) => 0.5 + closeUp(loose) * (each - 0.5)),
): void {
  if (params.strikes === 0) return;
  const dots = sparkDots(strikes, params.strikes, loose);
  paint.dots({ ...dots, points: place(dots.points) });
}
