import { atan2, cos, type DrawContext, lerp, type Orbit, sin, smoothstep, TAU } from "somscape";

type OrbitContext = Pick<DrawContext, "view" | "cycle"> & {
  readonly params: Readonly<Record<"turn" | "tilt" | "zoom", number>> & {
    readonly camera: "orbit" | "sway" | "still";
  };
};

/** Where the eye is. It looks up at a `loose` sheet, follows it down, and then rises to face an `upright` picture. */
export function orbitOf({ params, view, cycle }: OrbitContext, upright: number, loose: number): Orbit {
  // The orbit lingers in front, where the source is the right way up.
  const lap = 360 * cycle(80) - 42 * sin(TAU * cycle(80));
  const sway = 24 * sin(TAU * cycle(30));
  const swing = { orbit: lap, sway, still: 0 }[params.camera];
  // Directions are mixed as vectors, so that no mix jumps as the orbit comes full circle.
  const [from, to] = [swing, swing && 0.3 * sway].map((degrees) => (TAU * degrees) / 360);
  const angle = atan2(lerp(sin(from), sin(to), upright), lerp(cos(from), cos(to), upright));
  const turn = params.turn + (360 * angle) / TAU;

  const facing = upright * smoothstep(0.6, 0, loose);
  const aloft = smoothstep(0.25, 0.75, loose);
  const tilt = lerp(params.tilt, Math.min(90, params.tilt + 32), facing) * lerp(1, 0.65, aloft);
  const { width, height } = view.visible;
  const zoom =
    params.zoom *
    Math.min(width / 1.36, height / lerp(0.86, 1.28, tilt / 90)) *
    lerp(1 - 0.07 * facing, 1.15, aloft);
  return { turn, tilt, zoom, distance: 2, height: lerp(lerp(-0.11, -0.05, upright), 0.24, aloft) };
}
