// Finds the query's BMU exactly: nearest box first, skipping every box that scores over the best node so far.
//
// Scores are compared as unsigned bits, which orders them as numbers and puts NaN last.

import { boxAll } from "./boxes";
import { information } from "./entropy";
import { leastBits } from "./lanes";
import { distanceOf, distanceTo, Form, formOf, scoreGroup, scoreIncomplete, SCORES, scoreTile } from "./measure";
import { CHILDREN, keysOf, Metric, Net, nodeAt, placeOf, PLANE } from "./net";
import { incomplete, termsEnd } from "./query";

/** The bits of the largest finite score. */
const FAR: u32 = 0x7f7fffff;
/** Per level of the descent: the 16 scores still to try, then the group. */
const FRAME: usize = 80;
const STACK = memory.data(80 * 12, 16);

/** The distance from the query to the node last found. */
export let distance: f64 = 0;

let best: i32 = 0;
/** No node or box that scores over this can win. */
let limit: u32 = 0;
let bestInformation: f64 = 0;
let bestScore: u32 = 0;
/** With a conscience, a score is multiplied by `lenience + severity * wins`. */
let lenience: f32 = 1;
let severity: f32 = 0;

@inline function handicap(scores: usize, wins: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const factor = f32x4.add(f32x4.splat(lenience), f32x4.mul(f32x4.splat(severity), v128.load(wins + at)));
    v128.store(scores + at, f32x4.mul(v128.load(scores + at), factor));
  }
}

@inline function leastOfFour(at: usize): v128 {
  return i32x4.min_u(
    i32x4.min_u(v128.load(at), v128.load(at, 16)),
    i32x4.min_u(v128.load(at, 32), v128.load(at, 48)),
  );
}

/** A bit for each of 16 scores that equals `score`. */
@inline function matching(at: usize, score: v128): i32 {
  const low = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at), score), i32x4.eq(v128.load(at, 16), score));
  const high = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at, 32), score), i32x4.eq(v128.load(at, 48), score));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

@inline function pickNearest(net: Net, tile: i32): void {
  const scores = leastBits(i32x4.min_u(leastOfFour(SCORES), leastOfFour(SCORES + 64)));
  const score = u32(i32x4.extract_lane(scores, 0));
  if (score > limit) return;
  const node = nodeAt(net, tile, ctz(matching(SCORES, scores) | (matching(SCORES + 64, scores) << 16)));
  if (score < limit || node < best) best = node;
  limit = score;
}

/** Ties in information go to the Euclidean score, which can prune once a node at distance 0 is known. */
function pickInformative(net: Net, tile: i32): void {
  for (let lane = 0; lane < 32; lane++) {
    const score = load<u32>(SCORES + 4 * lane);
    if (score > limit) continue;
    const bits = information(net, keysOf(net, tile) + 4 * lane);
    if (bits > bestInformation) continue;
    const node = nodeAt(net, tile, lane);
    if (bits == bestInformation && (score > bestScore || (score == bestScore && node > best))) continue;
    best = node;
    bestScore = score;
    bestInformation = bits;
    if (bits == 0) limit = score;
  }
}

@inline function visit(net: Net, form: Form, plain: bool, tile: i32): void {
  scoreTile(form, net.terms, termsEnd, keysOf(net, tile));
  if (!plain && severity > 0) handicap(SCORES, net.wins + PLANE * tile, PLANE);
  if (!plain && net.metric == Metric.Informational) pickInformative(net, tile);
  else pickNearest(net, tile);
}

/** Puts each score's lane in its four lowest bits, so that one minimum finds both. */
@inline function tag(at: usize, lanes: v128): void {
  v128.store(at, v128.or(v128.and(v128.load(at), i32x4.splat(~15)), lanes));
}

@inline function strike(at: usize, tagged: v128): void {
  v128.store(at, v128.or(v128.load(at), i32x4.eq(v128.load(at), tagged)));
}

@inline function descend(net: Net, form: Form, plain: bool): void {
  if (!net.boxed) {
    for (let tile = 0; tile < net.tiles; tile++) visit(net, form, plain, tile);
    return;
  }
  const lowest = STACK + FRAME * (net.depth - 1);
  let frame = STACK;
  let group = net.root;
  while (true) {
    scoreGroup(form, net.terms, termsEnd, group, frame);
    if (!plain && severity > 0) handicap(frame, group + PLANE * (net.keyCount + 1), 64);
    tag(frame, i32x4(0, 1, 2, 3));
    tag(frame + 16, i32x4(4, 5, 6, 7));
    tag(frame + 32, i32x4(8, 9, 10, 11));
    tag(frame + 48, i32x4(12, 13, 14, 15));
    store<usize>(frame, group, 64);
    while (true) {
      const nearest = leastBits(leastOfFour(frame));
      const tagged = u32(i32x4.extract_lane(nearest, 0));
      if ((tagged & ~15) > limit) {
        if (frame == STACK) return;
        frame -= FRAME;
        continue;
      }
      strike(frame, nearest);
      strike(frame + 16, nearest);
      strike(frame + 32, nearest);
      strike(frame + 48, nearest);
      group = load<usize>(load<usize>(frame, 64) + ((tagged & 15) << 2), CHILDREN);
      if (frame != lowest) break;
      visit(net, form, plain, i32(group));
      net.visits++;
    }
    frame += FRAME;
  }
}

function descendAnyForm(net: Net): void {
  const form = formOf(net);
  if (form == Form.Squares) descend(net, Form.Squares, false);
  else if (form == Form.ScaledSquares) descend(net, Form.ScaledSquares, false);
  else if (form == Form.Sum) descend(net, Form.Sum, false);
  else descend(net, Form.Greatest, false);
}

function scanIncomplete(net: Net): void {
  for (let tile = 0; tile < net.tiles; tile++) {
    for (let at: usize = 0; at < PLANE; at += 16) {
      v128.store(SCORES + at, scoreIncomplete(net, keysOf(net, tile) + at));
    }
    if (severity > 0) handicap(SCORES, net.wins + PLANE * tile, PLANE);
    pickNearest(net, tile);
  }
}

/** Boxes that prune little (wide noise, a tangled map) cost more than they save: rest them, and try again later. */
function judgeBoxes(net: Net): void {
  if (net.boxed) {
    net.boxed = net.visits < 20 * net.tiles;
  } else if (net.searches < 1024) {
    return;
  } else if (!net.bruteForce) {
    net.boxed = true;
    boxAll(net);
  }
  net.searches = net.visits = 0;
}

/** The query's BMU, or with a conscience from 0 to 1, the node that wins under it. */
export function search(net: Net, conscience: f64): i32 {
  if (termsEnd == net.terms) {
    distance = 0;
    return 0;
  }
  if (++net.searches > 32) judgeBoxes(net);
  best = i32.MAX_VALUE;
  limit = FAR;
  if (net.metric == Metric.Euclidean && !net.scaled && conscience == 0) {
    descend(net, Form.Squares, true);
    distance = sqrt(reinterpret<f32>(limit));
    return best;
  }
  bestInformation = Infinity;
  lenience = f32(1 - conscience);
  severity = f32(conscience / net.fairShare);
  if (net.metric == Metric.Cosine && incomplete) scanIncomplete(net);
  else descendAnyForm(net);
  if (conscience > 0) distance = distanceTo(net, placeOf(net, best));
  else if (net.metric == Metric.Informational) distance = bestInformation;
  else distance = distanceOf(net, reinterpret<f32>(limit));
  return best;
}
