import type { Lines, Path } from "../sketch/painter.ts";
import type { Frame } from "./frame.ts";
import { isClosed, pathsOf } from "./geometry.ts";

/** The points that are kept beyond each end of a visible stretch, so that its curve and its joins do not change. */
const SPARE = 2;

/** The stretches of some lines' paths that may show in a frame. */
export function visiblePaths(lines: Lines, { seen, scale }: Frame): Path[] {
  const { points, width } = lines;
  const [x, y] = [seen.left + seen.width / 2, seen.top + seen.height / 2];
  const [across, down] = [seen.width / 2 + 2 / scale, seen.height / 2 + 2 / scale];
  const shows = (a: number, b: number): boolean => {
    const [dx, dy] = [points[2 * b] - points[2 * a], points[2 * b + 1] - points[2 * a + 1]];
    // Room for the line's width and miters, and for the bow of a curve.
    const reach = Math.abs(dx) + Math.abs(dy) + (typeof width === "number" ? 2 * width : width[a] + width[b]);
    return (
      Math.abs(points[2 * a] + dx / 2 - x) < across + reach &&
      Math.abs(points[2 * a + 1] + dy / 2 - y) < down + reach
    );
  };
  return pathsOf(lines).flatMap((path) => {
    const edges = path.length - 1;
    const stretches: [from: number, to: number][] = [];
    for (let i = 0; i < edges; i++) {
      if (!shows(path[i], path[i + 1])) continue;
      const last = stretches.at(-1);
      if (last && i - SPARE <= last[1]) last[1] = i + 1 + SPARE;
      else stretches.push([i - SPARE, i + 1 + SPARE]);
    }
    if (stretches.length === 0) return [];
    const [first, last, closed] = [stretches[0], stretches.at(-1)!, isClosed(path)];
    // A ring's stretches may run across its start.
    if (closed && last[1] - edges >= first[0]) {
      if (first === last) return [path];
      first[0] = stretches.pop()![0] - edges;
    }
    return stretches.map(([from, to]) => {
      const [start, end] = closed ? [from, to] : [Math.max(from, 0), Math.min(to, edges)];
      return new Uint32Array(end - start + 1).map(
        (_, i) => path[closed ? (start + i + edges) % edges : start + i],
      );
    });
  });
}
