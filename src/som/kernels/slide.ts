// Measuring a tile's box costs about as much as moving the tile. Under a wide Gaussian its nodes are all pulled
// nearly alike, so on most steps the box is just moved too, by the tile's least and greatest pull, a group at a
// time. It still holds every node, and grows a little loose, until a step that measures it again.

import { boxOf, highestOf, lowestOf, mark, storeBox } from "./boxes";
import { greatest } from "./lanes";
import { bell, gaps, radiusSquared } from "./neighborhood";
import { Group, groupBytes, INFINITIES, Net, PLANE } from "./net";
import { firstTile, lastTile, reachAcross, reachDown, span } from "./window";

/** The squared radius from which sliding pays, and how many steps make a cycle of sliding and measuring. */
const WIDE_RADIUS: f32 = 16;
const CYCLE = 16;
/** Several times the rounding of a move, as a share of the values in it. */
const MARGIN: f32 = 2e-6;
/** A tile with a node under this share of the rate may be out of the step's reach, and stay where it is. */
const FAINT: f32 = 1.1e-4;

/** Whether this step should slide its boxes. A group must be four tiles by four, and have a parent. */
@inline export function slides(net: Net): bool {
  return radiusSquared >= WIDE_RADIUS && net.age % CYCLE != 0 && net.groupWidth == 4 && net.shiftY == 2 && net.depth > 1;
}

/** For a row or column of groups: the least bell in each of its four tiles, the greatest, and its number. */
export const BELLS: usize = 48;

/**
 * Notes from `out` on the bells, times `rate`, of the groups in the last `span`, and returns where they end. Along
 * this axis a tile is `size` long, and its nodes lie within `half` of its middle.
 */
@inline function noteBells(out: usize, groups: i32, size: f32, center: i32, half: f32, period: f32, stretch: f32, rate: f32): usize {
  const halves = f32x4.splat(half), stretches = f32x4.splat(stretch), rates = f32x4.splat(rate);
  for (let i = firstTile, last = lastTile; i <= last; i++, out += BELLS) {
    const group = i < groups ? i : i - groups;
    const middle = gaps(f32(group << 2) * size + (size - 1) / 2 - f32(center), size, period);
    const far = f32x4.add(middle, halves), near = f32x4.sub(f32x4.pmax(middle, halves), halves);
    v128.store(out, f32x4.mul(rates, bell(f32x4.mul(f32x4.mul(far, far), stretches))));
    v128.store(out, f32x4.mul(rates, bell(f32x4.mul(f32x4.mul(near, near), stretches))), 16);
    store<i32>(out, group, 32);
  }
  return out;
}

@inline function slideLows(box: usize, value: v128, slack: v128, weak: v128, strong: v128): v128 {
  const low = v128.load(box), gap = f32x4.sub(value, low);
  const slid = f32x4.add(f32x4.sub(low, slack), f32x4.pmin(f32x4.mul(weak, gap), f32x4.mul(strong, gap)));
  v128.store(box, slid);
  return slid;
}

@inline function slideHighs(box: usize, value: v128, slack: v128, weak: v128, strong: v128): v128 {
  const high = v128.load(box, 64), gap = f32x4.sub(value, high);
  const slid = f32x4.add(f32x4.add(high, slack), f32x4.pmax(f32x4.mul(weak, gap), f32x4.mul(strong, gap)));
  v128.store(box, slid, 64);
  return slid;
}

@inline function weakest(rate: usize, bells: v128, faint: v128): v128 {
  const pull = f32x4.mul(v128.load32_splat(rate), bells);
  return v128.and(pull, f32x4.gt(pull, faint));
}

/** Slides a group's boxes, and fits its own to them. Those of lanes with no tile become NaN. */
@inline function slideGroup(group: usize, across: usize, down: usize, faint: v128, row: usize, end: usize, slacks: usize): void {
  const far = v128.load(across), near = v128.load(across, 16);
  const w0 = weakest(down, far, faint), w1 = weakest(down + 4, far, faint);
  const w2 = weakest(down + 8, far, faint), w3 = weakest(down + 12, far, faint);
  const s0 = f32x4.mul(v128.load32_splat(down, 16), near), s1 = f32x4.mul(v128.load32_splat(down, 20), near);
  const s2 = f32x4.mul(v128.load32_splat(down, 24), near), s3 = f32x4.mul(v128.load32_splat(down, 28), near);
  const slot = changetype<Group>(group).slot;
  mark(slot);
  let own = boxOf(slot);
  do {
    group += PLANE;
    const value = v128.load32_splat(row), slack = v128.load32_splat(slacks);
    let low = f32x4.pmin(v128.load(INFINITIES), slideLows(group, value, slack, w0, s0));
    low = f32x4.pmin(low, slideLows(group + 16, value, slack, w1, s1));
    low = f32x4.pmin(low, slideLows(group + 32, value, slack, w2, s2));
    low = f32x4.pmin(low, slideLows(group + 48, value, slack, w3, s3));
    let high = f32x4.pmax(v128.load(INFINITIES, 16), slideHighs(group, value, slack, w0, s0));
    high = f32x4.pmax(high, slideHighs(group + 16, value, slack, w1, s1));
    high = f32x4.pmax(high, slideHighs(group + 32, value, slack, w2, s2));
    high = f32x4.pmax(high, slideHighs(group + 48, value, slack, w3, s3));
    storeBox(own, low, high);
    own += PLANE, slacks += 4, row += 4;
  } while (row < end);
}

/** Slides every group in one of the columns noted up to `rows`, and in one of the rows noted from there to `end`. */
function slideGroups(net: Net, rows: usize, end: usize, row: usize, rate: f32): void {
  const faint = f32x4.splat(FAINT * rate), bytes = groupBytes(net), rowEnd = row + (net.dimensions << 2);
  for (let down = rows; down < end; down += BELLS) {
    const left = net.groups + bytes * ((net.tilesX + 3) >> 2) * load<i32>(down, 32);
    for (let across = net.bells; across < rows; across += BELLS) {
      slideGroup(left + bytes * load<i32>(across, 32), across, down, faint, row, rowEnd, net.slacks);
    }
  }
}

/** Slides the boxes around (x, y) toward a row. */
export function slideBoxes(net: Net, x: i32, y: i32, row: usize, rate: f32): void {
  for (let d = 0; d < net.dimensions; d++) {
    const boxes = net.root + PLANE * (d + 1), value = f32x4.abs(v128.load32_splat(row + 4 * d));
    const size = greatest(f32x4.pmax(f32x4.neg(lowestOf(boxes)), highestOf(boxes)));
    store<f32>(net.slacks + 4 * d, MARGIN * f32x4.extract_lane(f32x4.pmax(size, value), 0));
  }
  const groupsX = (net.tilesX + 3) >> 2, groupsY = (net.tilesY + 3) >> 2;
  span(x, reachAcross(net), net.width, 5, groupsX, net.wrap);
  const rows = noteBells(net.bells, groupsX, 8, x, net.hex ? 4 : 3.5, net.wrap ? f32(net.width) : Infinity, 1, 1);
  span(y, reachDown(net), net.height, 4, groupsY, net.wrap);
  const end = noteBells(rows, groupsY, 4, y, 1.5, net.wrap ? f32(net.height) : Infinity, net.hex ? 0.75 : 1, rate);
  slideGroups(net, rows, end, row, rate);
}
