import {
  type Bounds,
  brighten,
  type Dye,
  type Lattice,
  lerp,
  lie,
  type Lines,
  saturate,
  smoothstep,
  tint,
  toLab,
  type Unfolding,
} from "somscape";

/** What the threads are made of. */
interface Yarn extends Readonly<Record<"ink" | "swell" | "dye" | "light" | "strikes", number>> {
  readonly color: string;
  readonly ground: string;
}

interface Net {
  readonly som: Lattice;
  readonly points: Float32Array;
  readonly dye: Dye;
  readonly unfolding: Unfolding;
}

/** The width, color and blend of a net's threads at each node. */
export function spin(
  { som, points, dye, unfolding }: Net,
  stage: Bounds,
  heat: number,
  yarn: Yarn,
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
  const colors = dye.colors.slice();
  brighten(colors, light);

  const width = dye.tones.slice();
  for (let i = 0, at = 0; i < width.length; i++, at += 3) {
    const gathered = 0.3 + 2.7 * Math.sqrt(width[i]);
    // A strong color counts as light. Threads thin where they crowd, so as not to burn out, and on empty ground.
    const chroma = Math.abs(colors[at + 1]) + Math.abs(colors[at + 2]);
    const tone = Math.min(1, (onDark ? colors[at] : 1 - colors[at]) + 1.2 * chroma);
    const spread = (rowGap[i] + columnGap[i]) / (2 * gap);
    const lit = (0.6 + 3.7 * tone * tone) * Math.min(spread + 0.14, 0.85 / (spread * spread + 0.25) + 0.03);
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
