// Looks rows up on a map that holds still.

import { distanceTo } from "./measure";
import { keyAt, Net, placeOf, PLANE, weightAt } from "./net";
import { ask, termsEnd } from "./query";
import { distance, search } from "./search";

/** Writes each row's BMU and its float64 distance. */
export function match(net: Net, count: i32, rows: usize, nodes: usize, distances: usize): void {
  for (let i = 0; i < count; i++) {
    ask(net, rows + 4 * i * net.dimensions, 4);
    store<i32>(nodes + 4 * i, search(net, 0));
    store<f64>(distances + 8 * i, distance);
  }
}

/** Writes each row's nearest node but for its BMU, which hides behind NaN meanwhile. Needs two nodes or more. */
export function matchSecond(
  net: Net,
  count: i32,
  rows: usize,
  nodes: usize,
  seconds: usize,
  spare: usize,
): void {
  for (let i = 0; i < count; i++) {
    ask(net, rows + 4 * i * net.dimensions, 4);
    const key = keyAt(net, placeOf(net, load<i32>(nodes + 4 * i)));
    for (let d = 0; d < net.keyCount; d++) {
      store<f32>(spare + 4 * d, load<f32>(key + PLANE * d));
      store<f32>(key + PLANE * d, NaN);
    }
    // The boxes must not be rebuilt without the hidden node.
    net.searches = net.visits = 0;
    store<i32>(seconds + 4 * i, termsEnd == net.terms ? 1 : search(net, 0));
    for (let d = 0; d < net.keyCount; d++) store<f32>(key + PLANE * d, load<f32>(spare + 4 * d));
  }
}

/** Writes the float64 distance between the weights of each pair of nodes. */
export function between(net: Net, count: i32, firsts: usize, seconds: usize, distances: usize): void {
  for (let i = 0, asked = -1; i < count; i++) {
    const first = load<i32>(firsts + 4 * i);
    if (first != asked) ask(net, weightAt(net, placeOf(net, first)), PLANE);
    asked = first;
    store<f64>(distances + 8 * i, distanceTo(net, placeOf(net, load<i32>(seconds + 4 * i))));
  }
}
