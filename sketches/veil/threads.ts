import {
  type Bounds,
  brighten,
  clamp,
  type Dye,
  type Lattice,
  lerp,
  lie,
  type Lines,
  saturate,
  scratch,
  smoothstep,
  tint,
  toLab,
  type Unfolding,
} from "somscape";

/** What the threads are made of. */
interface VeilYarn extends Readonly<Record<"ink" | "swell" | "dye" | "light" | "strikes", number>> {
  readonly color: string;
  readonly ground: string;
}

interface VeilState {
  readonly som: Lattice;
  readonly points: Float32Array;
  readonly dye: Dye;
  readonly unfolding: Unfolding;
}

/** The mean gap between nodes over a wide span around one, which tells empty ground from a smooth cheek. */
function reach(points: Float32Array, { width, height }: Lattice, node: number): number {
  const span = 1 + ((width + height) >> 4);
  const x = node % width;
  const y = (node - x) / width;
  const left = Math.min(span, x);
  const right = Math.min(span, width - 1 - x);
  const up = Math.min(span, y);
  const down = Math.min(span, height - 1 - y);
  const across = distance(points, node - left, node + right) / (left + right);
  return (across + distance(points, node - up * width, node + down * width) / (up + down)) / 2;
}

function distance(points: Float32Array, a: number, b: number): number {
  const dx = points[2 * a] - points[2 * b];
  const dy = points[2 * a + 1] - points[2 * b + 1];
  return Math.sqrt(dx * dx + dy * dy);
}

/** How much lighter a node is than the net a little way around it, which draws an eye or a fold within a bright shape. */
function detailAt(colors: Float32Array, { width, height }: Lattice, node: number): number {
  const x = node % width;
  if (x < 2 || x >= width - 2 || node < 2 * width || node >= (height - 2) * width) return 0;
  const around =
    colors[3 * (node - 2)] +
    colors[3 * (node + 2)] +
    colors[3 * (node - 2 * width)] +
    colors[3 * (node + 2 * width)];
  return colors[3 * node] - around / 4;
}

/** The width, color and blend of a net's threads at each node. */
export function spin(
  { som, points, dye, unfolding }: VeilState,
  stage: Bounds,
  heat: number,
  yarn: VeilYarn,
): Pick<Lines, "width" | "color" | "blend"> {
  const { light } = yarn;
  const onDark = toLab(yarn.ground)[0] < 0.4;
  // The picture soaks into the net as it cools.
  const soaked = smoothstep(1.4, 0.3, heat);
  const swell = yarn.swell * lerp(soaked * soaked, 1.2, light);
  const airy = smoothstep(0.25, 0.65, unfolding.loose);
  const gap = Math.sqrt((stage.width * stage.height) / dye.tones.length);
  const { rowGap, columnGap } = lie(points, dye.tones, som);
  const ripples = unfolding.strikes.heights;
  const colors = scratch(dye.colors);
  brighten(colors, light);

  const width = scratch(dye.tones);
  for (let i = 0, at = 0; i < width.length; i++, at += 3) {
    const gathered = 0.3 + 2.7 * Math.sqrt(width[i]);
    // A strong color counts as light. Threads thin where they crowd or shine, so as not to burn out, and on empty ground.
    const chroma = Math.abs(colors[at + 1]) + Math.abs(colors[at + 2]);
    const tone = Math.min(1, (onDark ? colors[at] : 1 - colors[at]) + 1.2 * chroma);
    const spread = (rowGap[i] + columnGap[i]) / (2 * gap);
    const detail = light * detailAt(dye.colors, som, i);
    colors[at] += 0.45 * detail;
    const room = reach(points, som, i) / gap;
    const lit =
      (0.6 + 3.7 * tone * tone * (1 - 0.25 * tone * tone)) *
      (0.6 * spread + 0.42) *
      clamp(1 + (onDark ? 3.5 : -3.5) * detail, 0.25, 1.8) *
      lerp(1, 0.19, smoothstep(0.85, 1.45, room));
    const weight = lerp(lerp(1, lerp(gathered, lit, light), swell), 1.7, airy);
    width[i] = 0.12 * yarn.ink * gap * Math.max(0.05, weight * (1 + 0.8 * yarn.strikes * ripples[i]));
  }
  saturate(colors, 0.8 * airy);
  // Lit threads keep more of their color than `tint` alone would leave them.
  for (let at = 0; at < colors.length; at += 3) colors[at] -= 0.17 * light;
  return {
    width,
    color: tint(yarn.color, colors, yarn.dye * lerp(soaked, 1, light)),
    blend: onDark ? "glow" : "over",
  };
}
