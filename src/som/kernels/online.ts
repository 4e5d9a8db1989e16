// Runs staged rows through search and update.

import { boxAll, boxWins, rebuild, updateBoxes } from "./boxes";
import { beginRows, endBlock, nextRow } from "./lookahead";
import { Neighborhood, Net, placeAt, PLANE, weightAt, weightsOf } from "./net";
import { setQuery, signed, termsEnd } from "./query";
import { distance, search } from "./search";
import { spread, update } from "./update";
import { useRadius } from "./window";

/** A conscience remembers about this many wins per node. */
const MEMORY: f64 = 4;

/** Old wins fade because the fair share grows, so a win touches one node rather than all. */
function recordWin(net: Net, place: i32): void {
  net.fairShare /= 1 - 1 / (MEMORY * net.width * net.height);
  const at = net.wins + 4 * place;
  store<f32>(at, load<f32>(at) + f32(net.fairShare / MEMORY));
  if (net.fairShare < 1024) {
    if (net.boxed) boxWins(net, place >> 5);
    return;
  }
  net.fairShare /= 1024;
  for (let quad = net.wins; quad < net.wins + PLANE * net.tiles; quad += 16) {
    v128.store(quad, f32x4.mul(v128.load(quad), f32x4.splat(1.0 / 1024)));
  }
  if (net.boxed) boxAll(net);
}

function recordMagnitude(net: Net, row: usize): void {
  for (let d = 0; d < net.dimensions; d++) {
    const size = abs(load<f32>(row + 4 * d));
    if (size > net.magnitude) net.magnitude = size;
  }
}

/** Weights drawn toward 0, as by a black sky, would end as subnormal numbers, which are very slow on many processors. */
function flushTiny(net: Net): void {
  net.age = 0;
  const tiny = f32x4.splat(1e-19);
  for (let at = net.weights, end = weightsOf(net, net.tiles); at < end; at += 16) {
    const weights = v128.load(at);
    v128.store(at, v128.andnot(weights, f32x4.lt(f32x4.abs(weights), tiny)));
  }
  // This also tightens any box that has only slid since the last time.
  rebuild(net);
}

/**
 * Takes `count` steps. Each reads a row and a float64 rate and radius, and writes its winner and a float64 distance.
 */
export function online(
  net: Net,
  count: i32,
  rows: usize,
  rates: usize,
  radii: usize,
  winners: usize,
  distances: usize,
  rule: usize,
): void {
  const conscience = load<f64>(rule);
  const elasticity = load<f64>(rule, 8);
  beginRows(net, conscience == 0 && elasticity == 0 && net.neighborhood != Neighborhood.MexicanHat);
  for (let i = 0; i < count; i++) {
    const row = rows + 4 * i * net.dimensions;
    const radius = load<f64>(radii + 8 * i);
    nextRow(net, row, i, count, radius);
    // Early, so that the processor can work on the tables while the search waits on its branches.
    if (elasticity == 0) useRadius(net, radius);
    setQuery(net, row, 4);
    const node = search(net, conscience, -1);
    store<i32>(winners + 4 * i, node);
    store<f64>(distances + 8 * i, distance);
    if (termsEnd == net.terms) continue;

    const y = node / net.width;
    const x = node - y * net.width;
    if (elasticity > 0) {
      // Rougier and Boniface's exp(−d² / (elasticity · gap)²), with the lattice's long side as the unit of d.
      const gap = f32x4.extract_lane(spread(net, weightAt(net, placeAt(net, x, y)), row), 0);
      useRadius(net, elasticity * gap * max(net.width, net.height) * Math.SQRT1_2);
    }
    if (conscience > 0) recordWin(net, placeAt(net, x, y));
    if (net.neighborhood == Neighborhood.MexicanHat) recordMagnitude(net, row);
    if (signed) net.signed = true;
    update(net, x, y, row, f32(load<f64>(rates + 8 * i)), elasticity > 0);
    if (++net.age > 1024 + 16 * net.tiles) flushTiny(net);
    updateBoxes(net, conscience > 0);
  }
  endBlock(net);
}
