// The summaries that projected-search.ts compares. A vector's summary is its coordinates on the axes of projection.ts
// and then its distance from those axes, so two summaries are never further apart than their vectors.
//
// The nodes' summaries lie in tiles of 32, as 16-bit integers, and each tile has a box around them. A tile holds nodes
// that are alike, wherever they lie on the map, so its box is small even before the map is in order.

import { boxPlanes } from "./boxes";
import { least, total } from "./lanes";
import { Form, scoreGroup, SCORES } from "./measure";
import { fill, Net, PLANE } from "./net";
import { partition } from "./partition";
import { axisCount, COORDINATES, MOST_AXES, project, vectorBytes } from "./projection";
import { TERM, VALUE } from "./query";

/** The rounding of one float32 operation, as a share of its result. */
export const ROUNDING: f32 = 6e-8;
/** The length, in integers, of the row's summary and of the longest node's. */
const LENGTH: f32 = 32000;
/** Adding this rounds to a whole number and leaves it in the low bits. */
const WHOLE: f32 = 12582912;

/** The row's summary: as terms for measure.ts, and as integers. */
const TERMS = memory.data(12 * (MOST_AXES + 1), 4);
const ROUNDED = memory.data(2 * (MOST_AXES + 8), 16);

/** A tile is a plane of half its nodes' squared lengths, then planes with two of a summary's numbers in each lane. */
let tiles: usize = 0;
export let tileBytes: usize = 0;
export let tileCount = 0;
/** The boxes, in groups of 16 as net.ts describes them. */
let boxes: usize = 0;
/** The node in each lane of each tile. */
let members: usize = 0;
/** A record for each node, while they are being sorted into tiles: its summary, padded, and then its squared length. */
let records: usize = 0;

/** The most that rounding changes a summary's squared length, as a share of it. */
let error: f32 = 0;
/** The squared length of the longest summary of a node, and that of the row's. */
let longest: f32 = 0;
export let rowSquared: f32 = 0;
/** What turns a product of integers back into the data's units. */
let unit: f32 = 0;

/** Places the arrays from `at` on, and returns the address at which they end. */
export function placeSummaries(net: Net, at: usize): usize {
  tileBytes = PLANE * (axisCount + 3);
  tileCount = (net.width * net.height + 31) >> 5;
  tiles = at;
  boxes = tiles + tileBytes * tileCount;
  members = boxes + tileBytes * ((tileCount + 15) >> 4);
  records = members + PLANE * tileCount;
  return records + recordBytes() * net.width * net.height;
}

@inline function recordBytes(): usize {
  return 4 * axisCount + 20;
}

@inline export function memberOf(tile: i32, lane: i32): i32 {
  return load<i32>(members + PLANE * tile + 4 * lane);
}

/** Leaves a vector's summary in COORDINATES, also writes it `stride` bytes apart, and returns its squared length. */
function summarize(vector: usize, out: usize, stride: usize): f32 {
  const squared = project(vector), end = COORDINATES + 4 * axisCount;
  let along = f32x4.splat(0);
  for (let at = COORDINATES; at < end; at += 16) along = f32x4.add(along, f32x4.mul(v128.load(at), v128.load(at)));
  // The distance from the axes is rounded up. That adds to a summary's length, which `slack` allows for.
  v128.store(end, f32x4.replace_lane(f32x4.splat(0), 0, sqrt(max<f32>(squared - total(along), 0) + error * squared)));
  for (let at = COORDINATES; at <= end; at += 4, out += stride) store<f32>(out, load<f32>(at));
  return squared;
}

/** What a summary of this squared length is divided by to make it LENGTH long. A tiny one stays shorter. */
@inline function unitOf(squared: f32): f32 {
  return sqrt<f32>(squared * (1 + 3 * error) + 1e-28) / LENGTH;
}

@inline function round(values: v128, scale: v128): v128 {
  return f32x4.add(f32x4.mul(values, scale), f32x4.splat(WHOLE));
}

/** Summarizes a map's nodes, whose vectors lie one after another. */
export function summarizeNodes(net: Net, vectors: usize): void {
  error = (2 * sqrt(f32(axisCount)) + 3) * (f32(vectorBytes >> 4) + 8) * ROUNDING;
  // A lane past the edge is NaN, which stays out of the boxes, and is infinitely long.
  fill(tiles, boxes - tiles, NaN);
  for (let at = tiles; at < boxes; at += tileBytes) fill(at, PLANE, Infinity), fill(at + tileBytes - PLANE, PLANE, 0);
  longest = 0;
  const size = net.width * net.height, summaryBytes = recordBytes() - 4;
  memory.fill(records, 0, recordBytes() * size);
  for (let node = 0, record = records; node < size; node++, record += recordBytes()) {
    const squared = summarize(vectors + vectorBytes * node, record, 4);
    store<f32>(record + summaryBytes, squared);
    store<usize>(members + 4 * node, record);
    longest = max(longest, squared);
  }
  partition(members, size, summaryBytes);
  for (let place = 0; place < size; place++) {
    const record = load<usize>(members + 4 * place), lane = tiles + tileBytes * (place >> 5) + 4 * (place & 31);
    store<f32>(lane, load<f32>(record + summaryBytes) / 2);
    for (let axis = 0; axis <= axisCount; axis++) store<f32>(lane + PLANE * (axis + 1), load<f32>(record + 4 * axis));
    store<usize>(members + 4 * place, (record - records) / recordBytes());
  }
  fill(boxes, members - boxes, Infinity);
  const scale = f32x4.splat(1 / unitOf(longest));
  for (let tile = 0; tile < tileCount; tile++) {
    const first = tiles + tileBytes * tile + PLANE;
    boxPlanes(boxes + tileBytes * (tile >> 4) + PLANE + 4 * (tile & 15), first, axisCount + 1);
    for (let at: usize = 0; at < PLANE * (axisCount / 2 + 1); at += 16) {
      const from = first + at + (at & ~(PLANE - 1));
      const even = round(v128.load(from), scale), odd = round(v128.load(from, PLANE), scale);
      v128.store(first + at, v128.and(v128.shuffle<i16>(even, odd, 0, 8, 2, 10, 4, 12, 6, 14), f32x4.eq(even, even)));
    }
  }
  for (let axis = 0; axis <= axisCount; axis++) store<usize>(TERMS + TERM * axis, PLANE * axis);
}

/** Makes a vector the row that boxes and tiles are scored against. */
export function summarizeRow(vector: usize): void {
  rowSquared = summarize(vector, TERMS + VALUE, TERM);
  const own = unitOf(rowSquared), scale = f32x4.splat(1 / own);
  unit = own * unitOf(longest);
  for (let at: usize = 0; at <= usize(2 * axisCount); at += 8) {
    const whole = round(v128.load(COORDINATES + 2 * at), scale);
    v128.store64_lane(ROUNDED + at, v128.shuffle<i16>(whole, whole, 0, 2, 4, 6, 0, 2, 4, 6), 0);
  }
}

/** How far rounding may raise the squared distance between summaries, for a node that is within √`reach` of the row. */
@inline export function slack(reach: f32): f32 {
  // Such a node is no further from the mean than the row is, plus that distance.
  const lengths = rowSquared + min(longest, 2 * (rowSquared + reach));
  // Each of up to 25 integers is off by half a unit, so two summaries' doubled product is off by 10 lengths at most.
  return 5 * error * lengths + 10.5 * LENGTH * unit;
}

/** Writes the squared distances from the row's summary to 16 boxes, as `scoreGroup` does, and returns the least. */
@inline export function scoreBoxes(group: i32, out: usize): u32 {
  const end = TERMS + TERM * (axisCount + 1);
  return i32x4.extract_lane(scoreGroup(Form.Squares, TERMS, end, boxes + tileBytes * group, 0, out), 0);
}

@inline function addDot(sum: v128, pair: v128, keys: v128): v128 {
  return i32x4.add(sum, i32x4.dot_i16x8_s(pair, keys));
}

@inline function finish(dots: v128, halfLengths: v128, units: v128): v128 {
  return f32x4.sub(halfLengths, f32x4.mul(f32x4.convert_i32x4_s(dots), units));
}

/**
 * Fills SCORES with |w|² / 2 − w · y for a tile's summaries w and the row's y, and returns the least. That is half of
 * their squared distance less `rowSquared`.
 */
@inline export function scoreSummaries(tile: i32): v128 {
  const first = tiles + tileBytes * tile, end = ROUNDED + 2 * axisCount;
  let s0 = i32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
  let plane = first, at = ROUNDED;
  do {
    const pair = v128.load32_splat(at);
    plane += PLANE, at += 4;
    s0 = addDot(s0, pair, v128.load(plane)), s1 = addDot(s1, pair, v128.load(plane, 16));
    s2 = addDot(s2, pair, v128.load(plane, 32)), s3 = addDot(s3, pair, v128.load(plane, 48));
    s4 = addDot(s4, pair, v128.load(plane, 64)), s5 = addDot(s5, pair, v128.load(plane, 80));
    s6 = addDot(s6, pair, v128.load(plane, 96)), s7 = addDot(s7, pair, v128.load(plane, 112));
  } while (at <= end);
  const units = f32x4.splat(unit);
  s0 = finish(s0, v128.load(first), units), s1 = finish(s1, v128.load(first, 16), units);
  s2 = finish(s2, v128.load(first, 32), units), s3 = finish(s3, v128.load(first, 48), units);
  s4 = finish(s4, v128.load(first, 64), units), s5 = finish(s5, v128.load(first, 80), units);
  s6 = finish(s6, v128.load(first, 96), units), s7 = finish(s7, v128.load(first, 112), units);
  v128.store(SCORES, s0), v128.store(SCORES, s1, 16), v128.store(SCORES, s2, 32), v128.store(SCORES, s3, 48);
  v128.store(SCORES, s4, 64), v128.store(SCORES, s5, 80), v128.store(SCORES, s6, 96), v128.store(SCORES, s7, 112);
  const low = f32x4.pmin(f32x4.pmin(s0, s1), f32x4.pmin(s2, s3));
  return least(f32x4.pmin(low, f32x4.pmin(f32x4.pmin(s4, s5), f32x4.pmin(s6, s7))));
}
