// For wide rows that boxes cannot prune. |w − x|² is |w|² − 2 w·x + |x|², and a dot product costs half of what a
// distance does. That sum rounds badly, so it only sifts: the tiles within its error of the best are then scored.
//
// A step changes |w|² by what the dot products already tell, so the norms are kept up without reading a weight.

import { greatest, least } from "./lanes";
import { Net, PLANE, weightsOf } from "./net";
import { TERM, termsEnd, VALUE } from "./query";

/** The fewest dimensions at which sifting pays. */
export const WIDE = 12;
/** The steps after which the norms are measured afresh, before their error grows. */
const LIFETIME = 96;

/** |x|² of the query last sifted. */
let queryNorm: f32 = 0;

function measureNorms(net: Net): void {
  let largest = f32x4.splat(0);
  for (let tile = 0; tile < net.tiles; tile++) {
    for (let quad: usize = 0; quad < PLANE; quad += 32) {
      let a = f32x4.splat(0), b = a;
      for (let at = weightsOf(net, tile) + quad, end = weightsOf(net, tile + 1); at < end; at += PLANE) {
        a = plus(a, v128.load(at), v128.load(at));
        b = plus(b, v128.load(at, 16), v128.load(at, 16));
      }
      v128.store(net.norms + PLANE * tile + quad, a);
      v128.store(net.norms + PLANE * tile + quad, b, 16);
      largest = f32x4.pmax(f32x4.pmax(largest, a), b);
    }
  }
  net.largestNorm = f32x4.extract_lane(greatest(largest), 0);
  net.normLife = LIFETIME;
}

@inline function plus(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function dotTile(plane: usize, term: usize, end: usize, out: usize): void {
  let s0 = f32x4.splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
  do {
    const value = v128.load32_splat(term);
    s0 = plus(s0, v128.load(plane), value);
    s1 = plus(s1, v128.load(plane, 16), value);
    s2 = plus(s2, v128.load(plane, 32), value);
    s3 = plus(s3, v128.load(plane, 48), value);
    s4 = plus(s4, v128.load(plane, 64), value);
    s5 = plus(s5, v128.load(plane, 80), value);
    s6 = plus(s6, v128.load(plane, 96), value);
    s7 = plus(s7, v128.load(plane, 112), value);
    plane += PLANE;
    term += TERM;
  } while (term < end);
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
  v128.store(out, s4, 64);
  v128.store(out, s5, 80);
  v128.store(out, s6, 96);
  v128.store(out, s7, 112);
}

/** Fills `net.estimates` for a complete query. No tile whose estimate is over the value returned holds its BMU. */
export function sift(net: Net): f32 {
  if (net.normLife <= 0) measureNorms(net);
  let norm: f32 = 0;
  for (let term = net.terms; term < termsEnd; term += TERM) norm += load<f32>(term, VALUE) * load<f32>(term, VALUE);
  queryNorm = norm;
  net.largestNorm = max(net.largestNorm, norm);

  let best: f32 = Infinity;
  for (let tile = 0; tile < net.tiles; tile++) {
    const dots = net.dots + PLANE * tile;
    const norms = net.norms + PLANE * tile;
    dotTile(weightsOf(net, tile), net.terms + VALUE, termsEnd, dots);
    let lowest = f32x4.splat(Infinity);
    for (let quad: usize = 0; quad < PLANE; quad += 16) {
      lowest = f32x4.pmin(lowest, plus(v128.load(norms + quad), v128.load(dots + quad), f32x4.splat(-2)));
    }
    const estimate = f32x4.extract_lane(least(lowest), 0);
    store<f32>(net.estimates + 4 * tile, estimate);
    if (estimate < best) best = estimate;
  }
  // In units of 2⁻²⁴ of the largest norm, an estimate and a score differ by under 7 a dimension, plus 16 for
  // each step since the norms were measured. That can tell against the BMU and for its rival at once.
  const units = 2 * (8 * net.dimensions + 20 * (LIFETIME - net.normLife + 1));
  return best + f32(units) * (net.largestNorm / 16777216 + 1e-37);
}

/** Brings a tile's norms up to date with a move toward the query last sifted. */
export function moveNorms(net: Net, tile: i32, pulls: usize): void {
  const norms = net.norms + PLANE * tile;
  for (let quad: usize = 0; quad < PLANE; quad += 16) {
    const pull = v128.load(pulls + quad);
    const rest = f32x4.sub(f32x4.splat(1), pull);
    const dot = v128.load(net.dots + PLANE * tile + quad);
    const kept = plus(f32x4.mul(rest, v128.load(norms + quad)), f32x4.add(pull, pull), dot);
    v128.store(norms + quad, plus(f32x4.mul(rest, kept), f32x4.mul(pull, pull), f32x4.splat(queryNorm)));
  }
}
