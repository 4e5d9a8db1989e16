import type { Som } from "../../som/index.ts";
import type { Bounds } from "../../sources/source.ts";

/**
 * Stretches a map whose first two weights are x and y from the bounds that it lies in to new ones, and returns
 * those. Nodes that a change of proportions left outside the source would never win again, and stay there.
 */
export function refit(som: Som, from: Bounds, to: Bounds): Bounds {
  if (from.width === to.width && from.height === to.height) return from;
  const weights = som.weights();
  for (let at = 0; at < weights.length; at += som.dimensions) {
    weights[at] = to.left + ((weights[at] - from.left) * to.width) / from.width;
    weights[at + 1] = to.top + ((weights[at + 1] - from.top) * to.height) / from.height;
  }
  som.setWeights(weights);
  return to;
}
