export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function mad(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

export function saturate(value: v128): v128 {
  return f32x4.pmin(all(1), f32x4.pmax(all(0), value));
}

/** Rounds numbers near 0. Adding 1.5 × 2²³ leaves the result in a float's low bits, sooner than converting does. */
export function whole(value: v128): v128 {
  return i32x4.sub(f32x4.add(value, all(12582912)), all(12582912));
}

/** Four pixels' channels, from 0 to 255, as their bytes. */
export function pack(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  const bytes = i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(whole(red), whole(green)),
    i16x8.narrow_i32x4_s(whole(blue), whole(alpha)),
  );
  return i8x16.swizzle(bytes, i8x16(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
}

/** One of four pixels' bytes, as floats. */
export function channel(four: v128, shift: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(four, shift), i32x4.splat(255)));
}

/** One lane in all four. */
export function lane0(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 0, 0, 0, 0);
}

export function lane1(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 1, 1, 1, 1);
}

export function lane2(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 2, 2, 2, 2);
}

export function lane3(vector: v128): v128 {
  return v128.shuffle<f32>(vector, vector, 3, 3, 3, 3);
}
