// Marks' points, and the curves through them.

/** A point is two vectors: x, y, depth and width; and an OKLab color and opacity. */
export const POINT: usize = 32;
/** The most pieces that one stretch of a curve is cut into. */
export const MAX_CUTS: usize = 12;

let used: usize = 0;
let gathered: usize = 0;
export let pointCount: u32 = 0;

/** Frees all memory for the next marks. */
export function begin(): void {
  used = __heap_base;
}

/** Grows the memory to hold an address. */
export function reserve(end: usize): void {
  const pages = i32(end >> 16) + 1 - memory.size();
  if (pages > 0) memory.grow(pages);
}

export function allocate(bytes: usize): usize {
  const start = (used + 15) & ~15;
  reserve((used = start + bytes));
  return start;
}

/** A path that names a point past the last one gets a point of NaNs, which is not drawn. */
export function pointAt(index: u32): usize {
  return gathered + min(index, pointCount) * POINT;
}

/** Interleaves marks' arrays into points. A step is the bytes from one point's value to the next, or 0 if all share it. */
export function gather(
  count: u32,
  places: usize,
  depths: usize,
  depthStep: usize,
  widths: usize,
  widthStep: usize,
  colors: usize,
  colorStep: usize,
  opacities: usize,
  opacityStep: usize,
): usize {
  pointCount = count;
  let at = (gathered = allocate((count + 1) * POINT));
  for (let i: u32 = 0; i < count; i++, at += POINT) {
    store<u64>(at, load<u64>(places + 8 * i));
    store<u32>(at, load<u32>(depths + depthStep * i), 8);
    store<u32>(at, load<u32>(widths + widthStep * i), 12);
    v128.store(at, v128.load(colors + colorStep * i), 16);
    store<u32>(at, load<u32>(opacities + opacityStep * i), 28);
  }
  memory.fill(at, 0xff, POINT);
  return gathered;
}

export function isClosed(path: usize, length: i32): bool {
  return length > 2 && load<u32>(path) == load<u32>(path + 4 * (length - 1));
}

function times(vector: v128, factor: f32): v128 {
  return f32x4.mul(vector, f32x4.splat(factor));
}

/**
 * Writes a path's points to `out` and returns how many there are. With a `tolerance` above 0 it follows a
 * Catmull-Rom spline, cut just finely enough to stay about that near the true curve.
 */
export function trace(path: usize, length: i32, tolerance: f64, out: usize): i32 {
  const last = length - 1;
  const closed = isClosed(path, length);
  let at = out;
  for (let i = 0; i <= last; i++) {
    const from = pointAt(load<u32>(path + 4 * i));
    const b = v128.load(from);
    const color = v128.load(from, 16);
    v128.store(at, b);
    v128.store(at, color, 16);
    at += POINT;
    if (i == last || tolerance == 0) continue;

    const to = pointAt(load<u32>(path + 4 * i, 4));
    // The four points are taken relative to the second, which keeps 32 bits exact enough.
    const a = f32x4.sub(v128.load(pointAt(load<u32>(path + 4 * (i > 0 ? i - 1 : closed ? last - 1 : 0)))), b);
    const c = f32x4.sub(v128.load(to), b);
    const d = f32x4.sub(
      v128.load(pointAt(load<u32>(path + 4 * (i + 1 < last ? i + 2 : closed ? 1 : last)))),
      b,
    );
    // The spline's middle lies this far across the chord; cutting in n divides that by n².
    const bow = f32x4.add(a, d);
    const dx: f64 = f32x4.extract_lane(c, 0);
    const dy: f64 = f32x4.extract_lane(c, 1);
    const area = (f64(f32x4.extract_lane(bow, 0)) * dy - f64(f32x4.extract_lane(bow, 1)) * dx) / 16;
    const allowed = tolerance * tolerance * (dx * dx + dy * dy);
    if (!(area * area > allowed)) continue;
    const cuts = f32(min(f64(MAX_CUTS), ceil(sqrt(sqrt((area * area) / allowed)))));
    const change = f32x4.sub(v128.load(to, 16), color);
    for (let cut: f32 = 1; cut < cuts; cut++, at += POINT) {
      const t = cut / cuts;
      const u: f32 = 1 - t;
      const ends = times(f32x4.add(times(a, u), times(d, t)), -0.5 * t * u);
      const curved = f32x4.add(ends, times(c, t * (0.5 + t * (2 - 1.5 * t))));
      v128.store(at, f32x4.add(b, v128.shuffle<f32>(curved, times(c, t), 0, 1, 6, 7)));
      v128.store(at, f32x4.add(color, times(change, t)), 16);
    }
  }
  return i32((at - out) / POINT);
}
