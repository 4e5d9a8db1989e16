// Copies a map's state between node order and its tiles.

import { Net, placeAt, PLANE } from "./net";

// In the order of `Field` in ../kernel.ts.
const enum Field {
  Weights,
  Wins,
  Mobility,
}

@inline function copy(inward: bool, net: Net, field: Field, first: i32, count: i32, flat: usize): void {
  const planes = field == Field.Weights ? net.dimensions : 1;
  const base = field == Field.Weights ? net.weights : field == Field.Wins ? net.wins : net.mobility;
  const tileWidth = 1 << net.shiftX;
  const stride = planes << 2;
  let y = first / net.width;
  let x = first - y * net.width;
  while (count > 0) {
    // A run of nodes that lie side by side in one tile.
    const run = min(count, min(net.width - x, tileWidth - (x & (tileWidth - 1))));
    const place = placeAt(net, x, y);
    let plane = base + PLANE * (place >> 5) * planes + ((place & 31) << 2);
    for (let d = 0; d < planes; d++, plane += PLANE) {
      for (let tiled = plane, at = flat + (d << 2), end = plane + (run << 2); tiled < end; tiled += 4, at += stride) {
        if (inward) store<u32>(tiled, load<u32>(at));
        else store<u32>(at, load<u32>(tiled));
      }
    }
    flat += run * stride;
    count -= run;
    x += run;
    if (x == net.width) {
      x = 0;
      y++;
    }
  }
}

export function write(net: Net, field: i32, first: i32, count: i32, from: usize): void {
  copy(true, net, field, first, count, from);
}

export function read(net: Net, field: i32, first: i32, count: i32, to: usize): void {
  copy(false, net, field, first, count, to);
}

export function setScales(net: Net, from: usize): void {
  memory.copy(net.scales, from, 4 * net.dimensions);
  net.scaled = true;
}

export function setPinned(net: Net, pinned: bool): void {
  net.pinned = pinned;
}

export function setHistory(net: Net, fairShare: f64, magnitude: f32, age: i32): void {
  net.age = age;
  net.fairShare = fairShare;
  net.magnitude = magnitude;
}

export function fairShare(net: Net): f64 {
  return net.fairShare;
}

export function magnitude(net: Net): f32 {
  return net.magnitude;
}

export function age(net: Net): i32 {
  return net.age;
}
