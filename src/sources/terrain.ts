import { clamp } from "../math/scalar.ts";
import { Bilinear } from "./bilinear.ts";
import { blur } from "./blur.ts";
import { costly } from "./costly.ts";
import { Recent } from "./recent.ts";
import type { Bounds, SourceLayer, Source } from "./source.ts";

/** Smoothed heights with their slopes: ground to walk on, and a grid for a field to light. */
export interface Terrain {
  readonly width: number;
  readonly height: number;
  /** For each cell its height, then its slope across and down, in height per source unit. */
  readonly data: Float32Array;
  readonly bounds: Bounds;
  readonly fixed: true;
}

const terrains = new Recent<Terrain>(10);
const mixed = new Recent<Terrain>(2);

export type TerrainShape = [smoothing: number, cells: number];
const asked = new WeakMap<Source, Recent<TerrainShape>>();

/** The terrains that were lately made of a source, which the next source will probably need too. */
export const terrainShapesOf = (source: Source): TerrainShape[] => asked.get(source)?.values() ?? [];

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
  return { width, height, data, bounds, fixed: true };
}

/**
 * A source's terrain, blurred over about `smoothing` source units, with some `cells` along its long side. It is made
 * again only when the source changes.
 */
export function terrainOf(source: Source, smoothing: number, cells = 640): Terrain {
  const { bounds, layers } = source;
  const shapes = asked.get(source) ?? asked.set(source, new Recent(3)).get(source)!;
  shapes.get([smoothing, cells], () => [smoothing, cells]);
  const parts = layers.map((layer) => layerTerrain(layer, bounds, Math.round(smoothing * cells), cells));
  if (parts.length === 1) return parts[0];
  // Blurring and slopes are linear, so a crossfade only has to mix its layers' terrains.
  return mixed.get([...parts, ...layers.map(({ weight }) => weight)], () => {
    const data = new Float32Array(parts[0].data.length);
    layers.forEach(({ weight }, layer) => {
      const part = parts[layer].data;
      for (let i = 0; i < data.length; i++) data[i] += weight * part[i];
    });
    return { ...parts[0], data };
  });
}

function layerTerrain(
  { raster, bounds: placed }: SourceLayer,
  bounds: Bounds,
  radius: number,
  cells: number,
): Terrain {
  const make = (): Terrain => {
    const [width, height] = [bounds.width, bounds.height].map((side) =>
      Math.max(2, Math.round(side * cells)),
    );
    const pixels = new Bilinear(raster, placed);
    const heights = new Float32Array(width * height);
    for (let row = 0, cell = 0; row < height; row++) {
      const y = bounds.top + (bounds.height * (row + 0.5)) / height;
      for (let column = 0; column < width; column++) {
        heights[cell++] = pixels
          .seek(bounds.left + (bounds.width * (column + 0.5)) / width, y)
          .value(raster.heights, 1, 0);
      }
    }
    return createTerrain(heights, width, bounds, radius / cells);
  };
  const key = [raster, radius, cells, bounds.width, bounds.height, placed.width];
  return terrains.get(key, () => costly("terrain", key, make));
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
