import { mixColors, toRgb } from "../../math/color.ts";
import { clamp, smoothstep } from "../../math/scalar.ts";
import { blur } from "../blur.ts";
import { pixelSize } from "../bounds.ts";
import type { Bounds, Raster } from "../source.ts";
import { fill } from "./fill.ts";
import { layOut, type Type } from "./layout.ts";

/** Words as shapes, before they have colors. */
export interface Lettering {
  readonly width: number;
  readonly height: number;
  /** How much of each pixel is ink. */
  readonly coverage: Float32Array;
  readonly heights: Float32Array;
  /** The columns that the ink starts and ends at. */
  readonly left: number;
  readonly right: number;
}

/** The colors of words: the ink runs from one to another across them. */
export interface Inks {
  readonly from: string;
  readonly to: string;
  readonly ground: string;
  /** The ground is left clear, so that only the letters are data. */
  readonly clear: boolean;
}

const LONG_SIDE = 1280;

/** Sets words in the middle of a frame, filling a share `size` of it, as rounded letters on a low mound. */
export function setLettering(type: Type, size: number, frame: Bounds): Lettering {
  const { width, height } = pixelSize(frame, LONG_SIDE);
  const contours = layOut(type, width / height);
  const low = [Infinity, Infinity];
  const high = [-Infinity, -Infinity];
  for (const contour of contours) {
    contour.forEach((value, i) => {
      low[i % 2] = Math.min(low[i % 2], value);
      high[i % 2] = Math.max(high[i % 2], value);
    });
  }
  const [across, down] = [high[0] - low[0], high[1] - low[1]];
  // Pixels to the em; none if there is no ink.
  const em = across > 0 && down > 0 ? size * Math.min((width - 2) / across, (height - 2) / down) : 0;
  const middle = [width / 2, height / 2];
  const placed = contours.map((contour) =>
    contour.map((value, i) => middle[i % 2] + (value - (low[i % 2] + high[i % 2]) / 2) * em),
  );
  const coverage = fill(placed, width, height);
  const bevel = blur(coverage, width, Math.ceil(Math.min(em, LONG_SIDE) / 36));
  const heights = blur(coverage, width, Math.ceil(Math.min(em, LONG_SIDE) / 6));
  for (let i = 0; i < heights.length; i++)
    heights[i] = clamp(0.25 * heights[i] + 0.78 * smoothstep(0.2, 1, bevel[i]));
  const half = em ? (across * em) / 2 : 1;
  return { width, height, coverage, heights, left: width / 2 - half, right: width / 2 + half };
}

/** Colors some lettering. */
export function inkLettering(
  { width, height, coverage, heights, left, right }: Lettering,
  inks: Inks,
): Raster {
  const ramp = Uint8Array.from(
    Array.from({ length: width }, (_, x) =>
      toRgb(mixColors(inks.from, inks.to, clamp((x - left) / (right - left)))),
    ).flat(),
  );
  const ground = toRgb(inks.ground);
  const rgba = new Uint8Array(4 * coverage.length);
  new Uint32Array(rgba.buffer).fill(
    new Uint32Array(Uint8Array.of(...ground, inks.clear ? 0 : 255).buffer)[0],
  );
  for (let i = 0; i < coverage.length; i++) {
    if (coverage[i] === 0) continue;
    const ink = inks.clear ? 1 : coverage[i];
    for (let channel = 0; channel < 3; channel++)
      rgba[4 * i + channel] =
        ground[channel] + (ramp[3 * (i % width) + channel] - ground[channel]) * ink + 0.5;
    if (inks.clear) rgba[4 * i + 3] = 255 * coverage[i] + 0.5;
  }
  return { width, height, rgba, heights };
}
