// A batch epoch: rows are summed per BMU, the sums are spread by the neighborhood, and each node becomes their mean.
//
// A node's sums are float64: one per dimension, then the rows' count, or one count per dimension if values are
// missing. The Gaussian spreads along rows and then down columns.

import { refresh } from "./boxes";
import { bell, reachSquared, setRadius, shape, squares } from "./neighborhood";
import { Neighborhood, Net, placeOf, PLANE, weightAt } from "./net";

let sums: usize = 0;
let means: usize = 0;
/** One lattice row of sums, spread sideways: as the rows of its own parity see it, then as the others do. */
let lines: usize = 0;
/** h at each whole or half step sideways. */
let profile: usize = 0;
let nodeBytes: usize = 0;
let gaps = false;

/** Places the sums from `at` on and returns the address at which they end. */
export function placeSums(net: Net, at: usize, missing: bool): usize {
  gaps = missing;
  nodeBytes = 16 * (missing ? net.dimensions : net.dimensions / 2 + 1);
  sums = at;
  means = sums + nodeBytes * net.width * net.height;
  lines = means + nodeBytes * net.width * net.height;
  profile = lines + 2 * nodeBytes * net.width;
  return profile + 16 * (net.width / 2 + 3);
}

export function clearSums(): void {
  memory.fill(sums, 0, lines - sums);
}

@inline function increase(at: usize, amount: f64): void {
  store<f64>(at, load<f64>(at) + amount);
}

export function addRows(net: Net, count: i32, rows: usize, nodes: usize): void {
  const counts = net.dimensions << 3;
  for (let i = 0; i < count; i++) {
    const sum = sums + nodeBytes * load<i32>(nodes + 4 * i);
    let at = sum;
    for (const end = gaps ? sum : sum + (counts & ~63); at < end; at += 64, rows += 32) {
      v128.store(at, f64x2.add(v128.load(at), f64x2.promote_low_f32x4(v128.load64_zero(rows))));
      v128.store(at, f64x2.add(v128.load(at, 16), f64x2.promote_low_f32x4(v128.load64_zero(rows, 8))), 16);
      v128.store(at, f64x2.add(v128.load(at, 32), f64x2.promote_low_f32x4(v128.load64_zero(rows, 16))), 32);
      v128.store(at, f64x2.add(v128.load(at, 48), f64x2.promote_low_f32x4(v128.load64_zero(rows, 24))), 48);
    }
    for (; at < sum + counts; at += 8, rows += 4) {
      const value = load<f32>(rows);
      if (value != value) continue;
      increase(at, value);
      if (gaps) increase(at + counts, 1);
    }
    if (!gaps) increase(sum + counts, 1);
  }
}

@inline function addScaled(to: usize, from: usize, bytes: usize, h: f32): void {
  const factor = f64x2.splat(h), end = to + bytes;
  for (; to + 64 <= end; to += 64, from += 64) {
    v128.store(to, f64x2.add(v128.load(to), f64x2.mul(factor, v128.load(from))));
    v128.store(to, f64x2.add(v128.load(to, 16), f64x2.mul(factor, v128.load(from, 16))), 16);
    v128.store(to, f64x2.add(v128.load(to, 32), f64x2.mul(factor, v128.load(from, 32))), 32);
    v128.store(to, f64x2.add(v128.load(to, 48), f64x2.mul(factor, v128.load(from, 48))), 48);
  }
  for (; to < end; to += 16, from += 16) v128.store(to, f64x2.add(v128.load(to), f64x2.mul(factor, v128.load(from))));
}

function isEmpty(at: usize, bytes: usize): bool {
  for (const end = at + bytes; at < end; at += 16) if (v128.any_true(v128.load(at))) return false;
  return true;
}

/** Adds row `y`'s sums to the row at `to`, which lies √`squaredDown` away and `shift` to the right. */
function spreadRow(net: Net, y: i32, to: usize, shift: f32, squaredDown: f32): void {
  const width = net.width;
  const reach = i32(min(sqrt(max<f32>(reachSquared - squaredDown, 0)) + 1, f32(width)));
  // On a wrapped lattice, each column once.
  const left = net.wrap ? min(reach, width / 2) : reach;
  const right = net.wrap ? min(reach, width - 1 - left) : reach;
  for (let step = -left; step <= right; step += 4) {
    const squared = f32x4.add(squares(step, -shift, net.wrap ? f32(width) : Infinity), f32x4.splat(squaredDown));
    v128.store(profile + 4 * (step + left), shape(net.neighborhood, squared, bell(squared)));
  }
  for (let x = 0; x < width; x++) {
    const from = sums + nodeBytes * (y * width + x);
    if (isEmpty(from, nodeBytes)) continue;
    const low = net.wrap ? -left : max(-left, -x);
    const high = net.wrap ? right : min(right, width - 1 - x);
    let column = x + low < 0 ? x + low + width : x + low;
    for (let step = low; step <= high; step++, column = column + 1 == width ? 0 : column + 1) {
      addScaled(to + nodeBytes * column, from, nodeBytes, load<f32>(profile + 4 * (step + left)));
    }
  }
}

function spreadSums(net: Net): void {
  const height = net.height;
  const rowBytes = nodeBytes * net.width;
  const separable = net.neighborhood == Neighborhood.Gaussian;
  const reach = i32(min<f32>(sqrt(reachSquared) * 1.1548, f32(height)));
  for (let y = 0; y < height; y++) {
    if (isEmpty(sums + rowBytes * y, rowBytes)) continue;
    const shift: f32 = y & 1 ? -0.5 : 0.5;
    if (separable) {
      memory.fill(lines, 0, 2 * rowBytes);
      spreadRow(net, y, lines, 0, 0);
      if (net.hex) spreadRow(net, y, lines + rowBytes, shift, 0);
    }
    const above = min(reach, net.wrap ? height / 2 : y);
    const below = min(reach, height - 1 - (net.wrap ? above : y));
    for (let step = -above; step <= below; step++) {
      const squared = f32(step) * f32(step) * (net.hex ? 0.75 : 1);
      if (squared > reachSquared) continue;
      const to = means + rowBytes * ((y + step + height) % height);
      const shifted = net.hex && (step & 1) != 0;
      if (!separable) spreadRow(net, y, to, shifted ? shift : 0, squared);
      else addScaled(to, shifted ? lines + rowBytes : lines, rowBytes, f32x4.extract_lane(bell(f32x4.splat(squared)), 0));
    }
  }
}

/** Ends the epoch. A node with no weight on it stays, as does a pinned one. */
export function applySums(net: Net, radius: f64): void {
  setRadius(net.neighborhood, radius);
  spreadSums(net);
  for (let node = 0; node < net.width * net.height; node++) {
    const place = placeOf(net, node);
    if (load<f32>(net.mobility + 4 * place) == 0) continue;
    const mean = means + nodeBytes * node;
    for (let d = 0; d < net.dimensions; d++) {
      const count = load<f64>(mean + 8 * (net.dimensions + (gaps ? d : 0)));
      if (count > 0) store<f32>(weightAt(net, place) + PLANE * d, f32(load<f64>(mean + 8 * d) / count));
    }
  }
  refresh(net);
}
