import type { Decay } from "./schedule.ts";

/** The shapes of lattice. */
export const TOPOLOGIES = ["square", "hex"] as const;
/** The ways to compare a row with a node. */
export const METRICS = ["euclidean", "manhattan", "chebyshev", "cosine", "informational"] as const;
/** The shapes of a step's pull. */
export const NEIGHBORHOODS = ["gaussian", "bubble", "triangle", "mexican-hat"] as const;
/** The ways to choose the first weights. */
export const STARTS = ["random", "sample", "grid", "pca"] as const;
export const BACKENDS = ["cpu", "gpu"] as const;

/** What trains and searches a map. */
export type Backend = (typeof BACKENDS)[number];
/** How nodes lie on the lattice: in squares with 8 neighbors, or in hexagons with 6. */
export type Topology = (typeof TOPOLOGIES)[number];
/** How the distance from a row to a node's weights is measured. */
export type Metric = (typeof METRICS)[number];
/** How a step's pull falls off across the lattice. */
export type Neighborhood = (typeof NEIGHBORHOODS)[number];
/** Where the weights begin: anywhere, at rows of the data, as a flat grid, or on the data's principal plane. */
export type Start = (typeof STARTS)[number];
/** Rows of numbers, or one flat array of them, row after row; NaN marks a missing value. */
export type Data = ArrayLike<ArrayLike<number>> | ArrayLike<number>;
/** A constant, or the values at the start and the end of training. */
export type Range = number | readonly [from: number, to: number];

/** The largest map and table that the library takes, and the largest magnitude of a value. */
export const LIMITS = {
  nodes: 4_194_304,
  dimensions: 16_384,
  /** Nodes × dimensions. */
  weights: 33_554_432,
  /** Rows × dimensions. */
  values: 536_870_912,
  magnitude: 1e15,
} as const;

/** What a map is made from; only its size is required. */
export interface SomOptions {
  width: number;
  height: number;
  dimensions: number;
  /** "square" unless given, or "hex", where odd rows lie half a node to the right. */
  topology?: Topology;
  /** Joins opposite edges: a torus, or a ring when `height` is 1. A hex torus needs an even height. */
  wrap?: boolean;
  /**
   * "euclidean" unless given, or "manhattan", "chebyshev", "cosine" or "informational". Cosine is 1 − cos, and a zero
   * vector is 1 from all but another zero. Informational is H(X|Y) + H(Y|X) in bits, over a 5×5 histogram of the pairs
   * of values on [0, 1]², with ties going to the Euclidean nearest. It compares patterns and not values, so it needs
   * wide rows: with four dimensions, some random node is at distance 0 from nearly any row.
   */
  metric?: Metric;
  /**
   * The share h of a step's pull that reaches a node at lattice distance d, for radius r. "gaussian", the default, is
   * exp(−d²/2r²). Within r, "bubble" is 1 and "triangle" is 1 − d/r. "mexican-hat" is (1 − d²/4r²) · exp(−d²/2r²),
   * which pushes nodes away past 2r, so its weights are held within twice the largest magnitude met. An h under 1e-4
   * may be dropped.
   */
  neighborhood?: Neighborhood;
  /** A whole number that decides the random start and the order of rows; 1 unless given. */
  seed?: number;
  /** The starting weights, node after node. */
  weights?: Data;
  /** The start within the unit cube when no `weights` are given: "random" unless given, or "grid". */
  start?: "random" | "grid";
  /** From 0 to 1,000 a feature, which multiplies its term in a distance. At 0 it is learned but never compared. */
  featureWeights?: ArrayLike<number>;
  /** "brute" reads every node for every row: the same answers, slower. */
  search?: "auto" | "brute";
  /** "cpu" unless given. "gpu" needs `openGpu()` from "somscape/gpu" first. */
  backend?: Backend;
}

/** The settings of one online update. */
export interface StepOptions {
  /** The share of the way that the BMU moves, from 0 to 1; 0.1 unless given. */
  rate?: number;
  /** The neighborhood's radius in nodes, where 0 moves the BMU alone; 1 unless given. */
  radius?: number;
  /** From 0 to 1: handicaps nodes that have won often, so that at 1 none stays dead. */
  conscience?: number;
  /**
   * Above 0, trains as Rougier and Boniface's dynamic SOM, which sets its own radius and so follows changing data with
   * no cooling. It expects data within the unit cube. Try 1 to 5: too little tangles the map, and too much shrinks it.
   */
  elasticity?: number;
}

/** The settings of a training run, with the `conscience` and `elasticity` of a step; all are optional. */
export interface TrainOptions extends Omit<StepOptions, "rate" | "radius"> {
  /** "online", the default, moves the map row by row. "batch" makes each node the h-weighted mean of all rows, once an epoch. */
  mode?: "online" | "batch";
  /**
   * Passes over the rows. The default is 50 in batch training. Online it is 300 steps a node, held to 200 epochs and
   * 500,000 steps, but with every row at least once.
   */
  epochs?: number;
  /** Online only, in place of `epochs`: the number of updates. */
  steps?: number;
  /** A constant or `[from, to]`, from 0 to 1; `[0.5, 0.05]` unless given. Batch training ignores it. */
  rate?: Range;
  /** The same, in nodes. By default half the long side down to 0.6, or to as little as 0.4 with many rows a node. */
  radius?: Range;
  /** How both get from first to last: "exponential" unless given, "linear", "inverse" or `(from, to, t, n) => value`. */
  decay?: Decay;
  /** `false` takes the rows in order. */
  shuffle?: boolean;
  /**
   * Starts the weights afresh first: "random" within each column's range, at a "sample" of rows, as a "grid" over the
   * first two columns (a side that wraps is a circle), or as one on the "pca" axes, a standard deviation each way. Batch
   * training on a new map takes "sample" by itself if the rows leave the unit cube or crowd on one node, since random
   * weights would collapse to a point there.
   */
  start?: Start;
  /** Called now and then with the rows done and the rows to do, over all passes. */
  onProgress?: (done: number, total: number) => void;
}
