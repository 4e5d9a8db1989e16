import { d } from "typegpu";

/** A leaf of the tree of boxes holds this many nodes each way. */
export const LEAF = 4;
export const MAX_LEVELS = 15;
/** The threads in a workgroup, which every adapter allows: 64 in a line, or 8 by 8. */
export const [LINE, SQUARE] = [64, 8];

/** The lattice, and the tree of bounding boxes over it. */
export const Shape = d.struct({
  size: d.vec2u,
  /** The level of the root. */
  top: d.u32,
  /** For each level from the leaves up: its boxes across and down, and the index of its first. */
  levels: d.arrayOf(d.vec4u, MAX_LEVELS),
});

/** A run of rows to find BMUs for, and how hard to look. */
export const Search = d.struct({
  first: d.u32,
  count: d.u32,
  /** The gap in nodes between those that the first, coarse look reads. */
  stride: d.u32,
  /** The most boxes to test for a row after that. */
  budget: d.u32,
  /** 1 to look only for those whose budget ran out last time. */
  again: d.u32,
});

/** One update of the map. */
export const Update = d.struct({
  cells: d.vec2u,
  taps: d.vec2u,
  /** The rows in it. */
  count: d.u32,
  /** A value is summed as the whole number `(value - low) * scale`. */
  low: d.f32,
  scale: d.f32,
  rate: d.f32,
});

export const floats = d.arrayOf(d.f32);
export const words = d.arrayOf(d.u32);
