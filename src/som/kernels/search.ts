// Finds the query's BMU exactly: nearest box first, skipping every box that scores over the best node so far.
//
// Scores are compared as unsigned bits, which orders them as numbers and puts NaN last.

import { scoreAngles } from "./angles";
import { scoreCaughtUp } from "./backlog";
import { boxAll, boxOfTile } from "./boxes";
import { keysOf } from "./directions";
import { binQuery, measureInformation, INFORMATION, isInOneCell, toBits } from "./entropy";
import { findThreshold, filterTile } from "./estimates";
import { leastBits, leastOf } from "./lanes";
import { currentRow, place, postponing } from "./lookahead";
import {
  distanceOf, distanceTo, Form, formOf, handicap, scoreGroup, scoreIncomplete, SCORES, scoreTile, setConscience, severity,
} from "./measure";
import { CHILDREN, Metric, Net, nodeAt, placeOf, PLANE, UNBOXED_SEARCHES } from "./net";
import { keepPattern, MOST_TERMS, notePattern } from "./patterns";
import { incomplete, TERM, termsEnd, tinyQuery } from "./query";

/** How boxes are ruled out, besides or in place of their score. */
const enum Bound {
  Score,
  /** For the cosine metric with lazy keys: see angles.ts. */
  Angle,
  /** Only nodes at an informational distance of 0 count: see patterns.ts. */
  Pattern,
}

/** The bits of the largest finite score. */
const FAR: u32 = 0x7f7fffff;
/** Per level of the descent: the 16 scores still to try, the least of them, and the group. */
const FRAME: usize = 96;
const NEXT: usize = 64;
const GROUP: usize = 80;
const STACK = memory.data(96 * 12, 16);

/** The distance from the query to the node last found. */
export let distance: f64 = 0;

let best: i32 = 0;
/** No node or box that scores over this can win. */
let limit: u32 = 0;
/** The place of a node that may not win, or −1. */
let excluded: i32 = -1;
let bestInformation: i64 = 0;
let bestScore: u32 = 0;

/** A bit for each of 16 scores that equals `score`. */
@inline function matching(at: usize, score: v128): i32 {
  const low = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at), score), i32x4.eq(v128.load(at, 16), score));
  const high = i16x8.narrow_i32x4_s(i32x4.eq(v128.load(at, 32), score), i32x4.eq(v128.load(at, 48), score));
  return i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

/** The first of a tile's nodes that has a score in SCORES. */
@inline function nodeScoring(net: Net, tile: i32, score: v128): i32 {
  return nodeAt(net, tile, ctz(matching(SCORES, score) | (matching(SCORES + 64, score) << 16)));
}

@inline function offer(score: u32, node: i32): void {
  if (score > limit) return;
  if (score < limit || node < best) best = node;
  limit = score;
}

@inline function pickNearest(net: Net, tile: i32, lowest: v128): void {
  const score = u32(i32x4.extract_lane(lowest, 0));
  if (score <= limit) offer(score, nodeScoring(net, tile, lowest));
}

/** Ties in information go to the Euclidean score, which can prune once a node at distance 0 is known. */
@inline function offerInformation(information: i64, score: u32, node: i32): void {
  if (information == bestInformation && (score > bestScore || (score == bestScore && node > best))) return;
  best = node;
  bestScore = score;
  bestInformation = information;
  if (information == 0) limit = score;
}

function pickInformative(net: Net, tile: i32, lowest: v128): void {
  const least = u32(i32x4.extract_lane(lowest, 0));
  if (least > limit) return;
  if (net.boxed && isInOneCell(net, boxOfTile(net, tile))) {
    measureInformation(net, keysOf(net, tile));
    if (load<i64>(INFORMATION) <= bestInformation) offerInformation(load<i64>(INFORMATION), least, nodeScoring(net, tile, lowest));
    return;
  }
  for (let quad = 0; quad < 32; quad += 4) {
    if (!v128.any_true(i32x4.le_u(v128.load(SCORES + 4 * quad), i32x4.splat(limit)))) continue;
    measureInformation(net, keysOf(net, tile) + 4 * quad);
    for (let lane = quad; lane < quad + 4; lane++) {
      const information = load<i64>(INFORMATION + 8 * (lane - quad));
      const score = load<u32>(SCORES + 4 * lane);
      if (information <= bestInformation && score <= limit) offerInformation(information, score, nodeAt(net, tile, lane));
    }
  }
}

/** Picks from SCORES under a conscience, a excluded node or the informational metric. */
function pickSpecial(net: Net, tile: i32): void {
  if (tile == excluded >> 5) store<f32>(SCORES + 4 * (excluded & 31), NaN);
  let lowest = i32x4.splat(-1);
  for (let at: usize = 0; at < PLANE; at += 16) {
    let score = v128.load(SCORES + at);
    if (severity > 0) v128.store(SCORES + at, (score = handicap(score, net.wins + PLANE * tile + at)));
    lowest = i32x4.min_u(lowest, score);
  }
  if (net.metric == Metric.Informational) pickInformative(net, tile, leastBits(lowest));
  else pickNearest(net, tile, leastBits(lowest));
}

@inline function visit(net: Net, form: Form, bound: Bound, special: bool, tile: i32): void {
  const keys = bound == Bound.Angle ? keysOf(net, tile) : net.keys + PLANE * tile * net.keyCount;
  let lowest = scoreTile(form, net.terms, termsEnd, keys);
  if (bound == Bound.Pattern && u32(i32x4.extract_lane(lowest, 0)) <= limit) {
    lowest = i32x4.min_u(keepPattern(false, net, keys, SCORES), keepPattern(false, net, keys + 64, SCORES + 64));
  }
  if (special) pickSpecial(net, tile);
  else pickNearest(net, tile, lowest);
}

@inline function without(scores: v128, tagged: v128): v128 {
  return v128.or(scores, i32x4.eq(scores, tagged));
}

/** Removes a score from a frame, and finds the next least early so that the processor need not wait for it. */
@inline function removeScore(frame: usize, tagged: v128): void {
  const a = without(v128.load(frame), tagged), b = without(v128.load(frame, 16), tagged);
  const c = without(v128.load(frame, 32), tagged), d = without(v128.load(frame, 48), tagged);
  v128.store(frame, a);
  v128.store(frame, b, 16);
  v128.store(frame, c, 32);
  v128.store(frame, d, 48);
  v128.store(frame, leastBits(leastOf(a, b, c, d)), NEXT);
}

@inline function descend(net: Net, form: Form, bound: Bound, special: bool): void {
  if (!net.boxed || (bound == Bound.Angle && tinyQuery)) {
    for (let tile = 0; tile < net.tiles; tile++) visit(net, form, bound, special, tile);
    return;
  }
  const lowest = STACK + FRAME * (net.depth - 1);
  let frame = STACK;
  let group = net.root;
  while (true) {
    const wins = special && severity > 0 ? group + PLANE * (net.keyCount + 1) : 0;
    let nearest = bound == Bound.Angle ? scoreAngles(net, group, wins, frame) : scoreGroup(form, net.terms, termsEnd, group, wins, frame);
    if (bound == Bound.Pattern) nearest = keepPattern(true, net, group + PLANE, frame);
    let tagged = u32(i32x4.extract_lane(nearest, 0));
    store<usize>(frame, group, GROUP);
    while (true) {
      if ((tagged & ~15) > limit) {
        if (frame == STACK) return;
        frame -= FRAME;
        group = load<usize>(frame, GROUP);
      } else {
        const child = load<usize>(group + ((tagged & 15) << 2), CHILDREN);
        removeScore(frame, nearest);
        if (frame != lowest) {
          group = child;
          break;
        }
        visit(net, form, bound, special, i32(child));
        net.visits++;
      }
      nearest = v128.load(frame, NEXT);
      tagged = load<u32>(frame, NEXT);
    }
    frame += FRAME;
  }
}

// A function for each form, or the compiler would merge them and test the form in the innermost loop.
function descendPlain(net: Net): void {
  descend(net, Form.Squares, Bound.Score, false);
}

function descendSquares(net: Net, special: bool): void {
  descend(net, Form.ScaledSquares, Bound.Score, special);
}

function descendSum(net: Net, special: bool): void {
  descend(net, Form.Sum, Bound.Score, special);
}

function descendGreatest(net: Net, special: bool): void {
  descend(net, Form.Greatest, Bound.Score, special);
}

// Multiplying by a feature weight of 1 changes no score.
function descendAngles(net: Net, special: bool): void {
  descend(net, Form.ScaledSquares, Bound.Angle, special);
}

/** Looks for a node at an informational distance of 0, and returns whether there is one. */
function descendPattern(net: Net): bool {
  notePattern(net);
  descend(net, Form.Squares, Bound.Pattern, false);
  return best != i32.MAX_VALUE;
}

/** Scores the nodes that the estimates do not rule out, or all if there are none. */
function scanFiltered(net: Net): void {
  const threshold = f32x4.splat(place < 0 ? 0 : findThreshold(net, place));
  for (let tile = 0; tile < net.tiles; tile++) {
    for (let lanes = place < 0 ? -1 : filterTile(net, tile, place, threshold); lanes; lanes &= lanes - 1) {
      offer(reinterpret<u32>(scoreCaughtUp(net, tile, ctz(lanes), currentRow)), nodeAt(net, tile, ctz(lanes)));
    }
  }
}

function scanIncomplete(net: Net): void {
  for (let tile = 0; tile < net.tiles; tile++) {
    for (let at: usize = 0; at < PLANE; at += 16) v128.store(SCORES + at, scoreIncomplete(net, keysOf(net, tile) + at));
    pickSpecial(net, tile);
  }
}

/** Boxes that prune little (wide noise, a tangled map) cost more than they save: skip them for a while. */
function reviewBoxes(net: Net): void {
  if (net.boxed) {
    net.boxed = net.visits < (net.estimates ? 10 : 20) * net.tiles || net.tiles < 8;
  } else if (net.searches < UNBOXED_SEARCHES) {
    return;
  } else if (!net.bruteForce) {
    net.boxed = true;
    boxAll(net);
  }
  net.searches = net.visits = 0;
}

/** The node that wins the query under a conscience from 0 to 1, leaving out the one at the place `but`, if any. */
export function search(net: Net, conscience: f64, but: i32): i32 {
  if (termsEnd == net.terms) {
    distance = 0;
    return i32(but == 0);
  }
  if (++net.searches > 32 && place < 0 && !postponing) reviewBoxes(net);
  best = i32.MAX_VALUE;
  limit = FAR;
  const informational = net.metric == Metric.Informational;
  const special = conscience > 0 || but >= 0 || informational;
  const form = formOf(net);
  excluded = but;
  setConscience(net, conscience);
  if (informational) {
    distance = 0;
    if (but < 0 && termsEnd <= net.terms + TERM * MOST_TERMS && descendPattern(net)) return best;
    bestInformation = i64.MAX_VALUE;
    binQuery(net);
  }

  if (net.metric == Metric.Cosine && incomplete) scanIncomplete(net);
  else if (net.lazyKeys) descendAngles(net, special);
  else if (form == Form.Sum) descendSum(net, special);
  else if (form == Form.Greatest) descendGreatest(net, special);
  else if (form == Form.ScaledSquares || special) descendSquares(net, special);
  else if (place < 0 && !postponing) descendPlain(net);
  else scanFiltered(net);

  if (informational) distance = toBits(net, bestInformation);
  else if (conscience > 0) distance = distanceTo(net, placeOf(net, best));
  else distance = distanceOf(net, reinterpret<f32>(limit));
  return best;
}
