import type { WeightGrid, WinnerGrid } from "../../engine/map-grids.ts";
import type { Grid } from "../../engine/painter.ts";
import { columns } from "../lattice.ts";

/** A map's weights or winners as plain numbers. */
export function toGrid(input: WeightGrid | WinnerGrid): Grid {
  const { som } = input;
  if ("first" in input) {
    const { width, height, wrap, dimensions } = som;
    return { width, height, wrap, data: columns(som.weights(), dimensions, input.first, input.count) };
  }
  const { picture, width = picture.width, height = picture.height } = input.pixels;
  const data = new Float32Array(2 * width * height);
  som.mapPixels(input.pixels).forEach((node, i) => {
    data[2 * i] = node % som.width;
    data[2 * i + 1] = Math.floor(node / som.width);
  });
  return { width, height, data };
}
