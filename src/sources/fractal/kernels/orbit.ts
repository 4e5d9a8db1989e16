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
let cycleTolerance: f32 = 0;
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
  cycleTolerance = near * near;
}

/** The orbits of four points, one in each SIMD lane. */
@unmanaged
class Orbits {
  x: v128;
  y: v128;
  cx: v128;
  cy: v128;
  seenX: v128;
  seenY: v128;
  /** |z|² at the last step before each stopped, and the least until then. */
  last: v128;
  nearest: v128;
  running: v128;
  count: v128;
}

/**
 * How many `Orbits` are iterated together. Each multiplication in an orbit depends on the one before, so
 * interleaving independent orbits keeps the processor's pipeline full. This many fit in the L1 cache.
 */
export const BATCH = 64;
const RECORD = offsetof<Orbits>();
const records = memory.data(BATCH * offsetof<Orbits>(), 16);
/** The addresses of the records that still run. */
const queue = memory.data(BATCH * 4, 16);

/** Starts the orbits of four points, at a place in the batch. */
export function begin(place: i32, pointX: v128, pointY: v128): void {
  const orbits = changetype<Orbits>(records + place * RECORD);
  orbits.cx = julia ? all(offsetX) : pointX;
  orbits.cy = julia ? all(offsetY) : pointY;
  const x = julia ? pointX : add(pointX, all(offsetX));
  const y = julia ? pointY : add(pointY, all(offsetY));
  const size = squaredLength(x, y);
  orbits.x = x;
  orbits.y = y;
  orbits.seenX = x;
  orbits.seenY = y;
  orbits.last = size;
  orbits.nearest = size;
  orbits.running = f32x4.le(size, all(ESCAPED));
  orbits.count = i32x4.splat(0);
}

/**
 * Follows z ← zᵖ + c from the batch's first `length` places. Stores the smooth escape counts, which are `steps` for
 * points that never escape, and how near to 0 the orbits came.
 */
export function follow(length: i32, counts: usize, nearests: usize): void {
  const whole = <f32>(<i32>power) == power ? <i32>power : 0;
  let waiting = 0;
  for (let place = 0; place < length; place++) {
    const orbits = changetype<Orbits>(records + place * RECORD);
    store<Orbits>(queue + 4 * waiting, orbits);
    waiting += <i32>v128.any_true(orbits.running);
  }
  let taken = length;
  for (let step = 1; step <= steps && waiting; step++) {
    taken += waiting;
    waiting = advance(waiting, whole, (step & (step - 1)) == 0 || (step & 15) == 0);
  }
  work += whole ? taken : 3 * taken;

  for (let place = 0; place < length; place++) {
    const orbits = changetype<Orbits>(records + place * RECORD);
    // n + 1 − log(log|z| / log R) / log p
    const beyond = mul(log2(mul(log2(orbits.last), all(0.125))), all(perDoubling));
    const smooth = f32x4.pmin(sub(f32x4.convert_i32x4_s(orbits.count), beyond), all(<f32>steps));
    const escaped = f32x4.gt(orbits.last, all(ESCAPED));
    v128.store(counts + 16 * place, v128.bitselect(smooth, all(<f32>steps), escaped));
    v128.store(nearests + 16 * place, f32x4.sqrt(orbits.nearest));
  }
}

/** Iterates each queued orbit once, and gives how many still run. `whole` is the power, or 0 for a fractional one. */
function advance(waiting: i32, whole: i32, remember: bool): i32 {
  const topBit = 1 << (31 - clz(whole));
  const near = all(cycleTolerance);
  const folded = ship;
  let left = 0;
  for (let i = 0; i < waiting; i++) {
    const orbits = load<Orbits>(queue + 4 * i);
    let x = orbits.x;
    let y = orbits.y;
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
      const length = exp2(mul(log2(squaredLength(x, y)), all(power / 2)));
      const turns = mul(turnsOf(x, y), all(power));
      re = mul(length, cosTurns(turns));
      im = mul(length, cosTurns(sub(turns, all(0.25))));
    }
    x = add(re, orbits.cx);
    y = add(im, orbits.cy);
    const size = squaredLength(x, y);
    // Lanes that have stopped go on computing, and are ignored.
    const ran = orbits.running;
    const last = v128.bitselect(size, orbits.last, ran);
    // Brent's cycle test: an orbit that comes back to where it was is periodic, and never escapes.
    const moving = f32x4.gt(squaredLength(sub(x, orbits.seenX), sub(y, orbits.seenY)), near);
    const running = v128.and(ran, v128.and(moving, f32x4.le(size, all(ESCAPED))));
    orbits.x = x;
    orbits.y = y;
    orbits.last = last;
    orbits.nearest = f32x4.pmin(orbits.nearest, last);
    orbits.count = i32x4.sub(orbits.count, ran);
    orbits.running = running;
    if (remember) {
      orbits.seenX = x;
      orbits.seenY = y;
    }
    store<Orbits>(queue + 4 * left, orbits);
    left += <i32>v128.any_true(running);
  }
  return left;
}
