import { add, all, mad, mul, saturate, sub } from "./lanes";
import { BATCH, begin, follow } from "./orbit";
import { ridges } from "./ridges";

export { setOrbit, work } from "./orbit";
export { setRidges } from "./ridges";

/** The most points in a row, with room for the last vector. */
const ROW = 2064 * 4;
export const PALETTE_SIZE = 1024;

export const palette = memory.data(PALETTE_SIZE * 4, 16);
/** The output of `trace` for one row of points. */
export const counts = memory.data(ROW, 16);
export const nearests = memory.data(ROW, 16);
/** The output of `paint` for one row of pixels. */
export const heights = memory.data(ROW, 16);
export const pixels = memory.data(ROW, 16);
/** Heights and palette positions of the last two rows of points that were shaded. */
let upper = memory.data(2 * ROW, 16);
let lower = memory.data(2 * ROW, 16);

/** Follows the orbits of `points` points that start at (x, y) and lie (dx, dy) apart. */
export function trace(points: i32, x: f32, y: f32, dx: f32, dy: f32): void {
  for (let first = 0; first < points; first += 4 * BATCH) {
    const length = min(BATCH, (points - first + 3) >> 2);
    for (let place = 0; place < length; place++)
      begin(place, along(first + 4 * place, x, dx), along(first + 4 * place, y, dy));
    follow(length, counts + 4 * first, nearests + 4 * first);
  }
}

function along(i: i32, start: f32, step: f32): v128 {
  return mad(add(all(<f32>i), f32x4(0, 1, 2, 3)), all(step), start);
}

function nextRow(): void {
  const spare = upper;
  upper = lower;
  lower = spare;
}

/**
 * Turns the traced row into heights. The height rises with the escape count: it is 0 at `lowest`, about a half at
 * `lowest + halfway`, and 1 at `steps`, the set's boundary. It is then lowered where the orbit comes within `reach`
 * of 0, which hollows out the interior. That distance is continuous across the boundary, so the heights are too.
 */
export function shade(points: i32, lowest: f32, halfway: f32, steps: f32, reach: f32): void {
  nextRow();
  const full = all((steps - lowest + halfway) / (steps - lowest));
  for (let at: usize = 0; at < <usize>points * 4; at += 16) {
    const above = f32x4.pmax(all(0), sub(v128.load(counts + at), all(lowest)));
    const climb = saturate(mul(f32x4.div(above, add(above, all(halfway))), full));
    const near = saturate(f32x4.div(v128.load(nearests + at), all(reach)));
    const wall = mul(mul(near, near), mad(near, all(-1), 2));
    const cubed = mul(mul(climb, climb), climb);
    const depth = mul(sub(all(1), wall), mul(cubed, cubed));
    v128.store(lower + at, mul(climb, mad(depth, all(-0.9), 1)));
    v128.store(lower + at, mul(add(climb, depth), all(0.5)), ROW);
  }
}

/** Like `trace` and `shade`, for ridged terrain, whose peaks reach most of the way along the palette. */
export function shadeRidges(points: i32, x: f32, y: f32, dx: f32, dy: f32): void {
  nextRow();
  for (let i = 0; i < points; i += 4) {
    const height = ridges(along(i, x, dx), along(i, y, dy));
    v128.store(lower + 4 * i, height);
    v128.store(lower + 4 * i, mul(height, all(0.85)), ROW);
  }
}

function meanOfCorners(at: usize): v128 {
  const left = add(v128.load(upper + at), v128.load(lower + at));
  return mul(add(left, add(v128.load(upper + at, 4), v128.load(lower + at, 4))), all(0.25));
}

/** Makes the row of pixels between the last two rows of points. A pixel is the mean of its four corners. */
export function paint(width: i32): void {
  for (let at: usize = 0; at < <usize>width * 4; at += 16) {
    v128.store(heights + at, meanOfCorners(at));
    v128.store(
      pixels + at,
      i32x4.trunc_sat_f32x4_s(mad(meanOfCorners(at + ROW), all(<f32>PALETTE_SIZE - 1), 0.5)),
    );
  }
  for (let at: usize = 0; at < <usize>width * 4; at += 4)
    store<u32>(pixels + at, load<u32>(palette + 4 * load<u32>(pixels + at)));
}
