// Draws the vertices of vertices.ts without WebGL. See rasterizer.ts.

import { all, channel, lane0, lane1, lane2, mad, pack, saturate, whole } from "./lanes";
import { fillTriangle } from "./triangle";

export { setStyle, setTarget } from "./triangle";

const VERTEX: usize = 32;

/** OKLab and opacity as sRGB and opacity, by the polynomial of gl/programs.ts. */
function toRgba(lab: v128): v128 {
  const cones = mad(
    lane2(lab),
    f32x4(0.21580376, -0.06385417, -1.29148555, 0),
    mad(lane1(lab), f32x4(0.39633778, -0.10556135, -0.08948418, 0), lane0(lab)),
  );
  const cubed = f32x4.mul(f32x4.mul(cones, cones), cones);
  let light = f32x4.mul(lane0(cubed), f32x4(4.07674166, -1.268438, -0.00419609, 0));
  light = mad(lane1(cubed), f32x4(-3.30771159, 2.6097574, -0.70341861, 0), light);
  light = saturate(mad(lane2(cubed), f32x4(0.23096993, -0.3413194, 1.7076147, 0), light));
  const s = f32x4.sqrt(f32x4.sqrt(light));
  const curved = mad(
    mad(mad(mad(all(0.08133164), s, all(-0.33550788)), s, all(1.12268929)), s, all(0.19613223)),
    s,
    all(-0.06461096),
  );
  const rgb = v128.bitselect(f32x4.mul(light, all(12.92)), curved, f32x4.lt(light, all(0.0031308)));
  return v128.shuffle<f32>(rgb, saturate(lab), 0, 1, 2, 7);
}

/** Does the vertex shader's work in place. The vertices are turned about (`left`, `top`) by a cosine and a sine. */
export function prepare(
  at: usize,
  end: usize,
  colorStep: f32,
  cos: f32,
  sin: f32,
  left: f32,
  top: f32,
  height: f32,
): void {
  for (; at < end; at += VERTEX) {
    const vertex = v128.load(at);
    const from = f32x4.sub(vertex, f32x4(left, top, 0, 0));
    const turned = mad(
      lane0(from),
      f32x4(cos - 1, sin, 0, 0),
      mad(lane1(from), f32x4(-sin, cos - 1, 0, 0), vertex),
    );
    const placed = mad(turned, f32x4(1, -1, 1, 1), f32x4(-0.5, height - 0.5, 0, 0.5));
    // Places are rounded to 1/256 of a pixel, as in WebGL, so that no triangle is too thin to interpolate across.
    const snapped = f32x4.mul(f32x4.nearest(f32x4.mul(placed, all(256))), all(1.0 / 256));
    v128.store(at, v128.shuffle<f32>(snapped, placed, 0, 1, 6, 7));
    const rgba = toRgba(f32x4.mul(f32x4.convert_i32x4_s(v128.load16x4_s(at, 24)), all(colorStep)));
    const levels = whole(f32x4.mul(rgba, all(65535)));
    v128.store64_lane(at, i16x8.narrow_i32x4_u(levels, levels), 0, 24);
  }
}

/**
 * Sorts triangles into bands of rows. They are those of `count` indices or, if `indices` is 0, of neighboring vertices
 * a `step` apart. Each band's cursor moves on by an entry for each that reaches it, which is written there if `writes`.
 */
export function sort(
  vertices: usize,
  vertexCount: u32,
  indices: usize,
  count: u32,
  step: u32,
  rows: f32,
  height: f32,
  cursors: usize,
  writes: bool,
): void {
  for (let i: u32 = 0; i + 2 < count; i += step) {
    const first = indices ? load<u32>(indices + 4 * i) : i;
    const second = indices ? load<u32>(indices + 4 * i, 4) : i + 1;
    const third = indices ? load<u32>(indices + 4 * i, 8) : i + 2;
    if (max(first, max(second, third)) >= vertexCount) continue;
    const corners = i32x4.add(
      i32x4.splat(vertices),
      i32x4.mul(i32x4(first, second, third, 0), i32x4.splat(VERTEX)),
    );
    const a = v128.load(vertices + VERTEX * first);
    const b = v128.load(vertices + VERTEX * second);
    const c = v128.load(vertices + VERTEX * third);
    const low = f32x4.ceil(f32x4.pmax(all(0), f32x4.pmin(a, f32x4.pmin(b, c))));
    const high = f32x4.ceil(f32x4.pmin(f32x4(Infinity, height, 0, 0), f32x4.pmax(a, f32x4.pmax(b, c))));
    // No pixel's center lies in a triangle whose box is empty either way.
    if ((i32x4.bitmask(f32x4.lt(low, high)) & 3) != 3) continue;
    const bands = whole(
      f32x4.floor(f32x4.div(v128.shuffle<f32>(low, f32x4.sub(high, all(1)), 1, 5, 1, 5), all(rows))),
    );
    for (let band = i32x4.extract_lane(bands, 0); band <= i32x4.extract_lane(bands, 1); band++) {
      const cursor = load<u32>(cursors + 4 * band);
      if (writes) v128.store(cursor, corners);
      store<u32>(cursors + 4 * band, cursor + 16);
    }
  }
}

/** Fills the triangles that `sort` has written. */
export function fill(at: usize, end: usize): void {
  for (; at < end; at += 16) fillTriangle(load<u32>(at), load<u32>(at, 4), load<u32>(at, 8));
}

/** `a` × `b` / 255 in each of eight lanes, rounded. */
function share(a: v128, b: v128): v128 {
  const product = i16x8.add(i16x8.mul(a, b), i16x8.splat(128));
  return i16x8.shr_u(i16x8.add(product, i16x8.shr_u(product, 8)), 8);
}

/** Four premultiplied pixels over four others. */
function over(top: v128, under: v128): v128 {
  const low = i32x4.shr_u(v128.not(top), 24);
  const clear = v128.or(low, i32x4.shl(low, 16));
  const even = share(clear, v128.and(under, i16x8.splat(255)));
  return i8x16.add_sat_u(top, v128.or(even, i16x8.shl(share(clear, i16x8.shr_u(under, 8)), 8)));
}

/** Lays premultiplied pixels over others, in place. This and the next two may write 12 bytes too many. */
export function overImage(from: usize, to: usize, bytes: usize): void {
  for (let x: usize = 0; x < bytes; x += 16) v128.store(to + x, over(v128.load(from + x), v128.load(to + x)));
}

/** Lays a row of premultiplied pixels over a color. */
export function overGround(from: usize, to: usize, bytes: usize, red: i32, green: i32, blue: i32): void {
  const ground = i32x4.splat(red | (green << 8) | (blue << 16) | (255 << 24));
  for (let x: usize = 0; x < bytes; x += 16) v128.store(to + x, over(v128.load(from + x), ground));
}

/** Turns a row of premultiplied pixels into those of an `ImageData`. */
export function straighten(from: usize, to: usize, bytes: usize): void {
  for (let x: usize = 0; x < bytes; x += 16) {
    const four = v128.load(from + x);
    const alpha = channel(four, 24);
    const gain = f32x4.div(all(255), f32x4.pmax(all(1), alpha));
    v128.store(
      to + x,
      pack(
        f32x4.mul(channel(four, 0), gain),
        f32x4.mul(channel(four, 8), gain),
        f32x4.mul(channel(four, 16), gain),
        alpha,
      ),
    );
  }
}
