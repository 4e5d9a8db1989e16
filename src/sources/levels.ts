import { fromLinear, toLinear } from "../math/color.ts";
import { cbrt, pow } from "../math/portable.ts";
import { clamp, lerp, smoothstep } from "../math/scalar.ts";
import { costly } from "./costly.ts";
import { gradePixels, lumaOf } from "./grade.ts";
import { along, center, equalize, quantile } from "./histogram.ts";
import { Recent } from "./recent.ts";
import { type Raster, rasterWith, wordsOf } from "./source.ts";

/** How a raster's tones and colors are adjusted before a piece sees it. */
export interface Levels {
  /** From 0 to 1: how far the tones are fitted to the whole range, and dull colors brought up. */
  readonly auto: number;
  /** From 0 to 1: how strongly a gray picture is toned. One in color is left as it is. */
  readonly toning: number;
  /** Then levels up to `black` become black, and from `white` white. Swapped, they make a negative. */
  readonly black: number;
  readonly white: number;
  /** Above 1, it lightens the middle tones. */
  readonly gamma: number;
  /** Fits only the tones: faint colors are neither brought up nor toned. */
  readonly keepColors?: boolean;
  /** The tones to fit, if not the raster's own: those of the shot that it is a frame of. */
  readonly shot?: Survey;
}

/** What toning adds to red, green and blue, from black to white: indigo, teal, rust and gold. Each has no luma. */
const TONING = [
  [0, -4, -26, -34, 30, 62, 48, 20, 2],
  [0, -5, 2, 11, -12, -20, -8, 2, 0],
  [0, 36, 58, 32, -17, -60, -85, -63, -8],
].map((stops) => Float64Array.from(stops));

/** A picture's histogram of luma, and its mean distance from gray in 8-bit levels. */
export interface Survey {
  readonly counts: Float64Array;
  readonly chroma: number;
}

/** Surveys some 40,000 of a raster's pixels. */
export const survey = (raster: Raster): Survey => costly("survey", [raster], () => countTones(raster));

function countTones({ rgba, width }: Raster): Survey {
  const counts = new Float64Array(256);
  const skip = Math.ceil(Math.sqrt(rgba.length / 160_000));
  let [chroma, total] = [0, 1e-9];
  for (let row = 0; row < rgba.length; row += 4 * width * skip) {
    for (let at = row; at < row + 4 * width; at += 4 * skip) {
      const [red, green, blue, alpha] = [rgba[at], rgba[at + 1], rgba[at + 2], rgba[at + 3]];
      counts[lumaOf(red, green, blue)] += alpha;
      chroma += alpha * (Math.max(red, green, blue) - Math.min(red, green, blue));
      total += alpha;
    }
  }
  return { counts, chroma: chroma / total };
}

/** The curve that gives a picture a full range of tones. One that is nearly flat has no range to give, and keeps its own. */
function fitCurve(counts: Float64Array): Float64Array {
  const [darkest, lightest] = [quantile(counts, 0.003), quantile(counts, 0.997)];
  if (lightest - darkest < 8) return counts.map((_, bin) => bin / 255);
  // The ends go only most of the way to black and white, so that a pale picture stays light and a dark one deep.
  const [low, high] = [Math.round(0.8 * darkest), Math.round(lerp(255, lightest, 0.9))];
  return center(equalize(counts, low, high, 1.2), counts, [0.36, 0.7], 1.45);
}

/** The table of levels runs on this far past both ends, so that it also holds a channel to its range. */
const MARGIN = 1536;

/** A raster with other levels. Its heights follow its tones. */
function applyLevels(raster: Raster, levels: Levels): Raster {
  const { auto, toning, black, white, gamma, keepColors, shot } = levels;
  const { counts, chroma } = shot ?? survey(raster);
  const fitted = fitCurve(counts).map((tone, bin) => lerp(bin / 255, tone, auto));
  const manual = (tone: number): number => pow(clamp((tone - black) / (white - black || 1e-9)), 1 / gamma);

  // A pixel's color is its luma plus a difference in each channel, and the two are adjusted apart, which keeps its hue.
  const vivid = keepColors ? 1 : lerp(1, clamp(48 / (chroma + 1), 1, 1.7), auto * smoothstep(3, 10, chroma));
  const toned = keepColors ? 0 : toning * (1 - smoothstep(12, 26, chroma));
  // Toning takes the place of a faint color, such as sepia, which would muddy it.
  const kept = 1 - 0.7 * toned;
  const gains = fitted.map((tone, bin) => kept * Math.max(vivid, (255 * tone + 32) / (bin + 32)));
  // In 256ths, a channel comes out at its luma's offset plus its own level times the gain.
  const factors = Int32Array.from({ length: 4 * 256 }, (_, i) => {
    const [luma, gain] = [i >> 2, Math.round(256 * gains[i >> 2])];
    if (i % 4 === 3) return gain;
    return (
      256 * (MARGIN + 255 * fitted[luma] + toned * along(TONING[i % 4], fitted[luma]) + 0.5) - gain * luma
    );
  });
  const table = new Uint8Array(2 * MARGIN);
  for (let level = 0; level < 256; level++) table[MARGIN + level] = 255 * manual(level / 255) + 0.5;
  table.fill(table[MARGIN], 0, MARGIN).fill(table[MARGIN + 255], MARGIN + 256);
  const grade = { factors, table };

  const heightsOf = (): Float32Array => {
    // A height is an OKLab lightness, which for a gray is the cube root of its light.
    const lift = new Float64Array(1024).map((_, bin) => {
      const height = bin / 1023;
      return cbrt(toLinear(manual(along(fitted, fromLinear(height * height * height)))));
    });
    const heights = raster.heights.slice();
    for (let i = 0; i < heights.length; i++) heights[i] = raster.rgba[4 * i + 3] && along(lift, heights[i]);
    return heights;
  };
  const { width, height, motion, moving } = raster;
  if (!moving)
    return rasterWith({ width, height, rgba: gradePixels(wordsOf(raster), grade), motion }, heightsOf);
  // A piece reads only a few of a frame's pixels before the next one comes, so those are adjusted as they are read.
  const made: { rgba?: Uint8Array; heights?: Float32Array } = {};
  return {
    width,
    height,
    moving,
    graded: { plain: raster, grade },
    get rgba() {
      return (made.rgba ??= gradePixels(wordsOf(raster), grade));
    },
    get heights() {
      return (made.heights ??= heightsOf());
    },
  };
}

const copies = new WeakMap<Raster, Recent<Raster>>();

/** A raster at some levels, or the `known` result from another thread. The last few last as long as the raster does. */
export function withLevels(raster: Raster, levels: Levels, known?: Raster): Raster {
  const kept = copies.get(raster) ?? copies.set(raster, new Recent(3)).get(raster)!;
  const { auto, toning, black, white, gamma } = levels;
  const key = Object.values(levels);
  return kept.get(key, () =>
    auto === 0 && toning === 0 && black === 0 && white === 1 && gamma === 1
      ? raster
      : costly("levels", [raster, ...key], () => known ?? applyLevels(raster, levels)),
  );
}

/** The raster at each of the levels that it was lately asked for at, or else as it is. */
export const leveledCopies = (raster: Raster): Raster[] => copies.get(raster)?.values() ?? [raster];
