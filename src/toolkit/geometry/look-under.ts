import { alphasAt, colorsAt } from "../../sources/lookup.ts";
import type { Source } from "../../sources/source.ts";
import { turns } from "../moving/keep-up.ts";

/** The picture under a lattice is read in this many bands. */
const BANDS = 12;

/** The source's OKLab color and opacity under each of some points. */
export type Under = Record<"colors" | "alphas", Float32Array>;

/** What lies under so many points before any is read: opaque black. */
export const startUnder = (count: number): Under => ({
  colors: new Float32Array(3 * count),
  alphas: new Float32Array(count).fill(1),
});

/** Reads the source's color and opacity under one band of the points, and the next band at the next tick. */
export function lookUnder(points: Float32Array, source: Source, tick: number, under: Under): void {
  const count = under.alphas.length;
  const bands = turns(source, BANDS);
  const first = Math.floor((count * (tick % bands)) / bands);
  const band = points.subarray(2 * first, 2 * (first + Math.ceil(count / bands)));
  under.colors.set(colorsAt(source, band), 3 * first);
  under.alphas.set(alphasAt(source, band), first);
}
