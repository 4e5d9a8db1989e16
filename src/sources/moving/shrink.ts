import { Recent } from "../recent.ts";
import { type Raster, rasterWith, wordsOf } from "../source.ts";

/** Movement, presence and density are measured on frames of at most this many pixels along the long side. */
export const TRACKED = 200;

/** Averages the four bytes of two pixels at once. */
const mean = (a: number, b: number): number => ((a & b) + (((a ^ b) >> 1) & 0x7f7f7f7f)) | 0;

/** Half the size each way. Each pixel is the mean of four. */
function halve(raster: Raster): Raster {
  const [width, height] = [raster.width >> 1, raster.height >> 1];
  const from = wordsOf(raster);
  const to = new Int32Array(width * height);
  for (let y = 0, i = 0, row = raster.width; y < height; y++) {
    for (let at = 2 * y * row, end = i + width; i < end; i++, at += 2)
      to[i] = mean(mean(from[at], from[at + 1]), mean(from[at + row], from[at + row + 1]));
  }
  return rasterWith({ width, height, rgba: new Uint8Array(to.buffer) }, () => {
    const whole = raster.heights;
    return new Float32Array(to.length).map(
      (_, i) => whole[2 * (Math.floor(i / width) * raster.width + (i % width))],
    );
  });
}

const halves = new Recent<Raster>(12);

/** A raster, halved until its long side is at most `long` pixels. */
export function shrink(raster: Raster, long: number): Raster {
  const { width, height } = raster;
  if (Math.max(width, height) <= long || Math.min(width, height) < 2) return raster;
  return shrink(
    halves.get([raster.rgba], () => halve(raster)),
    long,
  );
}
