import { type Bounds, clamp, columns, type Lattice, lerp, lie, type Lines, toLab } from "somscape";

/** What the threads are made of. */
interface Yarn {
  readonly cloth: string;
  readonly yarn: number;
  readonly relief: number;
  readonly ground: string;
}

/** Lights a cloth, and gives the way to make either set of its threads. Woven, they cross over at every second node. */
export function spin(
  { points, colors, opacities: opacity }: Record<"points" | "colors" | "opacities", Float32Array>,
  lattice: Lattice,
  stage: Bounds,
  { cloth, yarn, relief, ground }: Yarn,
): (set: "weft" | "warp") => Lines {
  // Light colors stand proud of dark ones.
  const heights = columns(colors, 3, 0, 1, 0.15);
  const { rowGap, columnGap, light } = lie(points, heights, lattice);
  // Threads are never dyed so like the ground that they vanish.
  const [darkest, lightest] = toLab(ground)[0] < 0.5 ? [0.1, 1] : [0.08, 0.74];
  const woven = cloth === "woven";
  const gap = stage.width / lattice.width;

  return (set) => {
    const [gaps, parity] = set === "weft" ? [rowGap, 0] : [columnGap, 1];
    const color = colors.slice();
    const width = new Float32Array(heights.length);
    const depths = new Float32Array(heights.length);
    for (let row = 0, node = 0; row < lattice.height; row++) {
      for (let column = 0, end = lattice.width; column < end; column++, node++) {
        const beneath = woven ? (column + row + parity) & 1 : 0;
        const shade = 1 + 0.3 * relief * light[node] - 0.2 * yarn * beneath;
        color[3 * node] = lerp(darkest, lightest, color[3 * node]) * shade;
        color[3 * node + 1] *= shade;
        color[3 * node + 2] *= shade;
        width[node] = yarn * clamp(gaps[node], 0.45 * gap, 1.1 * gap);
        depths[node] = 0.5 - heights[node] + 0.01 * beneath;
      }
    }
    return { points, color, opacity, width, depths, smooth: true, round: Math.min(1, 1.2 * yarn) };
  };
}
