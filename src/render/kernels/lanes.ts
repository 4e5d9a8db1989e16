// V8 builds a constant vector from three or four instructions wherever it is used, so those of inner loops are loaded.
const FLOATS = memory.data<f32>([1, 255, 12582912, 0, 0, 1, 2, 3], 16);
const WORDS = memory.data<u32>([0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703, 255], 16);

export function ones(): v128 {
  return v128.load32_splat(FLOATS);
}

export function fullLevel(): v128 {
  return v128.load32_splat(FLOATS, 4);
}

/** 0, 1, 2 and 3. */
export function ramp(): v128 {
  return v128.load(FLOATS, 16);
}

export function all(value: f32): v128 {
  return f32x4.splat(value);
}

export function mad(a: v128, b: v128, c: v128): v128 {
  return f32x4.add(f32x4.mul(a, b), c);
}

export function saturate(value: v128): v128 {
  return f32x4.pmin(ones(), f32x4.pmax(all(0), value));
}

/** Rounds numbers near 0. Adding 1.5 × 2²³ leaves the result in a float's low bits, sooner than converting does. */
export function whole(value: v128): v128 {
  const magic = v128.load32_splat(FLOATS, 8);
  return i32x4.sub(f32x4.add(value, magic), magic);
}

/** Four pixels' channels, from 0 to 255, as their bytes. */
export function pack(red: v128, green: v128, blue: v128, alpha: v128): v128 {
  const bytes = i8x16.narrow_i16x8_u(
    i16x8.narrow_i32x4_s(whole(red), whole(green)),
    i16x8.narrow_i32x4_s(whole(blue), whole(alpha)),
  );
  return i8x16.swizzle(bytes, v128.load(WORDS));
}

/** One of four pixels' bytes, as floats. */
export function channel(four: v128, shift: i32): v128 {
  return f32x4.convert_i32x4_s(v128.and(i32x4.shr_u(four, shift), v128.load32_splat(WORDS, 16)));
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
