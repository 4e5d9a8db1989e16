// Finds BMUs and distances on a map that is not being trained.

import { setLazyKeys } from "./boxes";
import { cellScore, searchCells } from "./cells";
import { beginRows, endBlock, nextRow } from "./lookahead";
import { distanceOf, distanceTo } from "./measure";
import { Metric, Net, placeOf, PLANE, weightAt } from "./net";
import { projectedDistance, projectionPays, searchProjection } from "./projected-search";
import { zeroQuery, setQuery, hasMissing, TERM, VALUE } from "./query";
import { distance, search } from "./search";

// In the order of `Index` in ../kernel.ts.
const enum Index {
  None,
  Cells,
  Projection,
}

const DIRECTION = memory.data(16, 16);

/** The address of a short row's keys, or of a NaN if the cells cannot take it. */
@inline function keysOfRow(net: Net, row: usize): usize {
  if (net.metric != Metric.Cosine) return row;
  setQuery(net, row, 4);
  for (let d = 0; d < net.keyCount; d++) store<f32>(DIRECTION + 4 * d, load<f32>(net.terms + TERM * d, VALUE));
  if (hasMissing || zeroQuery) store<f32>(DIRECTION, NaN);
  return DIRECTION;
}

/** Matches rows through the projection for as long as that pays, and returns how many it did. */
function matchProjected(net: Net, count: i32, rows: usize, nodes: usize, distances: usize, measure: bool): i32 {
  let i = 0;
  for (; i < count && projectionPays(); i++, rows += 4 * net.dimensions) {
    const node = searchProjection(net, rows);
    if (node < 0) setQuery(net, rows, 4);
    store<i32>(nodes + 4 * i, node < 0 ? search(net, 0, -1) : node);
    store<f64>(distances + 8 * i, node < 0 ? distance : measure ? projectedDistance(net) : 0);
  }
  return i;
}

/** Writes each row's BMU, through the index that is open, and its float64 distance. That may be 0 unless `measure`. */
export function match(net: Net, count: i32, rows: usize, nodes: usize, distances: usize, index: i32, measure: bool): void {
  if (count >= net.tiles) setLazyKeys(net, false);
  if (index == Index.Projection) {
    const done = matchProjected(net, count, rows, nodes, distances, measure);
    count -= done, rows += 4 * done * net.dimensions, nodes += 4 * done, distances += 8 * done;
  }
  const cells = index == Index.Cells;
  beginRows(net, true);
  for (let i = 0; i < count; i++, rows += 4 * net.dimensions) {
    const node = cells ? searchCells(net, keysOfRow(net, rows)) : -1;
    if (node < 0) {
      nextRow(net, rows, i, count, 0);
      setQuery(net, rows, 4);
    }
    store<i32>(nodes + 4 * i, node < 0 ? search(net, 0, -1) : node);
    store<f64>(distances + 8 * i, node < 0 ? distance : distanceOf(net, cellScore));
  }
  endBlock(net);
}

/** Writes each row's nearest node but for its BMU, on a map of two nodes or more. */
export function matchSecond(net: Net, count: i32, rows: usize, nodes: usize, seconds: usize): void {
  for (let i = 0; i < count; i++) {
    setQuery(net, rows + 4 * i * net.dimensions, 4);
    store<i32>(seconds + 4 * i, search(net, 0, placeOf(net, load<i32>(nodes + 4 * i))));
  }
}

/** Writes the float64 distance between the weights of each pair of nodes. */
export function between(net: Net, count: i32, firsts: usize, seconds: usize, distances: usize): void {
  for (let i = 0, asked = -1; i < count; i++) {
    const first = load<i32>(firsts + 4 * i);
    if (first != asked) setQuery(net, weightAt(net, placeOf(net, first)), PLANE);
    asked = first;
    store<f64>(distances + 8 * i, distanceTo(net, placeOf(net, load<i32>(seconds + 4 * i))));
  }
}
