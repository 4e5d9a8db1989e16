import {
  type Bounds,
  brighten,
  cellTriangles,
  clamp,
  type Lattice,
  lerp,
  lie,
  type Lines,
  type Mesh,
  saturate,
  scratch,
  smoothstep,
  toLab,
  type Unfolding,
} from "somscape";
import type { Dyed } from "./colors.ts";
import { fray } from "./fringe.ts";
import { polish, sheensOf } from "./sheen.ts";
import { alongRows, stitchLattice } from "./stitches.ts";
import { yarnOf } from "./yarn.ts";

/** What the threads are made of. */
interface WeaveYarn extends Readonly<
  Record<"yarn" | "relief" | "luster" | "hem" | "strikes" | "likeness", number>
> {
  readonly cloth: string;
  readonly ground: string;
}

/** A cloth at one moment. */
interface ThreadState extends Dyed {
  readonly som: Lattice;
  readonly unfolding: Unfolding;
  readonly points: Float32Array;
  /** Each node's height. */
  readonly folds: Float32Array;
  /** The direction of the light that the threads mirror, as an angle. */
  readonly sun: number;
}

/** One set of threads, whose points lie on `lattice`. */
type Threads = Lines & { readonly lattice: Lattice; readonly opacity: Float32Array };

/** Lights a cloth, and gives the way to make either set of its threads. Woven, they cross over at every second node. */
export function spin(
  state: ThreadState,
  stage: Bounds,
  params: WeaveYarn,
): (set: "weft" | "warp") => Threads {
  const { som, points, colors, unfolding } = state;
  const { cloth, yarn, relief, luster, hem, strikes, ground } = params;
  const { width: across, height: down } = som;
  const ripples = unfolding.strikes.heights;
  // Light colors stand proud of dark ones.
  const heights = scratch(state.folds);
  for (let node = 0; node < heights.length; node++)
    heights[node] += lerp(0.15, 0.012, luster) * colors[3 * node] + 0.016 * strikes * ripples[node];
  const { rowGap, columnGap, light } = lie(points, heights, som);
  const onDark = toLab(ground)[0] < 0.5;
  const gap = stage.width / across;
  const [narrowest, widest] = [lerp(0.45, 0.25, luster) * gap, lerp(1.1, 1.6, luster) * gap];
  const tip = lerp(1, 0.22, luster * (1 - hem));
  // Loose silk is fine, even and vivid.
  const airy = luster * smoothstep(-0.15, 0.65, unfolding.loose) * Math.min(1, 8 * unfolding.loose);
  const opacities = scratch(state.opacities);
  for (let node = 0; node < opacities.length; node++) opacities[node] = Math.max(opacities[node], airy);

  return (set) => {
    const weft = set === "weft";
    const [gaps, parity, woven] = [weft ? rowGap : columnGap, Number(!weft), Number(cloth === "woven")];
    const [shades, widths, depths] = [0, 1, 2].map(() => scratch(heights.length));
    const [lit, dipped] = [lerp(0.3, 0.8, luster) * relief, 0.2 * yarn * (1 - airy)];
    for (let y = 0, node = 0; y < down; y++) {
      for (let x = 0; x < across; x++, node++) {
        const beneath = (x + y + parity) & woven;
        const fromEnd = weft ? Math.min(x, across - 1 - x) : Math.min(y, down - 1 - y);
        shades[node] = 1 + lit * light[node] - dipped * beneath + 0.16 * strikes * ripples[node];
        widths[node] =
          yarn * clamp(gaps[node], narrowest, widest) * (fromEnd > 1 ? 1 : lerp(tip, 1, 0.45 * fromEnd));
        depths[node] = 0.5 - heights[node] + 0.01 * beneath;
      }
    }
    const stitched = weft && luster > 0 && cloth !== "cells";
    const along = (values: Float32Array, each = 1): Float32Array =>
      stitched ? alongRows(values, som, each) : values;
    const color = scratch(stitched ? state.stitches : colors);
    brighten(color, 1.15 * luster);
    saturate(color, airy * smoothstep(0, 0.85, unfolding.loose));
    const [shade, width, sheen] = [
      along(shades),
      along(widths),
      along(sheensOf(points, som, state.sun, weft)),
    ];
    polish({ color, width, shade, sheen }, weft, { gap, onDark, luster, airy });
    const fringe = cloth === "cells" ? 0 : 1.3 * gap * (1 - hem) * (1 - airy);
    const lattice = stitched ? stitchLattice(som) : som;
    const likeness = params.likeness * smoothstep(0.3, 0, unfolding.loose);
    return {
      lattice,
      ...(cloth !== "cells" && {
        closeUp: yarnOf(lattice, som, weft, gap, { luster, likeness, woven: woven * (1 - airy) }),
      }),
      points: along(fray(points, som, weft, fringe), 2),
      opacity: along(opacities),
      depths: along(depths),
      smooth: !stitched,
      round: Math.min(1, 1.2 * yarn) * (1 - 0.8 * airy),
      color,
      width,
    };
  };
}

/** The light between the threads, in the weft's colors. It adds up where the cloth lies over itself. */
export function lining(
  weft: Threads,
  points: Float32Array,
  { som, unfolding }: Pick<ThreadState, "som" | "unfolding">,
  luster: number,
): Mesh {
  const strength = luster * lerp(0.37, 0.24, smoothstep(0, 0.5, unfolding.loose));
  const opacity = scratch(weft.opacity);
  for (let i = 0; i < opacity.length; i++) opacity[i] *= strength;
  const triangles = cellTriangles(weft.lattice);
  return { points: alongRows(points, som, 2), color: weft.color, opacity, triangles, blend: "glow" };
}
