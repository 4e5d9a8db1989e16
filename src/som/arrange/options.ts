import type { Data } from "../options.ts";

/** The grid to arrange rows on, and how; only its size is required. */
export interface ArrangeOptions {
  width: number;
  height: number;
  dimensions: number;
  /** Joins opposite edges. */
  wrap?: boolean;
  /** A whole number that decides the random start and the swaps; 1 unless given. */
  seed?: number;
  /** One entry a node. Where it is 0 or false, the node stays empty. */
  mask?: ArrayLike<number | boolean>;
  /** Rows that keep to a node, as pairs or a `Map`. Like rows gather around them. */
  pins?: ReadonlyMap<number, number> | readonly (readonly [row: number, node: number])[];
  /** For each node, a row that its own should resemble. NaN marks a value that it has no target for. */
  targets?: Data;
  /** From 0 to 1: how much the targets count against the neighbors; 0.8 unless given. */
  likeness?: number;
  /** The nodes that the first rows start on, such as an earlier result. A row whose node is taken starts on another. */
  from?: ArrayLike<number>;
  /** How far rows move at the first step, in nodes; half the long side unless given, or half of that with `wrap`. */
  radius?: number;
  /** The steps in which the radius shrinks to 1; about seven for each halving unless given. */
  steps?: number;
  /** How many swaps each node tries in a step; 8 unless given, or up to 32 on a small grid. */
  swaps?: number;
}

/** An arrangement under way. It is plain data, so a piece can keep it in its state. */
export interface Arrangement {
  /** Each row's node. */
  nodes: Uint32Array;
  /** The steps taken so far. */
  step: number;
  readonly steps: number;
  readonly width: number;
  readonly height: number;
  readonly dimensions: number;
  readonly wrap: boolean;
  readonly seed: number;
  readonly radius: number;
  readonly swaps: number;
  readonly likeness: number;
  /** The rows, flat, with each missing value replaced by its column's mean. */
  values: Float32Array;
  /** The targets, flat, or none. */
  readonly targets: Float32Array;
  /** The nodes that are pinned or outside the mask. */
  readonly locked: Uint32Array;
}
