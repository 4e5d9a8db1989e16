import { clamp } from "../math/scalar.ts";
import { blur } from "./blur.ts";
import { Recent } from "./recent.ts";
import type { Bounds, Source } from "./source.ts";

/** Smoothed heights with their slopes: ground to walk on, and a grid for a field to light. */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  /** For each cell its height, then its slope across and down, in height per source unit. */
  readonly data: Float32Array;
  readonly bounds: Bounds;
}

/** Cells along a source's long side. */
const CELLS = 640;
const terrains = new Recent<Terrain>(3);

/** The terrain of a grid of heights laid over some bounds, blurred over about `smoothing` source units. */
export function createTerrain(raw: Float32Array, width: number, bounds: Bounds, smoothing: number): Terrain {
  const height = raw.length / width;
  const perUnit = width / bounds.width;
  const heights = blur(raw, width, Math.round(smoothing * perUnit));
  const data = new Float32Array(3 * raw.length);
  for (let y = 0, cell = 0; y < height; y++) {
    for (let x = 0; x < width; x++, cell++) {
      data[3 * cell] = heights[cell];
      data[3 * cell + 1] =
        ((heights[x < width - 1 ? cell + 1 : cell] - heights[x > 0 ? cell - 1 : cell]) * perUnit) / 2;
      data[3 * cell + 2] =
        ((heights[y < height - 1 ? cell + width : cell] - heights[y > 0 ? cell - width : cell]) * perUnit) /
        2;
    }
  }
  return { width, height, data, bounds };
}

/** A source's terrain, blurred over about `smoothing` source units. It is made again only when the source changes. */
export function terrainOf(source: Source, smoothing: number): Terrain {
  const { bounds, layers } = source;
  const key = [
    Math.round(smoothing * CELLS),
    bounds.width,
    bounds.height,
    ...layers.flatMap(({ raster, weight }) => [raster, weight]),
  ];
  return terrains.get(key, () => {
    const [width, height] = [bounds.width, bounds.height].map((side) =>
      Math.max(2, Math.round(side * CELLS)),
    );
    const heights = new Float32Array(width * height);
    for (let row = 0, cell = 0; row < height; row++) {
      const y = bounds.top + (bounds.height * (row + 0.5)) / height;
      for (let column = 0; column < width; column++) {
        heights[cell++] = source.heightAt(bounds.left + (bounds.width * (column + 0.5)) / width, y);
      }
    }
    return createTerrain(heights, width, bounds, Math.round(smoothing * CELLS) / CELLS);
  });
}

/** Writes the height and the two slopes at a point to `out`. */
export function groundAt(
  { width, height, data, bounds }: Terrain,
  x: number,
  y: number,
  out: Float32Array,
): void {
  const u = clamp(((x - bounds.left) / bounds.width) * width - 0.5, 0, width - 1.001);
  const v = clamp(((y - bounds.top) / bounds.height) * height - 0.5, 0, height - 1.001);
  const column = Math.floor(u);
  const row = Math.floor(v);
  for (let i = 0, at = 3 * (row * width + column); i < 3; i++, at++) {
    const below = at + 3 * width;
    const upper = data[at] + (data[at + 3] - data[at]) * (u - column);
    const lower = data[below] + (data[below + 3] - data[below]) * (u - column);
    out[i] = upper + (lower - upper) * (v - row);
  }
}
