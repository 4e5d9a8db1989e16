import type { Mesh } from "../../sketch/painter.ts";
import { toHex } from "../../math/color.ts";
import type { Frame } from "../frame.ts";
import { DEPTH, LAB, OPACITY, place, type PagePoint, pointsOf } from "./strokes.ts";
import type { Triangle } from "./hidden-lines.ts";

/** A polygon of one flat color. */
export interface Fill {
  readonly corners: PagePoint[];
  readonly color: string;
  readonly opacity: number;
}

/** A mesh's triangles on the page. Those that share a point share its array. */
export function placeTriangles(mesh: Mesh, frame: Frame): Triangle[] {
  const points = pointsOf(place(mesh, 0, frame));
  const { triangles } = mesh;
  return Array.from({ length: triangles.length / 3 }, (_, i): Triangle => [
    points[triangles[3 * i]],
    points[triangles[3 * i + 1]],
    points[triangles[3 * i + 2]],
  ]).filter((corners) => corners.every(([x, y]) => Number.isFinite(x + y)));
}

const mean = (points: readonly PagePoint[], at: number): number =>
  points.reduce((sum, point) => sum + point[at], 0) / points.length;

/** Triangles as flat polygons, from far to near. A fan all round one point, such as a pane, becomes one polygon. */
export function flatten(triangles: readonly Triangle[]): Fill[] {
  const shapes: { corners: PagePoint[]; blended: PagePoint[] }[] = [];
  for (let first = 0, last = 0; first < triangles.length; first = ++last) {
    const [hub, start] = triangles[first];
    while (triangles[last + 1]?.[0] === hub && triangles[last + 1][1] === triangles[last][2]) last++;
    const fan = triangles.slice(first, last + 1);
    if (triangles[last][2] === start)
      shapes.push({ corners: fan.map(([, rim]) => rim), blended: fan.flat() });
    else for (const triangle of fan) shapes.push({ corners: [...triangle], blended: [...triangle] });
  }
  return shapes
    .map(({ corners, blended }) => ({
      corners,
      color: toHex([mean(blended, LAB), mean(blended, LAB + 1), mean(blended, LAB + 2)]),
      opacity: mean(blended, OPACITY),
      depth: mean(blended, DEPTH),
    }))
    .sort((a, b) => b.depth - a.depth);
}
