import { clamp } from "../math/scalar.ts";
import { blur } from "./blur.ts";
import { covering, pixelSize } from "./bounds.ts";
import { type Bounds, isOpaque, type Raster } from "./source.ts";

/** What can draw samples to a point. */
export const SAMPLING_MODES = ["even", "darkness", "light", "edges", "height", "motion", "presence"] as const;
export type SamplingMode = (typeof SAMPLING_MODES)[number];

/** Whether a mode reads a raster's `motion`. Those tones are never stretched or fitted, or the least stir in a still room would count as much as a dancer. */
export const readsMotion = (by: SamplingMode): boolean => by === "motion" || by === "presence";

/** How much of one quality each cell of a grid over a source has. */
export interface Tones {
  readonly width: number;
  readonly height: number;
  /** From 0 to 1, stretched to fill that range. */
  readonly values: Float32Array;
  /** From 0 to 255. */
  readonly alphas: Uint8Array;
}

/** The fewest and the most cells along the long side. */
const CELLS = [64, 640] as const;
/** The share of cells at each end that stretching may clip, so that a few specks do not set the range. */
const CLIPPED = 0.005;
/** A range narrower than this is rounding, not a picture. */
const FLAT = 1e-3;

/** Stretches values in place. A flat grid becomes all 1, so it is sampled evenly. */
function stretch(values: Float32Array, alphas: Uint8Array): void {
  const seen = new Uint32Array(4096);
  const top = seen.length - 1;
  let count = 0;
  for (let i = 0; i < values.length; i++) {
    if (alphas[i] === 0) continue;
    seen[(clamp(values[i]) * top) | 0]++;
    count++;
  }
  for (const clipped of [CLIPPED * count, 0]) {
    let low = 0;
    let high = top;
    for (let sum = seen[low]; sum <= clipped && low < top; sum += seen[low]) low++;
    for (let sum = seen[high]; sum <= clipped && high > 0; sum += seen[high]) high--;
    if (high - low < FLAT * top) continue;
    const scale = 1 / (high - low - 1);
    for (let i = 0; i < values.length; i++) values[i] = clamp((values[i] * top - low - 1) * scale);
    return;
  }
  values.fill(1);
}

/** The size of the step in color across each cell, softened so that an edge has some width. */
function edgesOf(planes: readonly Float32Array[], width: number): Float32Array {
  const edges = new Float32Array(planes[0].length);
  for (const plane of planes) {
    for (let row = 0; row < plane.length; row += width) {
      const up = row > 0 ? width : 0;
      const down = row + width < plane.length ? width : 0;
      for (let x = 0, i = row; x < width; x++, i++) {
        const across = plane[x < width - 1 ? i + 1 : i] - plane[x > 0 ? i - 1 : i];
        const along = plane[i + down] - plane[i - up];
        edges[i] += across * across + along * along;
      }
    }
  }
  // The second root keeps soft edges in sight beside hard ones.
  for (let i = 0; i < edges.length; i++) edges[i] = Math.sqrt(Math.sqrt(edges[i] / (2 * planes.length)));
  return blur(edges, width, 1);
}

/** Measures the part of a raster that shows in `frame`. Even sampling of an opaque raster needs one cell. */
export function tonesOf(raster: Raster, frame: Bounds, by: SamplingMode): Tones {
  const opaque = isOpaque(raster);
  if (opaque && by === "even")
    return { width: 1, height: 1, values: Float32Array.of(1), alphas: Uint8Array.of(255) };

  const perUnit = raster.width / covering(raster, frame).width;
  // With clear pixels about, each pixel is a cell, so that no sample lands on one.
  const { width, height } = pixelSize(frame, clamp(perUnit, CELLS[0], opaque ? CELLS[1] : Infinity));
  const span = opaque && perUnit > 1.5 * CELLS[1] ? 2 : 1;
  /** The pixels read for each cell along one axis, `span` of them. */
  const under = (cells: number, length: number, pixels: number): Int32Array =>
    Int32Array.from({ length: cells * span }, (_, i) =>
      clamp(Math.floor(pixels / 2 + ((i + 0.5) / (cells * span) - 0.5) * length * perUnit), 0, pixels - 1),
    );
  const columns = under(width, frame.width, raster.width);
  const rows = under(height, frame.height, raster.height);

  const { rgba, motion } = raster;
  const heights = by === "height" ? raster.heights : undefined;
  const moves = readsMotion(by);
  const alphas = new Uint8Array(width * height);
  const planes = Array.from({ length: by === "edges" ? 3 : 1 }, () => new Float32Array(alphas.length));
  const [first, second, third] = planes;
  const share = 1 / (span * span);
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y] * raster.width;
    const cells = (y >> (span - 1)) * width;
    for (let x = 0; x < columns.length; x++) {
      const cell = cells + (x >> (span - 1));
      const pixel = row + columns[x];
      const red = rgba[4 * pixel];
      const green = rgba[4 * pixel + 1];
      const blue = rgba[4 * pixel + 2];
      const alpha = (alphas[cell] = rgba[4 * pixel + 3]);
      if (by === "edges") {
        // Colors fade to gray as they clear, so that the outline of a black or a white shape is an edge.
        const weight = (share * alpha) / (255 * 255);
        first[cell] += (red - 128) * weight;
        second[cell] += (green - 128) * weight;
        third[cell] += (blue - 128) * weight;
      } else if (heights) first[cell] += heights[pixel] * share;
      else if (moves) first[cell] += (motion ? motion[pixel] / 255 : 1) * share;
      else if (by !== "even") {
        const luma = (0.299 * red + 0.587 * green + 0.114 * blue) / 255;
        first[cell] += (by === "light" ? luma : 1 - luma) * share;
      }
    }
  }
  const values = by === "edges" ? edgesOf(planes, width) : first;
  if (!moves) stretch(values, alphas);
  return { width, height, values, alphas };
}
