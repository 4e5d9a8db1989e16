// For many wide rows on a map that is not being trained. Nodes are means of many rows, so they lie near a few axes
// even where the rows are noisy. Short summaries along those axes (summaries.ts) rule out nearly every node, and only
// the rest are measured in full, so the BMU is the same as by any other search.

import { keyAt } from "./directions";
import { total } from "./lanes";
import { distanceOf, SCORES } from "./measure";
import { Metric, Net, placeOf, PLANE } from "./net";
import { axisCount, fitAxes, placeAxes, vectorBytes } from "./projection";
import { hasMissing, setQuery, TERM, VALUE, zeroQuery } from "./query";
import {
  memberOf, placeSummaries, ROUNDING, rowSquared, scoreBoxes, scoreSummaries, slack, summarizeNodes, summarizeRow,
  tileBytes, tileCount,
} from "./summaries";

/** Scores under this have lost precision to underflow. */
const TINY: f32 = 1e-30;

/** The row and the nodes as vectors, and the row's distance to each tile's box. */
let query: usize = 0;
let vectors: usize = 0;
let boxScores: usize = 0;

/** Two scores within this factor of each other may be in either order once they are summed exactly. */
let tieFactor: f32 = 0;

let best = 0;
/** The best node's score as summed in lanes, and in order as the other searches sum it, or −1 until that is needed. */
let quickScore: f32 = 0;
let exactScore: f32 = 0;
/** Nothing in a box that scores over the first can win, nor a node whose summary scores over the second. */
let boxLimit: f32 = 0;
let nodeLimit: f32 = 0;
/** The work, in weights read, that this search has saved over reading every node. Below 0 it gives up. */
let saved: i64 = 0;

/** Places the arrays from `at` on, and returns the address at which they end. */
export function placeProjection(net: Net, at: usize): usize {
  query = placeAxes((at + 63) & ~63, net.keyCount);
  vectors = query + vectorBytes;
  boxScores = vectors + vectorBytes * net.width * net.height;
  return placeSummaries(net, boxScores + 4 * ((net.tiles + 15) & ~15));
}

/** Builds the index from the nodes as they are now. */
export function openProjection(net: Net): void {
  const size = net.width * net.height;
  tieFactor = 1 + 11 * (f32(vectorBytes >> 4) + 8) * ROUNDING;
  memory.fill(query, 0, boxScores - query);
  for (let node = 0; node < size; node++) {
    let key = keyAt(net, placeOf(net, node));
    for (let at = vectors + vectorBytes * node, end = at + 4 * net.keyCount; at < end; at += 4, key += PLANE) {
      store<f32>(at, load<f32>(key));
    }
  }
  fitAxes(vectors, size);
  summarizeNodes(net, vectors);
  saved = 16 * allWeights(net);
}

/** The work of the usual search. Its estimates read a weight in about half the time. */
@inline function allWeights(net: Net): i64 {
  return (i64(net.tiles) * 32 * net.keyCount) >> i64(net.metric == Metric.Euclidean);
}

@inline function squaredGaps(keys: v128, values: v128): v128 {
  const gap = f32x4.sub(keys, values);
  return f32x4.mul(gap, gap);
}

function scoreInOrder(node: i32): f32 {
  let score: f32 = 0;
  for (let at = query, end = at + vectorBytes, key = vectors + vectorBytes * node; at < end; at += 16, key += 16) {
    const squares = squaredGaps(v128.load(key), v128.load(at));
    score += f32x4.extract_lane(squares, 0), score += f32x4.extract_lane(squares, 1);
    score += f32x4.extract_lane(squares, 2), score += f32x4.extract_lane(squares, 3);
  }
  saved -= 3 * vectorBytes;
  return score;
}

/** Measures a node in full, and makes it the best if it is. */
function offer(node: i32): void {
  let a = f32x4.splat(0), b = a, c = a, d = a;
  for (let at = query, end = at + vectorBytes, key = vectors + vectorBytes * node; at < end; at += 64, key += 64) {
    a = f32x4.add(a, squaredGaps(v128.load(key), v128.load(at)));
    b = f32x4.add(b, squaredGaps(v128.load(key, 16), v128.load(at, 16)));
    c = f32x4.add(c, squaredGaps(v128.load(key, 32), v128.load(at, 32)));
    d = f32x4.add(d, squaredGaps(v128.load(key, 48), v128.load(at, 48)));
  }
  saved -= vectorBytes / 3 + 64;
  const score = total(f32x4.add(f32x4.add(a, b), f32x4.add(c, d)));
  if (score > quickScore * tieFactor + TINY) return;
  if (score * tieFactor + TINY < quickScore) {
    exactScore = -1;
  } else {
    if (exactScore < 0) exactScore = scoreInOrder(best);
    const exact = scoreInOrder(node);
    if (exact > exactScore || (exact == exactScore && node > best)) return;
    exactScore = exact;
  }
  best = node;
  quickScore = score;
  const reach = score * tieFactor + TINY;
  boxLimit = reach + slack(reach);
  nodeLimit = (boxLimit - rowSquared) / 2;
}

/** A bit for each of 16 scores that is within a bound. */
@inline function within(at: usize, bound: v128): i32 {
  const low = i16x8.narrow_i32x4_s(f32x4.le(v128.load(at), bound), f32x4.le(v128.load(at, 16), bound));
  const high = i16x8.narrow_i32x4_s(f32x4.le(v128.load(at, 32), bound), f32x4.le(v128.load(at, 48), bound));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

@inline function lanesWithin(bound: v128): i32 {
  return within(SCORES, bound) | (within(SCORES + 64, bound) << 16);
}

function visit(tile: i32): void {
  const lowest = scoreSummaries(tile);
  saved -= tileBytes >> 3;
  if (f32x4.extract_lane(lowest, 0) > nodeLimit) return;
  // The likeliest node goes first, since it lowers the limits most.
  const first = ctz(lanesWithin(lowest));
  offer(memberOf(tile, first));
  for (let lanes = lanesWithin(f32x4.splat(nodeLimit)) & ~(1 << first); lanes; lanes &= lanes - 1) {
    if (load<f32>(SCORES + 4 * ctz(lanes)) <= nodeLimit) offer(memberOf(tile, ctz(lanes)));
  }
}

/** Copies a row's keys to `query`, and returns whether they are complete. */
function loadQuery(net: Net, row: usize): bool {
  if (net.metric == Metric.Euclidean) {
    memory.copy(query, row, 4 * net.dimensions);
    return true;
  }
  setQuery(net, row, 4);
  for (let d = 0; d < net.keyCount; d++) store<f32>(query + 4 * d, load<f32>(net.terms + TERM * d, VALUE));
  return !hasMissing && !zeroQuery;
}

/** Whether the projection still rules out enough nodes to be worth using. */
@inline export function projectionPays(): bool {
  return saved >= 0;
}

/** A row's BMU, or −1 if it has missing values or no direction. */
export function searchProjection(net: Net, row: usize): i32 {
  if (!loadQuery(net, row)) return -1;
  summarizeRow(query);
  if (rowSquared != rowSquared) return -1;
  saved += allWeights(net) - i64(axisCount) * net.keyCount;
  quickScore = boxLimit = nodeLimit = Infinity;
  exactScore = -1;

  const groups = (tileCount + 15) >> 4;
  let nearest = 0, lowest = u32.MAX_VALUE;
  for (let group = 0; group < groups; group++) {
    const tagged = scoreBoxes(group, boxScores + 64 * group);
    if (tagged < lowest) (lowest = tagged), (nearest = 16 * group + (tagged & 15));
  }
  visit(nearest);
  for (let group = 0; group < groups; group++) {
    for (let lanes = within(boxScores + 64 * group, f32x4.splat(boxLimit)); lanes; lanes &= lanes - 1) {
      const tile = 16 * group + ctz(lanes);
      if (tile != nearest && load<f32>(boxScores + 4 * tile) <= boxLimit) visit(tile);
    }
  }
  return best;
}

/** The distance to the node last found. */
export function projectedDistance(net: Net): f32 {
  return distanceOf(net, exactScore < 0 ? scoreInOrder(best) : exactScore);
}
