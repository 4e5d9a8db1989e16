import P5 from "p5";
import type { Painter } from "../../sketch/painter.ts";
import type { Point } from "../../sketch/sketch.ts";
import type { Frame } from "../frame.ts";

type Vertex = { readonly position: Point };
type Primitive = { readonly vertices: Vertex[] };
type Ink = { _getRGBA(most: number[]): number[] };

/** The private parts of p5's 2-D renderer that are read here. */
interface Renderer {
  readonly states: { fillColor: Ink | null; strokeColor: Ink | null; strokeWeight: number };
  drawShape?(shape: { accept(visitor: object): void }): void;
  background?(...given: unknown[]): void;
}

/** Points for each pixel of a curve, on the small canvas that an SVG is traced on. */
const CURVE_DETAIL = 2;

/** For primitives that p5's converter leaves open or joined: the corners of each outline, given the vertex count. */
const OUTLINES: Readonly<Record<string, (count: number) => number[][]>> = {
  visitTriangle: () => [[0, 1, 2]],
  visitQuad: () => [[0, 1, 2, 3]],
  visitTriangleFan: (count) => Array.from({ length: count - 2 }, (_, i) => [0, i + 1, i + 2]),
  visitTriangleStrip: (count) => Array.from({ length: count - 2 }, (_, i) => [i, i + 1, i + 2]),
  visitQuadStrip: (count) =>
    Array.from({ length: (count - 2) >> 1 }, (_, i) => [0, 1, 3, 2].map((k) => 2 * i + k)),
};

function contoursOf(shape: { accept(visitor: object): void }, curveDetail: number): Point[][] {
  const Converter = Reflect.get(P5, "PrimitiveToVerticesConverter");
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

/** Runs `draw` with p5's shapes and background going to a painter as marks. Text and pictures still reach the canvas. */
export function withShapesAsMarks(p: P5, painter: Painter, frame: Frame, draw: () => void): void {
  const renderer = Reflect.get(p, "_renderer") as Renderer;
  const context = p.drawingContext as CanvasRenderingContext2D;
  const paintCanvas = renderer.background!.bind(renderer);
  renderer.background = (...given) => {
    if (given[0] instanceof P5.Image) return paintCanvas(...given);
    painter.background(inkOf(Reflect.apply(p.color, p, given), 1).color);
  };
  renderer.drawShape = (shape) => {
    const { fillColor, strokeColor, strokeWeight } = renderer.states;
    const { a, b, c, d, e, f } = context.getTransform();
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    const place = ({ x, y }: Point): number[] => [
      (a * x + c * y + e - frame.left) / frame.scale,
      (b * x + d * y + f - frame.top) / frame.scale,
    ];
    const contours = contoursOf(shape, CURVE_DETAIL * scale);
    const areas = contours.filter((contour) => contour.length > 2);
    if (fillColor && areas.length > 0) {
      // A fan all round one point is written as one polygon. Each hole is reached from the start, and left the same way.
      const rim = areas.flatMap((area) => (areas.length > 1 ? [...area, area[0], areas[0][0]] : area));
      const triangles = Uint32Array.from(rim.flatMap((_, i) => [rim.length, i, (i + 1) % rim.length]));
      const points = Float32Array.from([...rim, rim[0]].flatMap(place));
      painter.mesh({ points, triangles, ...inkOf(fillColor, context.globalAlpha) });
    }
    if (!strokeColor) return;
    const pen = { width: (strokeWeight * scale) / frame.scale, ...inkOf(strokeColor, context.globalAlpha) };
    for (const contour of contours) {
      // A point is a line too short to see, as it is on p5's canvas.
      const line =
        contour[0] === contour[1]
          ? [contour[0], { x: contour[0].x + strokeWeight / 10, y: contour[0].y }]
          : contour;
      painter.lines({ points: Float32Array.from(line.flatMap(place)), ...pen });
    }
  };
  try {
    draw();
  } finally {
    delete renderer.drawShape;
    delete renderer.background;
  }
}
