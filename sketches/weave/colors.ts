import {
  colorsAt,
  cornerAlpha,
  easing,
  follow,
  type Lattice,
  lerp,
  lookUnder,
  smoothstep,
  type Som,
  type Source,
  startUnder,
  type StepContext,
  turns,
  type Under,
  type Unfolding,
  withWeights,
} from "somscape";
import { alongRows } from "./stitches.ts";

/** Scales the colors that a map has learned. They would flash if color came to count for more or less without this. */
export function rescaleColors(som: Som, ratio: number): void {
  const { dimensions } = som;
  withWeights(som, (weights) => {
    for (let at = 0; at < weights.length; at += dimensions) {
      for (let i = 2; i < dimensions; i++) weights[at + i] *= ratio;
    }
    som.setWeights(weights);
  });
}

/** The cloth's colors. */
export interface Dyed {
  /** The OKLab color at each node, and at each stitch of the weft. */
  readonly colors: Float32Array;
  readonly stitches: Float32Array;
  readonly opacities: Float32Array;
  readonly under: Under;
  /** 1 for a whole picture, and 0 for a cut-out, which keeps its own outline. */
  hemmed: number;
}

/** A cloth with these colors at its nodes. */
export const startDye = (colors: Float32Array, lattice: Lattice, source: Source): Dyed => ({
  colors,
  stitches: alongRows(colors, lattice, 3),
  opacities: new Float32Array(colors.length / 3).fill(1),
  under: startUnder(colors.length / 3),
  hemmed: cornerAlpha(source),
});

type ColorState = Dyed & { readonly som: Som; readonly points: Float32Array; readonly unfolding: Unfolding };
type ColorContext = Pick<StepContext, "source" | "tick" | "heat"> & {
  readonly params: Readonly<Record<"likeness" | "luster", number>>;
};

/** The rows of stitches take turns to be dyed, over this many ticks. */
const TURNS = 8;

function dyeStitches(
  { som, points, stitches, unfolding }: ColorState,
  learned: Float32Array,
  { params, source, tick }: ColorContext,
): void {
  const likeness = params.likeness * smoothstep(0.85, 0.1, unfolding.loose);
  const every = turns(source, TURNS);
  const share = easing(source, lerp(0.5, 0.16, smoothstep(0.3, 0.8, unfolding.loose)), every);
  for (let row = tick % every; row < som.height; row += every) {
    const stitched = (values: Float32Array, each: number): Float32Array =>
      alongRows(values.subarray(each * row * som.width, each * (row + 1) * som.width), som, each);
    const colors = stitched(learned, 3);
    if (likeness > 0) follow(colors, colorsAt(source, stitched(points, 2)), likeness);
    follow(stitches.subarray(row * colors.length, (row + 1) * colors.length), colors, share);
  }
}

/** Eases a cloth toward the colors that it has learned and, as it cools, toward those of the picture under it. */
export function dyeCloth(cloth: ColorState, learned: Float32Array, context: ColorContext): void {
  const { params, source, tick, heat } = context;
  const { under } = cloth;
  lookUnder(cloth.points, source, tick, under);
  // Threads fade where they cross clear pixels.
  follow(cloth.opacities, under.alphas, easing(source, 0.07));
  cloth.hemmed = lerp(cloth.hemmed, cornerAlpha(source), 0.07);
  // A tumbling cloth keeps the picture that it had.
  if (cloth.unfolding.tumbled < 0.8) return;
  if (params.luster > 0) dyeStitches(cloth, learned, context);
  follow(learned, under.colors, params.likeness * smoothstep(0.7, 0, heat));
  follow(cloth.colors, learned, easing(source, 0.07));
}
