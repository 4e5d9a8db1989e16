// Keeps the keys and their bounding boxes true to the weights.

import { greatest, least } from "./lanes";
import { Group, INFINITIES, keysOf, Metric, Net, PLANE, weightsOf } from "./net";

// Stale groups wait first in, first out, so that a level is settled before the one above it.
let firstStale: usize = 0;
let lastStale: usize = 0;

/** The address of the first low that a slot owns; its high is 64 bytes on. */
@inline function boxOf(slot: usize): usize {
  return (slot & ~15) + PLANE + ((slot & 15) << 2);
}

@inline export function boxOfTile(net: Net, tile: i32): usize {
  return boxOf(load<usize>(net.slots + (tile << 2)));
}

@inline function mark(slot: usize): void {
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

function boxPlanes(box: usize, plane: usize, count: i32): void {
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

export function boxKeys(net: Net, tile: i32): void {
  boxPlanes(boxOfTile(net, tile), keysOf(net, tile), net.keyCount);
}

export function boxWins(net: Net, tile: i32): void {
  markTiles(net, tile, tile);
  boxPlanes(boxOfTile(net, tile) + PLANE * net.keyCount, net.wins + PLANE * tile, 1);
}

/** Carries changed boxes up to the root: those of the keys and, if asked, of the wins. */
export function settleBoxes(net: Net, wins: bool): void {
  const bytes = PLANE * (net.keyCount + i32(wins));
  for (; firstStale; firstStale = changetype<Group>(firstStale).next) {
    const group = changetype<Group>(firstStale);
    group.stale = false;
    mark(group.slot);
    let box = boxOf(group.slot);
    for (let at = firstStale + PLANE, end = at + bytes; at < end; at += PLANE, box += PLANE) {
      const low = f32x4.pmin(v128.load(at), v128.load(at, 16));
      const high = f32x4.pmax(v128.load(at, 64), v128.load(at, 80));
      storeBox(
        box,
        f32x4.pmin(low, f32x4.pmin(v128.load(at, 32), v128.load(at, 48))),
        f32x4.pmax(high, f32x4.pmax(v128.load(at, 96), v128.load(at, 112))),
      );
    }
  }
}

/**
 * Under the cosine metric a key is the node's unit vector, since 1 − cos is half the squared distance between
 * unit vectors. A zero vector points along one extra axis, at right angles to all others.
 */
export function aimKeys(net: Net, tile: i32): void {
  const dimensions = net.dimensions;
  const scales = net.scales;
  for (let quad: usize = 0; quad < PLANE; quad += 16) {
    const weights = weightsOf(net, tile) + quad;
    const keys = keysOf(net, tile) + quad;
    let sum = f32x4.splat(0);
    for (let d = 0; d < dimensions; d++) {
      const w = v128.load(weights + PLANE * d);
      sum = f32x4.add(sum, f32x4.mul(f32x4.mul(w, w), v128.load32_splat(scales + 4 * d)));
    }
    const zero = v128.and(f32x4.eq(sum, f32x4.splat(0)), f32x4.splat(1));
    const length = f32x4.add(f32x4.sqrt(sum), zero);
    for (let d = 0; d < dimensions; d++) {
      v128.store(keys + PLANE * d, f32x4.div(v128.load(weights + PLANE * d), length));
    }
    // Multiplying keeps the NaN of a lane past the edge.
    v128.store(keys + PLANE * dimensions, f32x4.mul(zero, length));
  }
}

export function boxAll(net: Net): void {
  for (let tile = 0; tile < net.tiles; tile++) {
    boxKeys(net, tile);
    boxWins(net, tile);
  }
  settleBoxes(net, true);
}

/** Rebuilds all that is derived from the weights. */
export function refresh(net: Net): void {
  if (net.metric == Metric.Cosine) for (let tile = 0; tile < net.tiles; tile++) aimKeys(net, tile);
  net.boxed = !net.bruteForce;
  net.searches = net.visits = 0;
  let signs = i32x4.splat(0);
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 16) {
    signs = v128.or(signs, v128.and(v128.load(at), f32x4.eq(v128.load(at), v128.load(at))));
  }
  net.signed = i32x4.bitmask(signs) != 0;
  if (net.boxed) boxAll(net);
}
