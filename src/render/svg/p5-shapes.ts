import type P5 from "p5";
import type { Painter } from "../../sketch/painter.ts";
import type { Point } from "../../sketch/sketch.ts";

type Vertex = { readonly position: Point };
type Primitive = { readonly vertices: Vertex[] };
type Ink = { _getRGBA(most: number[]): number[] };

/** The private parts of p5's 2-D renderer that are read here. */
interface Renderer {
  readonly states: { fillColor: Ink | null; strokeColor: Ink | null; strokeWeight: number };
  drawShape?(shape: { accept(visitor: object): void }): void;
  clear(): void;
  background?(...given: unknown[]): void;
}

/** The points on a curve that is as long as the canvas. */
const CURVE_DETAIL = 1000;

/** For primitives that p5's converter leaves open or joined: the corners of each outline, given the vertex count. */
const OUTLINES: Readonly<Record<string, (count: number) => number[][]>> = {
  visitTriangle: () => [[0, 1, 2]],
  visitQuad: () => [[0, 1, 2, 3]],
  visitTriangleFan: (count) => Array.from({ length: count - 2 }, (_, i) => [0, i + 1, i + 2]),
  visitTriangleStrip: (count) => Array.from({ length: count - 2 }, (_, i) => [i, i + 1, i + 2]),
  visitQuadStrip: (count) =>
    Array.from({ length: (count - 2) >> 1 }, (_, i) => [0, 1, 3, 2].map((k) => 2 * i + k)),
};

function contoursOf(p: P5, shape: { accept(visitor: object): void }, curveDetail: number): Point[][] {
  const Converter = Reflect.get(p.constructor, "PrimitiveToVerticesConverter");
  const visitor: Record<string, unknown> = new Converter({ curveDetail });
  const contours = visitor.contours as Vertex[][];
  for (const [name, outlines] of Object.entries(OUTLINES))
    visitor[name] = ({ vertices }: Primitive) =>
      outlines(vertices.length).forEach((corners) =>
        contours.push([...corners, corners[0]].map((i) => vertices[i])),
      );
  shape.accept(visitor);
  return contours.map((contour) => contour.map(({ position }) => position));
}

function inkOf(ink: Ink, alpha: number): { color: string; opacity: number } {
  const [red, green, blue, opacity] = ink._getRGBA([255, 255, 255, 1]);
  const digits = [red, green, blue].map((level) => Math.round(level).toString(16).padStart(2, "0"));
  return { color: `#${digits.join("")}`, opacity: opacity * alpha };
}

/**
 * Sends p5's 2-D shapes and opaque backgrounds to a painter as marks, until the returned function is called.
 * `toSource` places a pixel of the canvas. Text, pictures and all else still reach the canvas.
 */
export function traceShapes(
  p: P5,
  painter: Pick<Painter, "background" | "lines" | "mesh">,
  toSource: (x: number, y: number) => number[],
): () => void {
  const renderer = Reflect.get(p, "_renderer") as Renderer;
  const context = p.drawingContext as CanvasRenderingContext2D;
  const paintCanvas = renderer.background!.bind(renderer);
  renderer.background = (...given) => {
    const ink = "canvas" in Object(given[0]) ? undefined : inkOf(Reflect.apply(p.color, p, given), 1);
    if (ink?.opacity !== 1) return paintCanvas(...given);
    renderer.clear();
    painter.background(ink.color);
  };
  renderer.drawShape = (shape) => {
    const { fillColor, strokeColor, strokeWeight } = renderer.states;
    const { a, b, c, d, e, f } = context.getTransform();
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    const place = ({ x, y }: Point): number[] => toSource(a * x + c * y + e, b * x + d * y + f);
    const contours = contoursOf(
      p,
      shape,
      (CURVE_DETAIL * scale) / Math.max(context.canvas.width, context.canvas.height),
    );
    const areas = contours.filter((contour) => contour.length > 2);
    if (fillColor && areas.length > 0) {
      // A fan all round one point is written as one polygon. Each hole is reached from the start, and left the same way.
      const rim = areas.flatMap((area) => (areas.length > 1 ? [...area, area[0], areas[0][0]] : area));
      const triangles = Uint32Array.from(rim.flatMap((_, i) => [rim.length, i, (i + 1) % rim.length]));
      const points = Float32Array.from([...rim, rim[0]].flatMap(place));
      painter.mesh({ points, triangles, ...inkOf(fillColor, context.globalAlpha) });
    }
    if (!strokeColor) return;
    const [from, to] = [toSource(0, 0), toSource(strokeWeight * scale, 0)];
    const pen = {
      width: Math.hypot(to[0] - from[0], to[1] - from[1]),
      ...inkOf(strokeColor, context.globalAlpha),
    };
    for (const contour of contours) {
      // A point is a line too short to see, as it is on p5's canvas.
      const line =
        contour[0] === contour[1]
          ? [contour[0], { x: contour[0].x + strokeWeight / 10, y: contour[0].y }]
          : contour;
      painter.lines({ points: Float32Array.from(line.flatMap(place)), ...pen });
    }
  };
  return () => {
    delete renderer.drawShape;
    delete renderer.background;
  };
}
