// The neighborhood h(d, r), and its tables along each axis around a BMU.

import { least } from "./lanes";
import { Neighborhood, Net } from "./net";

/** Below this a radius reaches no other node; holding it here avoids dividing by zero. */
const LEAST_RADIUS: f64 = 1e-3;

/** e^x for x from −80 to 0 (Cephes's expf), good to a float32's last bit or two. */
@inline function exp(x: v128): v128 {
  // Adding 1.5 · 2²³ rounds to a whole number and leaves it in the low bits.
  const rounded = f32x4.add(f32x4.mul(x, f32x4.splat(1.44269504)), f32x4.splat(12582912));
  const rest = f32x4.sub(x, f32x4.mul(f32x4.sub(rounded, f32x4.splat(12582912)), f32x4.splat(0.69314718)));
  const square = f32x4.mul(rest, rest);
  const low = f32x4.add(f32x4.mul(rest, f32x4.splat(0.16666516)), f32x4.splat(0.49999994));
  const middle = f32x4.add(f32x4.mul(rest, f32x4.splat(0.00836871)), f32x4.splat(0.04166839));
  const high = f32x4.add(middle, f32x4.mul(square, f32x4.splat(0.00138146)));
  const tail = f32x4.mul(square, f32x4.add(low, f32x4.mul(square, high)));
  return i32x4.add(f32x4.add(f32x4.add(rest, f32x4.splat(1)), tail), i32x4.shl(rounded, 23));
}

let radiusSquared: f32 = 0;
let inverseSquared: f32 = 0;
/** The squared lattice distance past which |h| is under 1e-4. */
export let reachSquared: f32 = 0;

export function setRadius(kind: Neighborhood, radius: f64): void {
  const held = min(max(radius, LEAST_RADIUS), 1e15);
  radiusSquared = f32(held * held);
  inverseSquared = 1 / radiusSquared;
  reachSquared = radiusSquared * (kind == Neighborhood.Gaussian ? 18.43 : kind == Neighborhood.MexicanHat ? 25 : 1);
}

/** The Gaussian of squared distances, which is the product of its values along each axis. */
@inline export function bell(squared: v128): v128 {
  const near = f32x4.le(squared, f32x4.splat(reachSquared));
  return v128.and(near, exp(f32x4.mul(v128.and(near, squared), f32x4.splat(-0.5 * inverseSquared))));
}

/** h, given the squared distance and its `bell`. */
@inline export function shape(kind: Neighborhood, squared: v128, gaussian: v128): v128 {
  const one = f32x4.splat(1);
  if (kind == Neighborhood.Gaussian) return gaussian;
  if (kind == Neighborhood.Bubble) return v128.and(one, f32x4.le(squared, f32x4.splat(radiusSquared)));
  const ratio = f32x4.div(squared, f32x4.splat(radiusSquared));
  if (kind == Neighborhood.Triangle) return f32x4.pmax(f32x4.splat(0), f32x4.sub(one, f32x4.sqrt(ratio)));
  return f32x4.mul(f32x4.sub(one, ratio), gaussian);
}

export function influence(kind: i32, distance: f64, radius: f64): f32 {
  setRadius(kind, radius);
  const squared = f32x4.splat(f32(distance * distance));
  return f32x4.extract_lane(shape(kind, squared, bell(squared)), 0);
}

// The window: the tiles that a step can reach. It may run over the edge of a wrapped lattice.
export let firstColumn = 0;
export let columnCount = 0;
export let firstRow = 0;
export let rowCount = 0;

/**
 * Four columns' entry in `net.columns`: the bell on even rows and on odd rows, the squared distance on each,
 * and the least of those squares in the tile.
 */
export const COLUMNS: usize = 80;
/** Four rows' entry in `net.rows`: the bell, the squared distance and the least of them. */
export const ROWS: usize = 48;

/** The first of the tiles within `reach` of `center` along an axis and, in the high half, how many there are. */
@inline function span(center: i32, reach: i32, length: i32, shift: i32, tiles: i32, wrap: bool): i64 {
  let low = center - reach;
  let high = center + reach;
  if (!wrap) {
    low = max(low, 0);
    high = min(high, length - 1);
  } else if (high - low + (1 << shift) >= length) {
    low = 0;
    high = length - 1;
  } else {
    if (low < 0) low += length;
    if (high >= length) high -= length;
  }
  const count = (high >> shift) - (low >> shift) + 1;
  return i64(low >> shift) | (i64(high < low ? count + tiles : count) << 32);
}

/** Squared distances from `center` to four positions from `first` on, the short way round a `period`. */
@inline export function squares(first: i32, center: f32, period: f32): v128 {
  const gap = f32x4.abs(f32x4.add(f32x4.splat(f32(first) - center), f32x4(0, 1, 2, 3)));
  const short = f32x4.pmin(gap, f32x4.sub(f32x4.splat(period), gap));
  return f32x4.mul(short, short);
}

/** Finds the window around the node at (x, y) and fills its tables, for the radius last set. */
export function openWindow(net: Net, x: i32, y: i32): void {
  const hex = net.hex;
  const reach = min<f32>(sqrt(reachSquared), 1e8);
  const across = span(x, i32(hex ? reach + 0.5 : reach), net.width, net.shiftX, net.tilesX, net.wrap);
  const down = span(y, i32(hex ? reach * 1.1548 : reach), net.height, net.shiftY, net.tilesY, net.wrap);
  firstColumn = i32(across);
  columnCount = i32(across >> 32);
  firstRow = i32(down);
  rowCount = i32(down >> 32);

  const center = f32(x) + (hex && y & 1 ? 0.5 : 0);
  const width: f32 = net.wrap ? f32(net.width) : Infinity;
  const curved = net.neighborhood == Neighborhood.Gaussian || net.neighborhood == Neighborhood.MexicanHat;
  for (let i = 0, tile = firstColumn; i < columnCount; i++, tile = tile + 1 == net.tilesX ? 0 : tile + 1) {
    const first = tile << net.shiftX;
    let nearest = f32x4.splat(Infinity);
    for (let column = first, end = first + (1 << net.shiftX); column < end; column += 4) {
      const at = net.columns + COLUMNS * (column >> 2);
      const even = squares(column, center, width);
      const odd = hex ? squares(column, center - 0.5, width) : even;
      if (curved) {
        const evenBell = bell(even);
        v128.store(at, evenBell);
        v128.store(at, hex ? bell(odd) : evenBell, 16);
      }
      v128.store(at, even, 32);
      v128.store(at, odd, 48);
      nearest = f32x4.pmin(nearest, f32x4.pmin(even, odd));
    }
    v128.store(net.columns + COLUMNS * (first >> 2), least(nearest), 64);
  }

  // A lattice of more than one row of tiles has four rows to a tile.
  const height: f32 = net.wrap ? f32(net.height) : Infinity;
  for (let i = 0, tile = firstRow; i < rowCount; i++, tile = tile + 1 == net.tilesY ? 0 : tile + 1) {
    const at = net.rows + ROWS * tile;
    const squared = f32x4.mul(squares(tile << 2, f32(y), height), f32x4.splat(hex ? 0.75 : 1));
    v128.store(at, bell(squared));
    v128.store(at, squared, 16);
    v128.store(at, least(squared), 32);
  }
}
