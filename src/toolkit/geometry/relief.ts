import type { Grid } from "../../sketch/painter.ts";

/**
 * Some values as heights from 0 to 1, with their mean at a half. The steps between them are set by their spread,
 * but for one under `least`, so that a level map stays level.
 */
export function evenOut(values: Float32Array, least: number): Float32Array {
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) {
    sum += values[i];
    squares += values[i] * values[i];
  }
  const mean = sum / values.length;
  const scale = 1 / Math.sqrt(Math.max(0, squares / values.length - mean * mean) + least * least);
  const heights = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const score = (values[i] - mean) * scale;
    heights[i] = 0.5 + (0.5 * score) / Math.sqrt(4 + score * score);
  }
  return heights;
}

/**
 * A grid of heights as one that a field can light: each cell holds its height, and how much that rises in one
 * cell to the right and in one cell down. Slopes taken in a shader would show the steps of the GPU's filter.
 */
export function slopes({ width, height, data: heights, wrap }: Grid): Grid {
  const data = new Float32Array(3 * heights.length);
  for (let y = 0, cell = 0; y < height; y++) {
    const up = (y > 0 ? y - 1 : wrap ? height - 1 : y) * width;
    const down = (y < height - 1 ? y + 1 : wrap ? 0 : y) * width;
    for (let x = 0; x < width; x++, cell++) {
      const left = x > 0 ? x - 1 : wrap ? width - 1 : x;
      const right = x < width - 1 ? x + 1 : wrap ? 0 : x;
      data[3 * cell] = heights[cell];
      data[3 * cell + 1] = (heights[cell - x + right] - heights[cell - x + left]) / 2;
      data[3 * cell + 2] = (heights[down + x] - heights[up + x]) / 2;
    }
  }
  return { width, height, data, wrap };
}
