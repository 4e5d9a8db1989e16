// How a map lies in memory.
//
// Nodes are kept in tiles of 32 lattice neighbors (8×4, or 32×1 on a chain), one 128-byte plane per dimension,
// so that a plane is eight vectors. Lanes past the lattice's edge hold NaN, which never wins and never widens a box.
// Above the tiles stands a tree of groups, each holding the bounding boxes of up to 16 children.

export const PLANE: usize = 128;

// V8 builds a vector constant anew in three instructions at every use, so hot loops load theirs.
export const INFINITIES = memory.data<f32>([Infinity, Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity, -Infinity], 16);

/** The searches for which boxes that prune too little are left out. */
export const UNBOXED_SEARCHES = 2048;

/** How many rows of a wide map are taken as one block. */
export const AHEAD = 16;

// In the order of the names in ../options.ts.
export const enum Metric {
  Euclidean,
  Manhattan,
  Chebyshev,
  Cosine,
  Informational,
}

export const enum Neighborhood {
  Gaussian,
  Bubble,
  Triangle,
  MexicanHat,
}

/** A group's header; its boxes follow, a plane per key: 16 lows, then 16 highs. */
@unmanaged
export class Group {
  /** Its place in its parent: the parent's address plus a lane. 0 at the root. */
  slot: usize;
  /** The next group whose box is out of date. */
  next: usize;
  stale: bool;
}

/** Where a group keeps its 16 children: addresses of groups, or numbers of tiles on the lowest level. */
export const CHILDREN: usize = 64;

@unmanaged
export class Net {
  width: i32;
  height: i32;
  dimensions: i32;
  hex: bool;
  wrap: bool;
  metric: Metric;
  neighborhood: Neighborhood;

  /** log2 of a tile's width and height. */
  shiftX: i32;
  shiftY: i32;
  tilesX: i32;
  tilesY: i32;
  tiles: i32;
  /** Per tile: the index of its first node, and its slot in its group. */
  firstNodes: usize;
  slots: usize;

  weights: usize;
  /** What is searched: the weights themselves, or their directions under the cosine metric. */
  keys: usize;
  keyCount: i32;
  /** For directions.ts: whether keys are lazy, and then a byte for each tile: whether its keys are out of date. */
  lazyKeys: bool;
  staleKeys: usize;
  /** A weight per feature. */
  scales: usize;
  scaled: bool;
  /** Per node: 1, or 0 when pinned. */
  mobility: usize;
  pinned: bool;
  /** Per node: its recent wins, where `fairShare` is the mean. */
  wins: usize;
  fairShare: f64;
  /** The largest magnitude among the starting weights and the samples since. */
  magnitude: f32;
  /** The steps since tiny weights were last set to 0. */
  age: i32;
  /** Whether any weight may have its sign bit set. */
  signed: bool;

  groups: usize;
  root: usize;
  depth: i32;
  /** How many tiles of a row share a group. */
  groupWidth: i32;
  /** Whether the boxes are kept up and searched. */
  boxed: bool;
  bruteForce: bool;
  /** Searches since the boxes were last reviewed, and the tiles they read. */
  searches: i32;
  visits: i32;

  /** For estimates.ts. Per tile: a shared plane and one for each row ahead, and the least four of the current one. */
  estimates: usize;
  nearest: usize;
  /** For rounding.ts. `rounded` has a byte for each tile: whether it is up to date. */
  roundedRows: usize;
  roundedTiles: usize;
  rounded: usize;
  /** For backlog.ts. Per tile: its waiting moves, and their number. */
  backlog: usize;
  waiting: usize;

  /** For entropy.ts: c·log2(c) for each count c, and the query's planes by bin. */
  entropies: usize;
  binned: usize;

  /** For window.ts: the middle of each table, and the squared radius that they were filled for. */
  columns: usize;
  halfColumns: usize;
  rows: usize;
  tableBytes: usize;
  tabledRadius: f32;

  /** Scratch for window.ts, slide.ts and query.ts. */
  runs: usize;
  bells: usize;
  slacks: usize;
  terms: usize;
}

@inline export function groupBytes(net: Net): usize {
  // The plane after the keys bounds the wins.
  return PLANE * (net.keyCount + 2);
}

@inline export function weightsOf(net: Net, tile: i32): usize {
  return net.weights + PLANE * tile * net.dimensions;
}

@inline export function nodeAt(net: Net, tile: i32, lane: i32): i32 {
  const row = lane >> net.shiftX;
  return load<i32>(net.firstNodes + (tile << 2)) + row * net.width + lane - (row << net.shiftX);
}

/** The place of the node at (x, y): its tile times 32, plus its lane. */
@inline export function placeAt(net: Net, x: i32, y: i32): i32 {
  const tile = (y >> net.shiftY) * net.tilesX + (x >> net.shiftX);
  return (tile << 5) + ((y & ((1 << net.shiftY) - 1)) << net.shiftX) + (x & ((1 << net.shiftX) - 1));
}

@inline export function placeOf(net: Net, node: i32): i32 {
  const y = node / net.width;
  return placeAt(net, node - y * net.width, y);
}

@inline export function weightAt(net: Net, place: i32): usize {
  return weightsOf(net, place >> 5) + ((place & 31) << 2);
}

@inline export function fill(from: usize, bytes: usize, value: f32): void {
  for (let at = from; at < from + bytes; at += 16) v128.store(at, f32x4.splat(value));
}
