// Fills one triangle as WebGL does with the shaders and blending of gl/marks.ts, four pixels at a time.

import {
  all,
  channel,
  fullLevel,
  lane0,
  lane1,
  lane2,
  lane3,
  mad,
  ones,
  pack,
  ramp,
  saturate,
  whole,
} from "./lanes";

const MESH = 0;
const THREAD = 2;
const DOT = 3;
/** Room for the most rows that rasterizer.ts puts in a band. */
const LEFTS = memory.data(4 * 132, 16);
const RIGHTS = memory.data(4 * 132, 16);

/** Premultiplied RGBA with the bottom row first, as `readPixels` gives it, and a float of depth for each pixel. */
let pixels: usize = 0;
let depths: usize = 0;
let width = 0;
/** The rows that they hold. */
let bottom = 0;
let top = 0;
let shading = MESH;
let amount: f32 = 0;
/** A round thread's light at its middle, and how much less at its edge. */
let crest: f32 = 1;
let fall: f32 = 0;
let glow = false;
let deep = false;

export function setTarget(colors: usize, depthBuffer: usize, columns: i32, from: i32, to: i32): void {
  pixels = colors;
  depths = depthBuffer;
  width = columns;
  bottom = from;
  top = to;
}

/** `kind` is an index into geometry.ts's `SHADINGS`. */
export function setStyle(kind: i32, strength: f32, glows: bool, hasDepths: bool): void {
  shading = kind;
  amount = strength;
  crest = 1 + 0.16 * strength;
  fall = -0.85 * strength;
  glow = glows;
  deep = hasDepths;
}

function floats(value: i32): v128 {
  return f32x4.convert_i32x4_s(i32x4.splat(value));
}

function columnFrom(places: v128, columns: v128): v128 {
  return whole(f32x4.pmin(columns, f32x4.pmax(all(0), f32x4.ceil(places))));
}

/** The first whole number from `place` on, within the rows. */
function firstFrom(place: f32): i32 {
  const held = f32x4.pmin(all(f32(top)), f32x4.pmax(all(f32(bottom)), f32x4.ceil(all(place))));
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
  const end = firstFrom(cy);
  let y = firstFrom(ay);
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

  // Each row's first column and the one past its last, four rows at a time, from the long edge and one of the short.
  const columns = all(f32(width));
  const slopes = f32x4.div(f32x4(cx - ax, bx - ax, cx - bx, 0), f32x4(cy - ay, by - ay, cy - by, 1));
  const rows = (end - y) << 2;
  for (let row = 0; row < rows; row += 16) {
    const heights = f32x4.add(floats(y + (row >> 2)), ramp());
    const aboveA = f32x4.sub(heights, all(ay));
    const long = mad(aboveA, lane0(slopes), all(ax));
    const short = v128.bitselect(
      mad(aboveA, lane1(slopes), all(ax)),
      mad(f32x4.sub(heights, all(by)), lane2(slopes), all(bx)),
      f32x4.lt(heights, all(by)),
    );
    v128.store(LEFTS + row, columnFrom(f32x4.pmin(long, short), columns));
    v128.store(RIGHTS + row, columnFrom(f32x4.pmax(long, short), columns));
  }

  // One loop moves along the rows and up them without branching, since the processor cannot predict where a row ends.
  const kind = shading;
  for (let row = 0, x = load<i32>(LEFTS); row < rows;) {
    const right = load<i32>(RIGHTS + row);
    const at = usize((y - bottom) * width + x) << 2;
    const across = f32x4.add(f32x4.sub(floats(x), all(ax)), ramp());
    const up = f32x4.sub(floats(y), all(ay));
    const shapeRow = mad(shapeY, up, shape);
    const colorRow = mad(colorY, up, color);
    let inside = f32x4.lt(ramp(), floats(right - x));
    const isLast = i32(x + 4 >= right);
    x += 4 + ((load<i32>(LEFTS + row, 4) - x - 4) & -isLast);
    y += isLast;
    row += isLast << 2;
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
        const cover = saturate(f32x4.div(within, f32x4.pmax(ones(), f32x4.mul(all(amount), reach))));
        alpha = f32x4.mul(f32x4.mul(alpha, cover), mad(cover, all(amount), all(1 - amount)));
      } else alpha = f32x4.mul(alpha, saturate(f32x4.sub(reach, f32x4.abs(u))));
      if (kind == THREAD) {
        const edge = f32x4.div(u, reach);
        const light = mad(f32x4.mul(edge, edge), all(fall), all(crest));
        red = f32x4.pmin(ones(), f32x4.mul(red, light));
        green = f32x4.pmin(ones(), f32x4.mul(green, light));
        blue = f32x4.pmin(ones(), f32x4.mul(blue, light));
      }
    }
    // Each channel moves toward the mark's color by its opacity, or in a glow toward white by its light.
    const before = v128.load(pixels + at);
    const full = fullLevel();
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
