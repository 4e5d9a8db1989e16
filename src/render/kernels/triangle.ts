// Fills one triangle as WebGL does with the shaders and blending of gl/marks.ts, four pixels at a time.

import { all, channel, lane0, lane1, lane2, lane3, mad, pack, saturate, whole } from "./lanes";

const MESH = 0;
const THREAD = 2;
const DOT = 3;

/** Premultiplied RGBA with the bottom row first, as `readPixels` gives it, and a float of depth for each pixel. */
let pixels: usize = 0;
let depths: usize = 0;
let width = 0;
let height = 0;
let shading = MESH;
let amount: f32 = 0;
let glow = false;
let deep = false;

export function setTarget(colors: usize, depthBuffer: usize, columns: i32, rows: i32): void {
  pixels = colors;
  depths = depthBuffer;
  width = columns;
  height = rows;
}

/** `kind` is an index into geometry.ts's `SHADINGS`. */
export function setStyle(kind: i32, strength: f32, glows: bool, hasDepths: bool): void {
  shading = kind;
  amount = strength;
  glow = glows;
  deep = hasDepths;
}

/** The first whole number from `place` on, within 0 and `limit`. */
function firstFrom(place: f32, limit: i32): i32 {
  const held = f32x4.pmin(all(f32(limit)), f32x4.pmax(all(0), f32x4.ceil(all(place))));
  return i32x4.extract_lane(whole(held), 0);
}

/** A vertex's depth, its reach (half a pixel more than its radius), and its offset from the mark's spine. */
function shapeOf(vertex: usize): v128 {
  return v128.load(vertex, 8);
}

/** A vertex's sRGB and opacity, from 0 to 1. */
function colorOf(vertex: usize): v128 {
  return f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_u(vertex, 24)), all(1.0 / 65535));
}

/** Its vertices' places are in pixels, with the pixels' centers at whole numbers. */
export function fillTriangle(first: usize, second: usize, third: usize): void {
  // From the lowest to the highest, so that two triangles work out the edge between them alike and leave no gap.
  const swapped = load<f32>(second, 4) < load<f32>(first, 4);
  const lower = select(second, first, swapped);
  const upper = select(first, second, swapped);
  const isLowest = load<f32>(third, 4) < load<f32>(lower, 4);
  const isHighest = load<f32>(third, 4) >= load<f32>(upper, 4);
  const a = select(third, lower, isLowest);
  const b = select(lower, select(upper, third, isHighest), isLowest);
  const c = select(third, upper, isHighest);
  const ax = load<f32>(a);
  const ay = load<f32>(a, 4);
  const bx = load<f32>(b);
  const by = load<f32>(b, 4);
  const cx = load<f32>(c);
  const cy = load<f32>(c, 4);
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  const end = firstFrom(cy, height);
  let y = firstFrom(ay, height);
  if (y >= end || !(abs(area) > 0 && abs(area) < Infinity)) return;

  // How the shape and the color change from one pixel to the next, across and up.
  const inverse = all(1 / area);
  const shape = shapeOf(a);
  const color = colorOf(a);
  const shapeB = f32x4.mul(f32x4.sub(shapeOf(b), shape), inverse);
  const shapeC = f32x4.mul(f32x4.sub(shapeOf(c), shape), inverse);
  const colorB = f32x4.mul(f32x4.sub(colorOf(b), color), inverse);
  const colorC = f32x4.mul(f32x4.sub(colorOf(c), color), inverse);
  const shapeX = mad(shapeB, all(cy - ay), f32x4.mul(shapeC, all(ay - by)));
  const shapeY = mad(shapeB, all(ax - cx), f32x4.mul(shapeC, all(bx - ax)));
  const colorX = mad(colorB, all(cy - ay), f32x4.mul(colorC, all(ay - by)));
  const colorY = mad(colorB, all(ax - cx), f32x4.mul(colorC, all(bx - ax)));

  // The edges from a to c, from a to b and from b to c.
  const fromX = f32x4(ax, ax, bx, 0);
  const fromY = f32x4(ay, ay, by, 0);
  const slopes = f32x4.div(f32x4.sub(f32x4(cx, bx, cx, 0), fromX), f32x4.sub(f32x4(cy, by, cy, 1), fromY));
  const kind = shading;
  for (; y < end; y++) {
    const row = all(f32(y));
    const crossings = f32x4.ceil(mad(f32x4.sub(row, fromY), slopes, fromX));
    const columns = whole(f32x4.pmin(all(f32(width)), f32x4.pmax(all(0), crossings)));
    const long = i32x4.extract_lane(columns, 0);
    const short = select(i32x4.extract_lane(columns, 1), i32x4.extract_lane(columns, 2), f32(y) < by);
    const right = max(long, short);
    const up = f32x4.sub(row, all(ay));
    const shapeRow = mad(shapeY, up, shape);
    const colorRow = mad(colorY, up, color);
    for (let x = min(long, short); x < right; x += 4) {
      const at = usize(y * width + x) << 2;
      const across = f32x4.add(all(f32(x) - ax), f32x4(0, 1, 2, 3));
      let inside = i32x4.lt_s(i32x4(0, 1, 2, 3), i32x4.splat(right - x));
      if (deep) {
        const depth = mad(lane0(shapeX), across, lane0(shapeRow));
        const before = v128.load(depths + at);
        inside = v128.and(inside, v128.and(f32x4.le(depth, before), f32x4.ge(depth, all(0))));
        if (!glow) v128.store(depths + at, v128.bitselect(depth, before, inside));
      }
      let red = mad(lane0(colorX), across, lane0(colorRow));
      let green = mad(lane1(colorX), across, lane1(colorRow));
      let blue = mad(lane2(colorX), across, lane2(colorRow));
      let alpha = mad(lane3(colorX), across, lane3(colorRow));
      if (kind != MESH) {
        const reach = mad(lane1(shapeX), across, lane1(shapeRow));
        const u = mad(lane2(shapeX), across, lane2(shapeRow));
        if (kind == DOT) {
          const v = mad(lane3(shapeX), across, lane3(shapeRow));
          const within = f32x4.sub(reach, f32x4.sqrt(mad(u, u, f32x4.mul(v, v))));
          const cover = saturate(f32x4.div(within, f32x4.pmax(all(1), f32x4.mul(all(amount), reach))));
          alpha = f32x4.mul(f32x4.mul(alpha, cover), mad(cover, all(amount), all(1 - amount)));
        } else alpha = f32x4.mul(alpha, saturate(f32x4.sub(reach, f32x4.abs(u))));
        if (kind == THREAD) {
          const edge = f32x4.div(u, reach);
          const light = mad(f32x4.mul(edge, edge), all(-0.85 * amount), all(1 + 0.16 * amount));
          red = f32x4.pmin(all(1), f32x4.mul(red, light));
          green = f32x4.pmin(all(1), f32x4.mul(green, light));
          blue = f32x4.pmin(all(1), f32x4.mul(blue, light));
        }
      }
      // Each channel moves toward the mark's color by its opacity, or in a glow toward white by its light.
      const before = v128.load(pixels + at);
      const full = all(255);
      const r = channel(before, 0);
      const g = channel(before, 8);
      const bl = channel(before, 16);
      const al = channel(before, 24);
      if (glow) {
        red = f32x4.mul(red, f32x4.sub(full, r));
        green = f32x4.mul(green, f32x4.sub(full, g));
        blue = f32x4.mul(blue, f32x4.sub(full, bl));
      } else {
        red = f32x4.sub(f32x4.mul(red, full), r);
        green = f32x4.sub(f32x4.mul(green, full), g);
        blue = f32x4.sub(f32x4.mul(blue, full), bl);
      }
      const after = pack(
        mad(red, alpha, r),
        mad(green, alpha, g),
        mad(blue, alpha, bl),
        mad(f32x4.sub(full, al), alpha, al),
      );
      v128.store(pixels + at, v128.bitselect(after, before, inside));
    }
  }
}
