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
  /** "square" unless given. */
  topology?: Topology;
  /** Joins opposite edges: a torus, or a ring when `height` is 1. */
  wrap?: boolean;
  /** "euclidean" unless given. */
  metric?: Metric;
  /** "gaussian" unless given. */
  neighborhood?: Neighborhood;
  /** A whole number that decides the random start and the order of rows; 1 unless given. */
  seed?: number;
  /** The starting weights, node after node. */
  weights?: Data;
  /** The start within the unit cube when no `weights` are given; "random" unless given. */
  start?: "random" | "grid";
  /** How much each feature counts in a distance; a feature at 0 is learned but never compared. */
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
  /** Above 0, trains as Rougier and Boniface's dynamic SOM, which sets its own radius and needs no cooling. */
  elasticity?: number;
}

/** The settings of a training run; all are optional. */
export interface TrainOptions extends Omit<StepOptions, "rate" | "radius"> {
  /** "online", the default, moves the map row by row; "batch" once an epoch. */
  mode?: "online" | "batch";
  /** Passes over the rows. */
  epochs?: number;
  /** Online only, in place of `epochs`: the number of updates. */
  steps?: number;
  /** Batch training has no rate, and ignores this. */
  rate?: Range;
  radius?: Range;
  /** How rate and radius get from their first value to their last; "exponential" unless given. */
  decay?: Decay;
  /** `false` takes the rows in order. */
  shuffle?: boolean;
  /** Starts the weights afresh from the data first. */
  start?: Start;
  /** Called now and then with the rows done and the rows to do, over all passes. */
  onProgress?: (done: number, total: number) => void;
}
