import {
  columns,
  type DrawContext,
  hem,
  type Lattice,
  lerp,
  Outline,
  pleat,
  shownPoints,
  smoothstep,
  type Source,
  TAU,
  type Unfolding,
} from "somscape";
import { fall, hang, letOut, lift } from "./hang.ts";

/** Each node is x, y, a height that counts for `HEIGHT`, and an OKLab color. */
export const DIMENSIONS = 6;
export const HEIGHT = 0.18;

interface DrapeState {
  readonly som: Lattice;
  readonly nodes: Float32Array;
  readonly unfolding: Unfolding;
}
type DrapeContext = Pick<DrawContext, "view" | "cycle" | "heat"> & {
  readonly params: Readonly<Record<"relief" | "silk" | "skirt" | "round" | "strikes", number>>;
};

/** The x, y and z of each node: in the air while the sheet is loose, and then on its table or floating `upright`. */
export function shapeSheet(
  { som, nodes, unfolding }: DrapeState,
  { params, view, heat, cycle }: DrapeContext,
  upright: number,
): Float32Array {
  const { loose, strikes } = unfolding;
  const landed = smoothstep(0.55, 0.05, loose);
  const tabled = landed * (1 - upright);
  const flat = shownPoints(columns(nodes, DIMENSIONS, 0, 2), unfolding, params);
  hem(flat, som, view.stage, landed * (1 - 0.4 * upright));
  letOut(flat, som, params.skirt * landed * (1 - 0.65 * upright));
  const heights = columns(nodes, DIMENSIONS, 2, 1, (params.relief / HEIGHT) * (1 + 0.15 * upright * landed));
  const folds = pleat(
    flat,
    som,
    params.silk * lerp(0.05, lerp(0.005, 0.05, upright), landed),
    TAU * cycle(12),
  );
  for (let node = 0; node < heights.length; node++) {
    // Folds keep out of the middle, where the subject most often is.
    const [x, y] = [flat[2 * node] - 0.5, flat[2 * node + 1] - 0.5];
    const outer = lerp(1, Math.min(1.3, 0.3 + 5 * (x * x + y * y)), landed);
    heights[node] += outer * folds[node] + 0.007 * params.strikes * strikes.heights[node];
  }
  // Heat is the air under the sheet.
  const breeze = TAU * cycle(9);
  const space = lift(flat, heights, heat * heat, breeze);
  fall(space, som, loose, breeze);
  if (tabled > 0.001)
    hang(space, new Outline(view.stage, params.round), tabled * (1 - 0.8 * heat * heat), breeze);
  return space;
}

/** Points stood at the source's heights. */
export function onRelief(points: Float32Array, source: Source, relief: number): Float32Array {
  const heights = new Float32Array(points.length / 2);
  for (let i = 0; i < heights.length; i++)
    heights[i] = relief * source.heightAt(points[2 * i], points[2 * i + 1]);
  return lift(points, heights, 0, 0);
}
