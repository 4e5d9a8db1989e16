/** Levels as two tables, so that adjusting a pixel takes only a few sums of whole numbers. */
export interface Grade {
  /** For each luma, in 256ths: an offset into `table` for red, green and blue, and the gain on a channel's own level. */
  readonly factors: Int32Array;
  readonly table: Uint8Array;
}

/** The luma of 8-bit levels. */
export const lumaOf = (red: number, green: number, blue: number): number =>
  (77 * red + 150 * green + 29 * blue) >> 8;

/** A pixel, as `wordsOf` gives it, at other levels. */
export function gradePixel(pixel: number, { factors, table }: Grade): number {
  const red = pixel & 255;
  const green = (pixel >> 8) & 255;
  const blue = (pixel >> 16) & 255;
  const at = lumaOf(red, green, blue) << 2;
  const gain = factors[at + 3];
  return (
    table[(factors[at] + Math.imul(gain, red)) >> 8] |
    (table[(factors[at + 1] + Math.imul(gain, green)) >> 8] << 8) |
    (table[(factors[at + 2] + Math.imul(gain, blue)) >> 8] << 16) |
    (pixel & 0xff000000)
  );
}

/** All of some pixels at other levels, as bytes. */
export function gradePixels(pixels: Int32Array, grade: Grade): Uint8Array {
  const graded = new Int32Array(pixels.length);
  for (let i = 0; i < pixels.length; i++) graded[i] = gradePixel(pixels[i], grade);
  return new Uint8Array(graded.buffer);
}
