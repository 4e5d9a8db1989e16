// Keeps the keys and their bounding boxes true to the weights.

import { greatest, least } from "./lanes";
import { Group, keysOf, Metric, Net, PLANE, weightsOf } from "./net";

// Stale groups wait first in, first out, so that a level is settled before the one above it.
let firstStale: usize = 0;
let lastStale: usize = 0;

/** The address of the first low that a slot owns; its high is 64 bytes on. Its group goes stale. */
@inline export function openBox(net: Net, slot: usize): usize {
  const address = slot & ~15;
  const group = changetype<Group>(address);
  if (!group.stale && address != net.root) {
    group.stale = true;
    group.next = 0;
    if (firstStale) changetype<Group>(lastStale).next = address;
    else firstStale = address;
    lastStale = address;
  }
  return address + PLANE + ((slot & 15) << 2);
}

@inline export function openTileBox(net: Net, tile: i32): usize {
  return openBox(net, load<usize>(net.slots + (tile << 2)));
}

@inline export function storeBox(box: usize, low: v128, high: v128): void {
  v128.store32_lane(box, least(low), 0);
  v128.store32_lane(box + 64, greatest(high), 0);
}

function boxPlanes(box: usize, plane: usize, count: i32): void {
  for (let i = 0; i < count; i++, box += PLANE) {
    let low = f32x4.splat(Infinity);
    let high = f32x4.splat(-Infinity);
    for (const end = plane + PLANE; plane < end; plane += 16) {
      low = f32x4.pmin(low, v128.load(plane));
      high = f32x4.pmax(high, v128.load(plane));
    }
    storeBox(box, low, high);
  }
}

export function boxKeys(net: Net, tile: i32): void {
  boxPlanes(openTileBox(net, tile), keysOf(net, tile), net.keyCount);
}

export function boxWins(net: Net, tile: i32): void {
  boxPlanes(openTileBox(net, tile) + PLANE * net.keyCount, net.wins + PLANE * tile, 1);
}

/** Carries changed boxes up to the root: those of the keys and, if asked, of the wins. */
export function settleBoxes(net: Net, wins: bool): void {
  const bytes = PLANE * (net.keyCount + i32(wins));
  for (; firstStale; firstStale = changetype<Group>(firstStale).next) {
    const group = changetype<Group>(firstStale);
    group.stale = false;
    let box = openBox(net, group.slot);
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
    // Dividing keeps the NaN of a lane past the edge.
    v128.store(keys + PLANE * dimensions, f32x4.div(zero, length));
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
  if (net.boxed) boxAll(net);
}
