import { param } from "../../sketch/params/param.ts";
import type { Bounds } from "../../sources/source.ts";

/** A 16:9 stage, for a piece that is laid out like a slide. */
export const SLIDE: Bounds = { left: 0, top: 0, width: 1600, height: 900 };

/** A slide's stage on a phone, where text 20 units high can be read. */
const UPRIGHT_SLIDE: Bounds = { left: 0, top: 0, width: 560, height: 970 };

/** Declare this as `layout` in a piece that uses `uprightStage`. */
export const layoutParam = param.choice("auto", ["auto", "wide"], {
  help: "Auto lays the page out anew in an upright frame, as on a phone.",
});

/** A slide's `uprightStage`: 560 by 970, unless its `layout` is "wide". */
export const uprightStage = ({ layout }: { readonly layout: string }): Bounds | undefined =>
  layout === "wide" ? undefined : UPRIGHT_SLIDE;

/** Whether a rectangle is taller than it is wide. */
export const isUpright = ({ width, height }: Bounds): boolean => height > width;

/** Points (x, y, x, y…) that were placed in one rectangle, at the same places in another. */
export function movePoints(points: Float32Array, from: Bounds, to: Bounds): Float32Array {
  return points.map((value, i) =>
    i % 2
      ? to.top + ((value - from.top) * to.height) / from.height
      : to.left + ((value - from.left) * to.width) / from.width,
  );
}
