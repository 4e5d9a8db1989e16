import type { Font } from "harfbuzzjs";

/** A closed outline as x, y, x, y…, in ems, with y downward. */
export type Contour = number[];

/** How many straight segments stand for a curve. */
const SEGMENTS = 12;
/** A hollow box for a missing letter, since a font's own glyph for one may be blank. */
const BOX: readonly Contour[] = [
  [0.05, 0, 0.05, -0.7, 0.55, -0.7, 0.55, 0],
  [0.12, -0.07, 0.48, -0.07, 0.48, -0.63, 0.12, -0.63],
];

/** A point on a Bézier curve, by De Casteljau's construction on x and y at once. */
function pointOn(controls: readonly number[], segment: number): number[] {
  const points = [...controls];
  for (; points.length > 2; points.length -= 2)
    for (let i = 0; i < points.length - 2; i++)
      points[i] += ((points[i + 2] - points[i]) * segment) / SEGMENTS;
  return points;
}

/** A glyph's outline as polygons, with its origin at (x, y). */
export function outline(font: Font, glyph: number, x: number, y: number): Contour[] {
  if (glyph === 0) return BOX.map((contour) => contour.map((value, i) => value + (i % 2 ? y : x)));
  const scale = 1 / font.face.upem;
  const contours: Contour[] = [];
  for (const { type, values } of font.glyphToJson(glyph)) {
    const points = values.map((value, i) => (i % 2 ? y - value * scale : x + value * scale));
    if (type === "M") contours.push([]);
    const contour = contours[contours.length - 1];
    if (points.length > 2) {
      const controls = [...contour.slice(-2), ...points];
      for (let segment = 1; segment < SEGMENTS; segment++) contour.push(...pointOn(controls, segment));
    }
    contour.push(...points.slice(-2));
  }
  return contours;
}
