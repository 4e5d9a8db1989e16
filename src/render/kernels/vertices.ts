// Turns gathered points into triangles in pixels. gl/marks.ts reads the vertices.

import { allocate, isClosed, MAX_CUTS, POINT, pointAt, pointCount, reserve, trace } from "./points";

export { allocate, begin, gather, MAX_CUTS, trace } from "./points";

/** In bytes: x, y, depth and the mark's radius; the offset from its spine (2); OKLab and opacity in 16 bits each. */
const VERTEX: usize = 32;
/** The steps in a unit of color or opacity. */
export const COLOR_STEPS: f32 = 8192;
/** Above this radius in pixels, the third of its pixels that a hexagon saves is worth its vertices. */
const LARGE_DOT: f32 = 12;
/** Triangles around a disc of radius 1, as x, y, x, y…: one, and then the four of a hexagon. */
// prettier-ignore
const CORNERS = memory.data<f32>([
  0, -2, 1.7320508, 1, -1.7320508, 1,
  1.1547005, 0, -0.5773503, 1, -0.5773503, -1,
  1.1547005, 0, 0.5773503, 1, -0.5773503, 1,
  -0.5773503, 1, -1.1547005, 0, -0.5773503, -1,
  -0.5773503, -1, 0.5773503, -1, 1.1547005, 0,
]);

/** Where the last vertices start. The functions that make them return where they end. */
export let vertices: usize = 0;

/** A point's place in pixels, its depth, and its width in pixels. */
function inPixels(point: usize, scale: f32, left: f32, top: f32): v128 {
  return f32x4.add(f32x4.mul(v128.load(point), f32x4(scale, scale, 1, scale)), f32x4(left, top, 0, 0));
}

/** A point's color, in the high half of a vector. */
function colorOf(point: usize, fade: f32): v128 {
  const steps = f32x4.mul(
    v128.load(point, 16),
    f32x4(COLOR_STEPS, COLOR_STEPS, COLOR_STEPS, COLOR_STEPS * fade),
  );
  return i16x8.narrow_i32x4_s(i32x4.splat(0), i32x4.trunc_sat_f32x4_s(f32x4.nearest(steps)));
}

/** One triangle strip along all paths, with empty triangles between them. A path is its length and then its indices. */
export function lines(
  paths: usize,
  end: usize,
  longest: usize,
  tolerance: f64,
  scale: f32,
  left: f32,
  top: f32,
): usize {
  const traced = allocate(longest * POINT * (tolerance > 0 ? MAX_CUTS : 1));
  let at = (vertices = allocate(0));
  for (let length = 0; paths < end; paths += 4 + 4 * length) {
    length = load<i32>(paths);
    if (length < 2) continue;
    const count: usize = trace(paths + 4, length, tolerance, traced);
    reserve(at + (2 * count + 2) * VERTEX);
    const first = at;
    at = ribbon(
      traced,
      traced + (count - 1) * POINT,
      isClosed(paths + 4, length),
      at + VERTEX,
      scale,
      left,
      top,
    );
    repeat(first + VERTEX, first);
    repeat(at - VERTEX, at);
    at += VERTEX;
  }
  return at;
}

function repeat(from: usize, to: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
}

function ribbon(first: usize, last: usize, closed: bool, at: usize, scale: f32, left: f32, top: f32): usize {
  // The direction in which the line arrives, as a unit vector; at an open end, none.
  let inX: f32 = closed ? load<f32>(first) - load<f32>(last - POINT) : 0;
  let inY: f32 = closed ? load<f32>(first, 4) - load<f32>(last - POINT, 4) : 0;
  const arrival = max(sqrt(inX * inX + inY * inY), f32(1e-30));
  inX /= arrival;
  inY /= arrival;
  for (let point = first; point <= last; point += POINT, at += 2 * VERTEX) {
    const next = point < last ? point + POINT : closed ? first + POINT : point;
    const dx = load<f32>(next) - load<f32>(point);
    const dy = load<f32>(next, 4) - load<f32>(point, 4);
    const squared = dx * dx + dy * dy;
    const inverse: f32 = 1 / sqrt(squared);
    const outX = squared > 0 ? dx * inverse : inX;
    const outY = squared > 0 ? dy * inverse : inY;
    const sumX = inX + outX;
    const sumY = inY + outY;
    const sum = sumX * sumX + sumY * sumY;
    // A miter keeps the width through a bend; past a right angle it would make a spike.
    const miter: f32 = sum >= 2 ? 2 / sum : inX == 0 && inY == 0 ? 1 : sqrt<f32>(2 / (sum + 1e-18));
    const placed = inPixels(point, scale, left, top);
    const width = f32x4.extract_lane(placed, 3);
    const radius: f32 = width > 1 ? width / 2 : 0.5;
    const reach = radius + 0.5;
    const spine = f32x4.replace_lane(placed, 3, radius);
    const aside = f32x4(-sumY * miter * reach, sumX * miter * reach, 0, 0);
    const color = colorOf(point, width < 1 ? width : 1);
    v128.store(at, f32x4.add(spine, aside));
    v128.store(at, f32x4.replace_lane(color, 0, reach), 16);
    v128.store(at, f32x4.sub(spine, aside), VERTEX);
    v128.store(at, f32x4.replace_lane(color, 0, -reach), VERTEX + 16);
    inX = outX;
    inY = outY;
  }
  return at;
}

/** A triangle around each dot, or four around a large one. Dots that miss a box in pixels are left out. */
export function dots(scale: f32, left: f32, top: f32, x: f32, y: f32, width: f32, height: f32): usize {
  const box = f32x4(x, y, -x - width, -y - height);
  let at = (vertices = allocate(3 * pointCount * VERTEX));
  for (let i: u32 = 0; i < pointCount; i++) {
    const placed = inPixels(pointAt(i), scale, left, top);
    const size = f32x4.extract_lane(placed, 3);
    if (!(size > 0)) continue;
    const radius: f32 = size > 1 ? size / 2 : 0.5;
    const sides = v128.shuffle<f32>(placed, f32x4.neg(placed), 0, 1, 4, 5);
    if (!i32x4.all_true(f32x4.gt(f32x4.add(sides, f32x4.splat(2 * radius + 1)), box))) continue;
    const center = f32x4.replace_lane(placed, 3, radius);
    const color = colorOf(pointAt(i), size < 1 ? size * size : 1);
    const large = radius > LARGE_DOT;
    if (large) reserve(at + (3 * (pointCount - i) + 9) * VERTEX);
    const end = large ? 15 : 3;
    for (let corner = large ? 3 : 0; corner < end; corner++, at += VERTEX) {
      const offset = f32x4.mul(v128.load64_zero(CORNERS + 8 * corner), f32x4.splat(radius + 0.5));
      v128.store(at, f32x4.add(center, offset));
      v128.store(at, v128.shuffle<u64>(offset, color, 0, 3), 16);
    }
  }
  return at;
}

/** One vertex a point. */
export function mesh(scale: f32, left: f32, top: f32): usize {
  let at = (vertices = allocate(pointCount * VERTEX));
  for (let i: u32 = 0; i < pointCount; i++, at += VERTEX) {
    v128.store(at, f32x4.replace_lane(inPixels(pointAt(i), scale, left, top), 3, 1));
    v128.store(at, colorOf(pointAt(i), 1), 16);
  }
  return at;
}
