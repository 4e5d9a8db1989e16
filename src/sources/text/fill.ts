import type { Contour } from "./outline.ts";

/** Scan lines to a row of pixels. Across a row, coverage is exact. */
const LINES = 4;

/**
 * How much of each pixel lies inside some contours, given in pixels and within the grid, by the nonzero rule.
 * A canvas would do this a little differently on each machine.
 */
export function fill(contours: readonly Contour[], width: number, height: number): Float32Array {
  const crossings = Array.from({ length: height * LINES }, (): { x: number; winding: number }[] => []);
  for (const contour of contours) {
    for (let i = 0; i < contour.length; i += 2) {
      const next = (i + 2) % contour.length;
      const [x0, y0, x1, y1] = [contour[i], contour[i + 1] * LINES, contour[next], contour[next + 1] * LINES];
      for (let line = Math.ceil(Math.min(y0, y1) - 0.5); line + 0.5 < Math.max(y0, y1); line++)
        crossings[line].push({
          x: x0 + ((x1 - x0) * (line + 0.5 - y0)) / (y1 - y0),
          winding: y1 > y0 ? 1 : -1,
        });
    }
  }
  const coverage = new Float32Array(width * height);
  crossings.forEach((line, index) => {
    const row = Math.floor(index / LINES) * width;
    let [winding, from] = [0, 0];
    for (const crossing of line.sort((a, b) => a.x - b.x)) {
      if (winding !== 0)
        for (let x = Math.floor(from); x < crossing.x; x++)
          coverage[row + x] += (Math.min(x + 1, crossing.x) - Math.max(x, from)) / LINES;
      winding += crossing.winding;
      from = crossing.x;
    }
  });
  return coverage;
}
