// Measuring a tile's box costs about as much as moving the tile. Under a wide Gaussian its nodes are all pulled
// nearly alike, so on most steps the box is just moved too, by the tile's least and greatest pull, four tiles at a
// time. It stays true and grows a little loose, until a step that measures it again.

import { boxOfTile } from "./boxes";
import { greatest, least } from "./lanes";
import { radiusSquared } from "./neighborhood";
import { INFINITIES, Net, PLANE } from "./net";

/** The squared radius from which sliding pays, and how many steps make a turn of sliding and measuring. */
const WIDE_RADIUS: f32 = 25;
const TURN = 10;

let steps = 0;

/** Whether this step should slide its boxes. A row of a group must be one vector of tiles. */
@inline export function chooseSliding(net: Net): bool {
  if (!net.boxed || radiusSquared < WIDE_RADIUS || net.groupWidth != 4 || net.shiftY != 2) return false;
  steps = steps == TURN - 1 ? 0 : steps + 1;
  return steps != 0;
}

// `net.columnBells` holds, for every four columns of tiles, the least bell in each and then the greatest.
@inline function bellsOf(net: Net, x: i32): usize {
  return net.columnBells + ((x & ~3) << 3) + ((x & 3) << 2);
}

/** Notes the bells of the tile columns `x` to `last`, from the tables for even and odd rows. */
export function noteColumns(net: Net, x: i32, last: i32, even: usize, odd: usize): void {
  for (; x <= last; x++) {
    const a = v128.load(even + (x << 5)), b = v128.load(even + (x << 5), 16);
    const c = v128.load(odd + (x << 5)), d = v128.load(odd + (x << 5), 16);
    store<f32>(bellsOf(net, x), f32x4.extract_lane(least(f32x4.pmin(f32x4.pmin(a, b), f32x4.pmin(c, d))), 0));
    store<f32>(bellsOf(net, x), f32x4.extract_lane(greatest(f32x4.pmax(f32x4.pmax(a, b), f32x4.pmax(c, d))), 0), 16);
  }
}

const LANES = memory.data<i32>([0, 1, 2, 3], 16);
/** Several times the rounding of a move, as a share of the values in it. */
const MARGIN = memory.data<f32>([1e-6]);

/** Slides the boxes of the tiles `x` to `last` of tile row `y`, whose rows have the four `rates`, toward a row. */
export function slideBoxes(net: Net, y: i32, x: i32, last: i32, rates: usize, row: usize): void {
  const leastRate = least(v128.load(rates)), greatestRate = greatest(v128.load(rates));
  const end = row + (net.dimensions << 2);
  for (let first = x & ~3; first <= last; first += 4) {
    const tiles = i32x4.add(i32x4.splat(first), v128.load(LANES));
    const still = v128.or(i32x4.gt_s(i32x4.splat(x), tiles), i32x4.gt_s(tiles, i32x4.splat(last)));
    const weak = v128.andnot(f32x4.mul(leastRate, v128.load(bellsOf(net, first))), still);
    const strong = v128.andnot(f32x4.mul(greatestRate, v128.load(bellsOf(net, first), 16)), still);
    const margin = v128.andnot(v128.load32_splat(MARGIN), still);
    let box = boxOfTile(net, y * net.tilesX + first);
    for (let at = row; at < end; at += 4, box += PLANE) {
      const value = v128.load32_splat(at), low = v128.load(box), high = v128.load(box, 64);
      const fromLow = f32x4.sub(value, low), fromHigh = f32x4.sub(value, high);
      const slack = f32x4.mul(margin, f32x4.pmax(f32x4.pmax(f32x4.abs(low), f32x4.abs(high)), f32x4.abs(value)));
      const lowered = f32x4.sub(f32x4.pmin(f32x4.mul(weak, fromLow), f32x4.mul(strong, fromLow)), slack);
      const raised = f32x4.add(f32x4.pmax(f32x4.mul(weak, fromHigh), f32x4.mul(strong, fromHigh)), slack);
      // A lane with no tile comes out as NaN, and goes back to being empty.
      v128.store(box, f32x4.pmin(v128.load(INFINITIES), f32x4.add(low, lowered)));
      v128.store(box, f32x4.pmax(v128.load(INFINITIES, 16), f32x4.add(high, raised)), 64);
    }
  }
}
