// For many short rows on a map that is not being trained. The rows' space is halved along every axis, again and again where
// rows keep arriving, and each cell lists only the nodes that can win somewhere in it: soon just a handful.
// Lists are filtered as in Kanungo and others' k-means, but only when first needed.

import { keyAt } from "./directions";
import { leastBits } from "./lanes";
import { add, Form, formOf } from "./measure";
import { Net, placeOf, PLANE } from "./net";

// A list is its end's address and the visits left until it splits, then blocks of four nodes in index order:
// their indexes, and a vector for each key. A branch is the list it split from, then a slot for each half.
// A slot holds 0, a list's address, or a branch's address plus 1.
const VISITS_LEFT: usize = 4;
const BLOCKS: usize = 16;
const DEEPEST = 14;
/** The boxes search faster than a list of more blocks. */
const LONGEST: usize = 48;

const LANE_OFFSETS = memory.data<i32>([0, 4, 8, 12], 16);
const ROOT = memory.data(4, 4);
/** Per key: the least and greatest coordinate of the cell being filtered, and the node nearest its middle. */
const CELL = memory.data(48, 16);

let free: usize = 0;
let poolEnd: usize = 0;
let blockBytes: usize = 0;
let origin: f32 = 0;
let extent: f32 = 0;

/** The score of the node last found. */
export let cellScore: f32 = 0;

/** The address of the next node's place in a list being written. */
@inline function after(at: usize): usize {
  return (at & 12) == 12 ? at + blockBytes - 12 : at + 4;
}

function closeList(at: usize, depth: i32): usize {
  for (; at & 12; at = after(at)) for (let key: usize = 16; key < blockBytes; key += 16) store<f32>(at + key, NaN);
  const list = free;
  const blocks = i32((at - list - BLOCKS) / blockBytes);
  store<usize>(list, at);
  store<i32>(list, blocks <= 2 || depth == DEEPEST ? i32.MAX_VALUE : 4 + 64 / blocks, VISITS_LEFT);
  free = at;
  return list;
}

/** Starts afresh in the given memory, for rows whose values all lie from `low` to `high`. */
export function openCells(net: Net, pool: usize, end: usize, low: f32, high: f32): void {
  free = pool;
  poolEnd = end;
  blockBytes = 16 * (net.keyCount + 1);
  origin = low;
  extent = max<f32>(high - low, 1e-15) * 1.0001;
  let at = free + BLOCKS;
  for (let node = 0; node < net.width * net.height; node++, at = after(at)) {
    const key = keyAt(net, placeOf(net, node));
    store<i32>(at, node);
    for (let d = 0; d < net.keyCount; d++) store<f32>(at + 16 * d, load<f32>(key + PLANE * d), 16);
  }
  store<usize>(ROOT, closeList(at, 0));
}

@inline function scoreBlock(form: Form, net: Net, block: usize, a: v128, b: v128, c: v128, d: v128): v128 {
  const scales = net.scales;
  const plain = form == Form.Squares;
  let score = add(form, f32x4.splat(0), v128.load(block, 16), a, plain ? a : v128.load32_splat(scales));
  if (blockBytes > 32) score = add(form, score, v128.load(block, 32), b, plain ? b : v128.load32_splat(scales + 4));
  if (blockBytes > 48) score = add(form, score, v128.load(block, 48), c, plain ? c : v128.load32_splat(scales + 8));
  if (blockBytes > 64) score = add(form, score, v128.load(block, 64), d, plain ? d : v128.load32_splat(scales + 12));
  return score;
}

/** The place in a list of the node nearest a point. Places ascend with indexes, so the lowest wins a tie. */
@inline function scan(form: Form, net: Net, list: usize, point: usize): usize {
  const a = v128.load32_splat(point), b = v128.load32_splat(point + 4);
  const c = v128.load32_splat(point + 8), d = v128.load32_splat(point + 12);
  const end = load<usize>(list);
  let block = list + BLOCKS;
  let best = i32x4.splat(-1);
  let winners = best;
  do {
    const lower = i32x4.min_u(best, scoreBlock(form, net, block, a, b, c, d));
    winners = v128.bitselect(winners, i32x4.splat(i32(block)), i32x4.eq(lower, best));
    best = lower;
    block += blockBytes;
  } while (block < end);
  const lowest = leastBits(best);
  cellScore = f32x4.extract_lane(lowest, 0);
  const places = i32x4.add(winners, v128.load(LANE_OFFSETS));
  return i32x4.extract_lane(leastBits(v128.or(places, i32x4.ne(best, lowest))), 0);
}

function scanAnyForm(net: Net, list: usize, point: usize): usize {
  return scan(formOf(net), net, list, point);
}

/** Copies the nodes of a list that may win somewhere in the cell at `depth` that holds the coordinates `bits`. */
function filter(net: Net, list: usize, bits: v128, depth: i32): usize {
  const form = formOf(net);
  const side = extent / f32(1 << depth);
  const corner = f32x4.mul(f32x4.convert_i32x4_s(i32x4.shr_u(bits, 32 - depth)), f32x4.splat(side));
  // Rounding may have put a row in the cell next to its own.
  const slop = (extent + abs(origin)) * 1e-6;
  v128.store(CELL, f32x4.add(corner, f32x4.splat(origin - slop)));
  v128.store(CELL, f32x4.add(corner, f32x4.splat(origin + side + slop)), 16);
  v128.store(CELL, f32x4.add(corner, f32x4.splat(origin + side / 2)), 32);
  const nearest = scanAnyForm(net, list, CELL + 32);

  let farthest = f32x4.splat(0);
  for (let d = 0; d < net.keyCount; d++) {
    const key = load<f32>(nearest + 16 * d, 16);
    const end = CELL + 4 * d + (key < load<f32>(CELL + 4 * d, 32) ? 16 : 0);
    farthest = add(form, farthest, f32x4.splat(key), v128.load32_splat(end), v128.load32_splat(net.scales + 4 * d));
  }
  // The margin is many times the rounding of any score in the cell.
  let margin = f32x4.add(f32x4.mul(farthest, f32x4.splat(1e-5)), f32x4.splat(1e-36));
  if (form == Form.Greatest) margin = f32x4.add(margin, farthest);

  let out = free + BLOCKS;
  for (let block = list + BLOCKS, end = load<usize>(list); block < end; block += blockBytes) {
    // A node is dropped if the nearest node beats it even at the corner that favors it most. A greatest gap has no such
    // corner, so there the node's best is set against the nearest node's worst.
    let own = f32x4.splat(0), other = own;
    for (let d: usize = 0; d < usize(net.keyCount << 2); d += 4) {
      const key = v128.load(block + 4 * d, 16), nearestKey = v128.load32_splat(nearest + 4 * d + 16);
      const low = v128.load32_splat(CELL + d), high = v128.load32_splat(CELL + d + 16);
      const scale = v128.load32_splat(net.scales + d);
      if (form == Form.Greatest) {
        own = add(form, own, key, f32x4.pmin(high, f32x4.pmax(low, key)), scale);
      } else {
        const point = v128.bitselect(high, low, f32x4.gt(key, nearestKey));
        own = add(form, own, key, point, scale);
        other = add(form, other, nearestKey, point, scale);
      }
    }
    let kept = i32x4.bitmask(f32x4.le(f32x4.mul(own, f32x4.splat(0.99999)), f32x4.add(other, margin)));
    for (; kept; kept &= kept - 1, out = after(out)) {
      const from = block + (ctz(kept) << 2);
      for (let at: usize = 0; at < blockBytes; at += 16) store<u32>(out + at, load<u32>(from + at));
    }
  }
  return closeList(out, depth);
}

/** The BMU of the keys at `point`, or −1 where the boxes would find it sooner. */
@inline export function searchCells(net: Net, point: usize): i32 {
  const axes = (1 << net.keyCount) - 1;
  const keys = v128.load(point);
  if (i32x4.bitmask(f32x4.ne(keys, keys)) & axes) return -1;
  // From 1 up to 2, a float's fraction bits are the path down the tree.
  const unit = f32x4.add(f32x4.div(f32x4.sub(keys, f32x4.splat(origin)), f32x4.splat(extent)), f32x4.splat(1));
  const bits = i32x4.shl(unit, 9);
  let slot = ROOT;
  let branch: usize = 0;
  let list = load<usize>(ROOT);
  let depth = 0;
  for (let path = bits; list & 1; path = i32x4.add(path, path), depth++) {
    branch = list;
    slot = branch + 3 + ((i32x4.bitmask(path) & axes) << 2);
    list = load<usize>(slot);
  }
  if (!list) {
    list = load<usize>(branch - 1);
    if (free + load<usize>(list) - list > poolEnd) slot = 0;
    else store<usize>(slot, (list = filter(net, list, bits, depth)));
  }

  const visitsLeft = load<i32>(list, VISITS_LEFT) - 1;
  store<i32>(list, visitsLeft, VISITS_LEFT);
  if (visitsLeft == 0 && slot && free + 80 <= poolEnd) {
    for (let at = free; at < free + 80; at += 16) v128.store(at, i32x4.splat(0));
    store<usize>(free, list);
    store<usize>(slot, free + 1);
    free += axes > 7 ? 80 : 48;
  }
  if (load<usize>(list) - list > LONGEST * blockBytes) return -1;
  return load<i32>(formOf(net) == Form.Squares ? scan(Form.Squares, net, list, point) : scanAnyForm(net, list, point));
}
