import { lumaOf } from "./grade.ts";

/** Tones are compared in bands of this many levels. */
const BAND = 8;

/** A `colorSpread` over this is that of a picture in color. Sepia prints and films measure 2 to 3, and a gray room 6. */
export const MONOCHROME_SPREAD = 4;

/**
 * How far pixels' colors lie from the mean color of their own tone, in 8-bit levels. In a gray or a sepia picture,
 * tone decides color. In one in color it does not, however faint the colors are.
 */
export function colorSpread(rgba: ArrayLike<number>): number {
  const bands = Array.from({ length: 256 / BAND }, () => ({ red: 0, blue: 0, count: 0 }));
  const each = (visit: (band: (typeof bands)[number], red: number, blue: number) => void): void => {
    for (let at = 0; at < rgba.length; at += 4) {
      const luma = lumaOf(rgba[at], rgba[at + 1], rgba[at + 2]);
      if (rgba[at + 3] > 0) visit(bands[Math.floor(luma / BAND)], rgba[at] - luma, rgba[at + 2] - luma);
    }
  };
  let [spread, total] = [0, 0];
  each((band, red, blue) => {
    band.red += red;
    band.blue += blue;
    band.count++;
  });
  each((band, red, blue) => {
    spread += Math.abs(red - band.red / band.count) + Math.abs(blue - band.blue / band.count);
    total++;
  });
  return total && spread / total;
}
