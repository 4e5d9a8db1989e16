// Full-range RGB to Rec. 709 studio-range 4:2:0. Coefficients are in 1/32768 and sum exactly to 219/255 and 0.

function pair(low: i32, high: i32): v128 {
  return i32x4.splat((high << 16) | (low & 0xffff));
}

/** Four weighted sums of pixels split into their first and third bytes, and their second and fourth. */
function weigh(outer: v128, inner: v128, outerWeights: v128, innerWeights: v128, offset: v128): v128 {
  return i32x4.add(
    i32x4.add(i32x4.dot_i16x8_s(outer, outerWeights), i32x4.dot_i16x8_s(inner, innerWeights)),
    offset,
  );
}

function toBytes(low: v128, high: v128, shift: i32): v128 {
  const words = i16x8.narrow_i32x4_s(i32x4.shr_s(low, shift), i32x4.shr_s(high, shift));
  return i8x16.narrow_i16x8_u(words, words);
}

/** Adds neighbors among eight pixels' channel pairs. */
function addAcross(left: v128, right: v128): v128 {
  return i16x8.add(v128.shuffle<i32>(left, right, 0, 2, 4, 6), v128.shuffle<i32>(left, right, 1, 3, 5, 7));
}

/** Converts RGBA or BGRA pixels to three planes. Both sides are even, and the width is at least 8. */
export function convert(pixels: usize, planes: usize, width: i32, height: i32, blueFirst: bool): void {
  const yOuter = blueFirst ? pair(2032, 5983) : pair(5983, 2032);
  const uOuter = blueFirst ? pair(14392, -3298) : pair(-3298, 14392);
  const vOuter = blueFirst ? pair(-1320, 14392) : pair(14392, -1320);
  const yInner = pair(20127, 0);
  const uInner = pair(-11094, 0);
  const vInner = pair(-13072, 0);
  const yOffset = i32x4.splat((16 << 15) + (1 << 14));
  const colorOffset = i32x4.splat((128 << 17) + (1 << 16));
  const lowBytes = i16x8.splat(0xff);
  const area = width * height;

  for (let y = 0; y < height; y += 2) {
    for (let next = 0; next < width; next += 8) {
      // The last eight pixels of a row may overlap the eight before.
      const x = min(next, width - 8);
      let outer = i16x8.splat(0);
      let inner = i16x8.splat(0);
      for (let row = y; row < y + 2; row++) {
        const at = row * width + x;
        const left = v128.load(pixels + (at << 2));
        const right = v128.load(pixels + (at << 2), 16);
        const outerLeft = v128.and(left, lowBytes);
        const outerRight = v128.and(right, lowBytes);
        const innerLeft = i16x8.shr_u(left, 8);
        const innerRight = i16x8.shr_u(right, 8);
        const luma = toBytes(
          weigh(outerLeft, innerLeft, yOuter, yInner, yOffset),
          weigh(outerRight, innerRight, yOuter, yInner, yOffset),
          15,
        );
        v128.store64_lane(planes + at, luma, 0);
        outer = i16x8.add(outer, addAcross(outerLeft, outerRight));
        inner = i16x8.add(inner, addAcross(innerLeft, innerRight));
      }
      const color = toBytes(
        weigh(outer, inner, uOuter, uInner, colorOffset),
        weigh(outer, inner, vOuter, vInner, colorOffset),
        17,
      );
      const u = planes + area + (y >> 1) * (width >> 1) + (x >> 1);
      v128.store32_lane(u, color, 0);
      v128.store32_lane(u + (area >> 2), color, 1);
    }
  }
}
