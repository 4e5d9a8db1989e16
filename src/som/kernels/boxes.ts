// Keeps the keys and their bounding boxes up to date with the weights.

import { keysOf, normalizeKeys } from "./directions";
import { greatest, least } from "./lanes";
import { Group, INFINITIES, Metric, Net, PLANE, weightsOf } from "./net";

// Stale groups wait first in, first out, so that a level is updated before the one above it.
let firstStale: usize = 0;
let lastStale: usize = 0;

/** The address of the first low that a slot owns; its high is 64 bytes on. */
@inline export function boxOf(slot: usize): usize {
  return (slot & ~15) + PLANE + ((slot & 15) << 2);
}

@inline export function boxOfTile(net: Net, tile: i32): usize {
  return boxOf(load<usize>(net.slots + (tile << 2)));
}

/** Notes that the box in a slot is changing. */
@inline export function mark(slot: usize): void {
  const address = slot & ~15;
  const group = changetype<Group>(address);
  if (group.stale) return;
  group.stale = true;
  group.next = 0;
  if (firstStale) changetype<Group>(lastStale).next = address;
  else firstStale = address;
  lastStale = address;
}

/** Notes that the boxes of a run of tiles in one row are changing. */
@inline export function markTiles(net: Net, first: i32, last: i32): void {
  for (; first < last; first += net.groupWidth) mark(load<usize>(net.slots + (first << 2)));
  mark(load<usize>(net.slots + (last << 2)));
}

@inline export function storeBox(box: usize, low: v128, high: v128): void {
  store<f32>(box, f32x4.extract_lane(least(low), 0));
  store<f32>(box, f32x4.extract_lane(greatest(high), 0), 64);
}

export function boxPlanes(box: usize, plane: usize, count: i32): void {
  for (let i = 0; i < count; i++, box += PLANE) {
    let low = v128.load(INFINITIES);
    let high = v128.load(INFINITIES, 16);
    for (const end = plane + PLANE; plane < end; plane += 32) {
      const left = v128.load(plane), right = v128.load(plane, 16);
      low = f32x4.pmin(f32x4.pmin(low, left), right);
      high = f32x4.pmax(f32x4.pmax(high, left), right);
    }
    storeBox(box, low, high);
  }
}

function boxKeys(net: Net, tile: i32): void {
  if (net.lazyKeys) boxPlanes(boxOfTile(net, tile), weightsOf(net, tile), net.dimensions);
  else boxPlanes(boxOfTile(net, tile), keysOf(net, tile), net.keyCount);
}

export function boxWins(net: Net, tile: i32): void {
  markTiles(net, tile, tile);
  boxPlanes(boxOfTile(net, tile) + PLANE * net.keyCount, net.wins + PLANE * tile, 1);
}

// The box of a lane with no child may be NaN, which is passed over only as the second operand.
@inline export function lowestOf(boxes: usize): v128 {
  const low = f32x4.pmin(f32x4.pmin(v128.load(INFINITIES), v128.load(boxes)), v128.load(boxes, 16));
  return f32x4.pmin(f32x4.pmin(low, v128.load(boxes, 32)), v128.load(boxes, 48));
}

@inline export function highestOf(boxes: usize): v128 {
  const high = f32x4.pmax(f32x4.pmax(v128.load(INFINITIES, 16), v128.load(boxes, 64)), v128.load(boxes, 80));
  return f32x4.pmax(f32x4.pmax(high, v128.load(boxes, 96)), v128.load(boxes, 112));
}

/** Carries changed boxes up to the root: those of the keys and, if asked, of the wins. */
export function updateBoxes(net: Net, wins: bool): void {
  const bytes = PLANE * (net.keyCount + i32(wins));
  for (; firstStale; firstStale = changetype<Group>(firstStale).next) {
    const group = changetype<Group>(firstStale);
    group.stale = false;
    mark(group.slot);
    let box = boxOf(group.slot);
    for (let at = firstStale + PLANE, end = at + bytes; at < end; at += PLANE, box += PLANE) {
      storeBox(box, lowestOf(at), highestOf(at));
    }
  }
}

export function boxAll(net: Net): void {
  for (let tile = 0; tile < net.tiles; tile++) {
    boxKeys(net, tile);
    boxWins(net, tile);
  }
  updateBoxes(net, true);
}

/** Rebuilds the keys, and the boxes if they are in use. */
export function rebuild(net: Net): void {
  if (net.metric == Metric.Cosine) for (let tile = 0; tile < net.tiles; tile++) normalizeKeys(net, tile);
  if (net.boxed) boxAll(net);
}

/** Makes a cosine map's keys lazy or not. A change costs about as much as a step that moves every node. */
export function setLazyKeys(net: Net, lazy: bool): void {
  if (lazy == net.lazyKeys) return;
  net.lazyKeys = lazy;
  rebuild(net);
}

/** Starts afresh from new weights. */
export function refresh(net: Net): void {
  net.boxed = !net.bruteForce;
  net.searches = net.visits = 0;
  net.lazyKeys = false;
  let signs = i32x4.splat(0);
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 16) {
    signs = v128.or(signs, v128.and(v128.load(at), f32x4.eq(v128.load(at), v128.load(at))));
  }
  net.signed = i32x4.bitmask(signs) != 0;
  rebuild(net);
}
