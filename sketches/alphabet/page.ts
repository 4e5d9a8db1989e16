import type { DrawContext, Impacts, Som } from "somscape";
import type { Deal } from "./deal.ts";

/** What there is to draw. */
export interface TypePage {
  readonly som: Som;
  /** The sorts, and the map's letters. Both are eased. */
  readonly shown: Float32Array;
  readonly alphabet: Float32Array;
  /** The page's width and height. */
  readonly page: Float32Array;
  readonly dealt: Deal;
  readonly impacts: Impacts;
}

/** What to draw it with. */
export type Printing = Omit<DrawContext, "params"> & {
  readonly params: Record<"across" | "bands" | "bold" | "glow" | "gutter" | "key" | "strikes", number> &
    Record<"print" | "ink" | "ground", string>;
};
