import { add, all, cosTurns, exp2, log2, mul, squaredLength, sub, turnsOf } from "./lanes";

/** |z|² past which an orbit has escaped. It is large for a smooth count, and its 12th power fits a float32. */
const ESCAPED: f32 = 256;

let julia = false;
let ship = false;
let power: f32 = 2;
let perDoubling: f32 = 1;
let steps = 0;
let offsetX: f32 = 0;
let offsetY: f32 = 0;
let settled: f32 = 0;
/** How many steps were taken since `setOrbit`, four points at a time. A step of a fractional power costs three. */
export let work = 0;

/** The offset is a Julia set's constant; for the other sets it moves the start of every orbit. */
export function setOrbit(isJulia: bool, isShip: bool, p: f32, limit: i32, x: f32, y: f32, near: f32): void {
  work = 0;
  julia = isJulia;
  ship = isShip;
  power = p;
  perDoubling = 1 / Mathf.log2(p);
  steps = limit;
  offsetX = x;
  offsetY = y;
  settled = near * near;
}

/**
 * Follows z ← zᵖ + c from four points. Stores their smooth escape counts, which are `steps` for those that stay,
 * and how near to 0 their orbits came.
 */
export function follow(pointX: v128, pointY: v128, counts: usize, nearests: usize): void {
  const cx = julia ? all(offsetX) : pointX;
  const cy = julia ? all(offsetY) : pointY;
  let x = julia ? pointX : add(pointX, all(offsetX));
  let y = julia ? pointY : add(pointY, all(offsetY));
  const whole = <f32>(<i32>power) == power ? <i32>power : 0;
  const topBit = 1 << (31 - clz(whole));
  const near = all(settled);
  let size = squaredLength(x, y);
  let nearest = size;
  let last = size;
  let running = f32x4.le(size, all(ESCAPED));
  let count = i32x4.splat(0);
  let seenX = x;
  let seenY = y;
  const limit = steps;
  const folded = ship;
  let step = 1;
  for (; step <= limit && v128.any_true(running); step++) {
    if (folded) {
      x = f32x4.abs(x);
      y = f32x4.abs(y);
    }
    let re = x;
    let im = y;
    if (whole) {
      for (let bit = topBit >> 1; bit; bit >>= 1) {
        const half = mul(re, im);
        re = sub(mul(re, re), mul(im, im));
        im = add(half, half);
        if (whole & bit) {
          const next = sub(mul(re, x), mul(im, y));
          im = add(mul(re, y), mul(im, x));
          re = next;
        }
      }
    } else {
      const length = exp2(mul(log2(size), all(power / 2)));
      const turns = mul(turnsOf(x, y), all(power));
      re = mul(length, cosTurns(turns));
      im = mul(length, cosTurns(sub(turns, all(0.25))));
    }
    x = add(re, cx);
    y = add(im, cy);
    size = squaredLength(x, y);
    // Lanes that have stopped go on computing, and are ignored.
    last = v128.bitselect(size, last, running);
    nearest = f32x4.pmin(nearest, last);
    count = i32x4.sub(count, running);
    // Brent's cycle test: an orbit that comes back to where it was has settled, and stays.
    const moving = f32x4.gt(squaredLength(sub(x, seenX), sub(y, seenY)), near);
    running = v128.and(running, v128.and(moving, f32x4.le(size, all(ESCAPED))));
    if ((step & (step - 1)) == 0 || (step & 15) == 0) {
      seenX = x;
      seenY = y;
    }
  }
  work += whole ? step : 3 * step;
  // n + 1 − log(log|z| / log R) / log p
  const beyond = mul(log2(mul(log2(last), all(0.125))), all(perDoubling));
  const smooth = f32x4.pmin(sub(f32x4.convert_i32x4_s(count), beyond), all(<f32>steps));
  v128.store(counts, v128.bitselect(smooth, all(<f32>steps), f32x4.gt(last, all(ESCAPED))));
  v128.store(nearests, f32x4.sqrt(nearest));
}
