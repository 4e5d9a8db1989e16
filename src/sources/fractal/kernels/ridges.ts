import { add, all, mad, mix, mul, saturate, sub } from "./lanes";

let seed = 0;
let octaves: f32 = 0;
let driftX: f32 = 0;
let driftY: f32 = 0;

/** The last of a fractional number of octaves fades in. The octaves are rotated, so each drifts in another direction. */
export function setRidges(seedValue: i32, octaveCount: f32, x: f32, y: f32): void {
  seed = seedValue;
  octaves = octaveCount;
  driftX = x;
  driftY = y;
}

/** The height at (u, v) of a plane through a lattice point, tilted by that point's hash. */
function slope(key: v128, u: v128, v: v128): v128 {
  const hash = i32x4.mul(v128.xor(key, i32x4.shr_u(key, 15)), i32x4.splat(0x2c1b3c6d));
  return add(mul(f32x4.convert_i32x4_s(hash), u), mul(f32x4.convert_i32x4_s(i32x4.shl(hash, 10)), v));
}

function fade(t: v128): v128 {
  return mul(mul(mul(t, t), t), mad(mad(t, all(6), -15), t, 10));
}

/** Ken Perlin's gradient noise, within ±1. */
function noise(x: v128, y: v128, salt: i32): v128 {
  const column = f32x4.floor(x);
  const row = f32x4.floor(y);
  const u = sub(x, column);
  const v = sub(y, row);
  const u1 = sub(u, all(1));
  const v1 = sub(v, all(1));
  const stepX = i32x4.splat(0x9e3779b1);
  const stepY = i32x4.splat(0x85ebca77);
  const left = i32x4.add(i32x4.mul(i32x4.trunc_sat_f32x4_s(column), stepX), i32x4.splat(salt));
  const right = i32x4.add(left, stepX);
  const top = i32x4.mul(i32x4.trunc_sat_f32x4_s(row), stepY);
  const bottom = i32x4.add(top, stepY);
  const across = fade(u);
  const upper = mix(slope(v128.xor(left, top), u, v), slope(v128.xor(right, top), u1, v), across);
  const lower = mix(slope(v128.xor(left, bottom), u, v1), slope(v128.xor(right, bottom), u1, v1), across);
  return mul(mix(upper, lower, fade(v)), all(1 / 2147483648.0));
}

/** F. Kenton Musgrave's ridged multifractal, from 0 to 1: detail gathers on the ridges and leaves valleys smooth. */
export function ridges(pointX: v128, pointY: v128): v128 {
  let x = add(pointX, all(0.37));
  let y = add(pointY, all(0.61));
  let height = all(0);
  let gate = all(1);
  let amplitude: f32 = 0.52;
  for (let octave = 0; <f32>octave < octaves; octave++) {
    const wave = noise(add(x, all(driftX)), add(y, all(driftY)), (seed * 31 + octave) * 0x27d4eb2f);
    const ridge = saturate(mad(f32x4.abs(wave), all(-1.9), 1));
    const signal = mul(mul(ridge, ridge), gate);
    height = add(height, mul(signal, all(amplitude * min<f32>(1, octaves - <f32>octave))));
    gate = saturate(mad(signal, all(1.1), 0.18));
    amplitude *= 0.52;
    // Twice as fine, and turned so that the lattices of the octaves never line up.
    const turned = sub(mul(x, all(1.6)), mul(y, all(1.2)));
    y = add(mul(x, all(1.2)), mul(y, all(1.6)));
    x = turned;
  }
  return saturate(height);
}
