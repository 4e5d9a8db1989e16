// Arithmetic on four float32 lanes. The functions are polynomials, so they give the same bits everywhere.

export function all(x: f32): v128 {
  return f32x4.splat(x);
}

export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

/** a * b + c, rounded twice. */
export function mad(a: v128, b: v128, c: f32): v128 {
  return f32x4.add(f32x4.mul(a, b), f32x4.splat(c));
}

export function mix(from: v128, to: v128, t: v128): v128 {
  return add(from, mul(sub(to, from), t));
}

export function squaredLength(x: v128, y: v128): v128 {
  return add(mul(x, x), mul(y, y));
}

/** Clamps lanes to 0 … 1. NaN becomes 0. */
export function saturate(x: v128): v128 {
  return f32x4.pmin(all(1), f32x4.pmax(all(0), x));
}

/** For x above 0: the exponent, and the series 2 atanh((m − 1) / (m + 1)) for a mantissa m from √½ to √2. */
export function log2(x: v128): v128 {
  const exponent = i32x4.shr_s(i32x4.sub(x, all(0.70710678)), 23);
  const mantissa = i32x4.sub(x, i32x4.shl(exponent, 23));
  const t = f32x4.div(sub(mantissa, all(1)), add(mantissa, all(1)));
  const tt = mul(t, t);
  return add(f32x4.convert_i32x4_s(exponent), mul(t, mad(mad(tt, all(0.5897), 0.961659), tt, 2.88539)));
}

/** Taylor's series about the nearest whole number, for x up to 127. */
export function exp2(x: v128): v128 {
  const held = f32x4.pmax(all(-60), x);
  // Adding 1.5 × 2²³ rounds to a whole number and leaves it in the low bits.
  const rounded = add(held, all(12582912));
  const f = sub(held, sub(rounded, all(12582912)));
  const series = mad(mad(mad(mad(f, all(0.009676), 0.055922), f, 0.240221), f, 0.693121), f, 1);
  return i32x4.add(series, i32x4.shl(rounded, 23));
}

/** The angle of (x, y) in turns, from −½ to ½ (Abramowitz and Stegun, 4.4.49). */
export function turnsOf(x: v128, y: v128): v128 {
  const across = f32x4.abs(x);
  const up = f32x4.abs(y);
  const t = f32x4.div(f32x4.pmin(across, up), add(f32x4.pmax(across, up), all(1e-30)));
  const tt = mul(t, t);
  const series = mad(
    mad(mad(mad(tt, all(0.0208351), -0.085133), tt, 0.180141), tt, -0.3302995),
    tt,
    0.999866,
  );
  let turns = mul(mul(t, all(0.15915494)), series);
  turns = v128.bitselect(sub(all(0.25), turns), turns, f32x4.gt(up, across));
  turns = v128.bitselect(sub(all(0.5), turns), turns, f32x4.lt(x, all(0)));
  return v128.xor(turns, v128.and(y, i32x4.splat(0x80000000)));
}

/** The cosine of an angle in turns: the sine's series, a quarter turn away. */
export function cosTurns(turns: v128): v128 {
  const t = mul(sub(all(0.25), f32x4.abs(sub(turns, f32x4.nearest(turns)))), all(6.2831853));
  const tt = mul(t, t);
  return mul(t, mad(mad(mad(tt, all(-0.00018363), 0.00830629), tt, -0.16664824), tt, 0.9999966));
}
