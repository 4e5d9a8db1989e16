import { checkChoice, checkKeys, checkNumber, checkWhole } from "./check.ts";
import type { LatticeShape } from "./lattice.ts";
import { LIMITS, METRICS, NEIGHBORHOODS, TOPOLOGIES } from "./options.ts";
import type { Metric, Neighborhood, SomOptions } from "./options.ts";

/** What never changes about a map. */
export interface Config extends LatticeShape {
  readonly dimensions: number;
  readonly metric: Metric;
  readonly neighborhood: Neighborhood;
  readonly featureWeights: readonly number[] | undefined;
  readonly search: "auto" | "brute";
}

const KEYS: (keyof SomOptions)[] = [
  "width",
  "height",
  "dimensions",
  "topology",
  "wrap",
  "metric",
  "neighborhood",
  "seed",
  "weights",
  "start",
  "featureWeights",
  "search",
  "backend",
];

function checkFeatureWeights(given: ArrayLike<number>, { dimensions, metric }: SomOptions): number[] {
  if (given.length !== dimensions) {
    throw new RangeError(
      `featureWeights needs ${dimensions} numbers, one per dimension, not ${given.length}.`,
    );
  }
  const weights = Array.from(given, (weight, d) =>
    Math.fround(checkNumber(`featureWeights[${d}]`, weight, 0, 1000)),
  );
  if (!weights.some((weight) => weight > 0)) throw new RangeError("featureWeights needs a number above 0.");
  if (metric === "informational" && weights.some((weight) => weight !== 0 && weight !== 1)) {
    throw new RangeError('The "informational" metric counts features, so its featureWeights must be 0 or 1.');
  }
  return weights;
}

/** Checks a map's options and fills in the defaults. */
export function toConfig(options: SomOptions): Config {
  checkKeys("new Som()", options, KEYS);
  const width = checkWhole("width", options.width, 1, LIMITS.nodes);
  const height = checkWhole("height", options.height, 1, LIMITS.nodes);
  const dimensions = checkWhole("dimensions", options.dimensions, 1, LIMITS.dimensions);
  if (width * height > LIMITS.nodes || width * height * dimensions > LIMITS.weights) {
    throw new RangeError(
      `A ${width}×${height} map of ${dimensions} dimensions is past the limit of ${LIMITS.nodes} nodes and ` +
        `${LIMITS.weights} weights (nodes × dimensions). Use a smaller grid.`,
    );
  }
  const topology = checkChoice("topology", options.topology ?? "square", TOPOLOGIES);
  const wrap = checkChoice("wrap", options.wrap ?? false, [true, false]);
  if (topology === "hex" && wrap && height > 1 && height % 2 === 1) {
    throw new RangeError(`A "hex" map with wrap needs an even height, not ${height}.`);
  }
  return {
    width,
    height,
    dimensions,
    topology,
    wrap,
    metric: checkChoice("metric", options.metric ?? "euclidean", METRICS),
    neighborhood: checkChoice("neighborhood", options.neighborhood ?? "gaussian", NEIGHBORHOODS),
    featureWeights: options.featureWeights && checkFeatureWeights(options.featureWeights, options),
    search: checkChoice("search", options.search ?? "auto", ["auto", "brute"] as const),
  };
}
