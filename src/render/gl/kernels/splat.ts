// Sums dots into a raster of four floats a pixel, with the weights of the dots' fragment shader in lattice-shaders.ts.

/** A quadratic B-spline at four distances from its center, in knots. */
function shares(offsets: v128): v128 {
  const away = f32x4.abs(offsets);
  const zero = f32x4.splat(0);
  const outer = f32x4.pmax(f32x4.sub(f32x4.splat(1.5), away), zero);
  const inner = f32x4.pmax(f32x4.sub(f32x4.splat(0.5), away), zero);
  return f32x4.sub(
    f32x4.mul(f32x4.splat(0.5), f32x4.mul(outer, outer)),
    f32x4.mul(f32x4.splat(1.5), f32x4.mul(inner, inner)),
  );
}

/** Stores the weights of `count` pixels in a line, of which the first lies `offset` pixels from a dot's center. */
function weigh(weights: usize, count: i32, offset: f32, perKnot: v128): void {
  for (let i = 0; i < count; i += 4) {
    const offsets = f32x4.add(f32x4.splat(offset + <f32>i), f32x4(0, 1, 2, 3));
    v128.store(weights + (i << 2), shares(f32x4.mul(offsets, perKnot)));
  }
}

/**
 * Adds dots to the sums. Each has four floats of ink, and a spot of four more: its center in pixels, the distance
 * between its B-spline's knots, and one to spare. The 4 KB at address 0 hold one dot's weights across and down.
 */
export function splat(inks: usize, spots: usize, count: i32, sums: usize, width: i32, height: i32): void {
  for (let dot = inks, spot = spots; dot < inks + (count << 4); dot += 16, spot += 16) {
    const x = load<f32>(spot) - 0.5;
    const y = load<f32>(spot, 4) - 0.5;
    const reach: f32 = 1.5 * load<f32>(spot, 8);
    const isSeen = x > -reach && y > -reach && x - reach < <f32>width && y - reach < <f32>height;
    if (!(isSeen && load<f32>(dot, 12) > 0)) continue;
    const left = max(<i32>ceil(x - reach), 0);
    const top = max(<i32>ceil(y - reach), 0);
    const wide = min(<i32>ceil(x + reach), width) - left;
    const high = min(<i32>ceil(y + reach), height) - top;
    const perKnot = f32x4.splat(<f32>1.5 / reach);
    weigh(0, wide, <f32>left - x, perKnot);
    weigh(2048, high, <f32>top - y, perKnot);
    for (let row = 0; row < high; row++) {
      const ink = f32x4.mul(v128.load(dot), v128.load32_splat(row << 2, 2048));
      let at = sums + (((top + row) * width + left) << 4);
      for (let column = 0; column < wide; column++, at += 16)
        v128.store(at, f32x4.add(v128.load(at), f32x4.mul(ink, v128.load32_splat(column << 2))));
    }
  }
}

/** Writes the sums as half floats, which are never negative, and sets them back to zero. */
export function takeHalves(sums: usize, halves: usize, pixels: i32): void {
  for (let pixel = 0; pixel < pixels; pixel++) {
    const sum = f32x4.pmin(v128.load(sums + (pixel << 4)), f32x4.splat(60000));
    // A half float's exponent is biased by 112 less, and it has 13 fewer bits of fraction.
    const bits = i32x4.shr_s(i32x4.sub(sum, i32x4.splat((112 << 23) - (1 << 12))), 13);
    v128.store64_lane(halves + (pixel << 3), i16x8.narrow_i32x4_u(bits, bits), 0);
    v128.store(sums + (pixel << 4), f32x4.splat(0));
  }
}
