import { Sources } from "../sketch/source/sources.ts";
import type { Library } from "../sources/media.ts";
import type { Bounds, Source } from "../sources/source.ts";

const kept = new WeakMap<Library, Sources>();

/**
 * The OKLab colors of a picture in the library, one for each cell of a grid. The picture is cropped to the grid's
 * proportions, and its levels are fitted.
 */
export function pictureColors(
  library: Library,
  id: string,
  grid: Pick<Bounds, "width" | "height">,
): Float32Array {
  const sources = kept.get(library) ?? kept.set(library, new Sources(library)).get(library)!;
  return gridColors(sources.at({ source: id, "source.auto": 1 }, 0), grid);
}

/** A source's OKLab color in each cell of a grid, row after row. The source is cropped to the grid's proportions. */
export function gridColors(
  source: Source,
  { width, height }: Pick<Bounds, "width" | "height">,
): Float32Array {
  const cell = Math.min(source.bounds.width / width, source.bounds.height / height);
  // A tall picture loses more below than above, where a face is likely to be.
  const [left, top] = [
    (1 - cell * width) / 2,
    source.bounds.top + 0.2 * (source.bounds.height - cell * height),
  ];
  // A large cell is the mean of several points, so that fine detail does not speckle a coarse grid.
  const points = Math.min(Math.ceil(200 * cell), 4);
  const colors = new Float32Array(3 * width * height);
  const color = new Float32Array(3);
  for (let y = 0; y < height * points; y++) {
    for (let x = 0; x < width * points; x++) {
      source.colorAt(left + (cell * (x + 0.5)) / points, top + (cell * (y + 0.5)) / points, color);
      const at = 3 * (Math.floor(y / points) * width + Math.floor(x / points));
      for (let i = 0; i < 3; i++) colors[at + i] += color[i] / (points * points);
    }
  }
  return colors;
}
