import type { Random, Source } from "somscape";

/** Points spread evenly over a source, whatever its tones. */
export function evenPoints({ bounds }: Source, random: Random, count: number): Float32Array {
  const points = new Float32Array(2 * count);
  for (let at = 0; at < points.length; at += 2) {
    points[at] = bounds.left + bounds.width * random.next();
    points[at + 1] = bounds.top + bounds.height * random.next();
  }
  return points;
}
