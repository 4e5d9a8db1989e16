import { type BoundingBox, clipPolygon, clipPolyline } from "lineclip";
import { type Lab, toHex, toLab } from "../../math/color.ts";
import { clamp, lerp } from "../../math/scalar.ts";
import type { Frame } from "../frame.ts";
import type { Size } from "../shot.ts";
import { type Fill, flatten, placeTriangles } from "./fills.ts";
import { hideBehind } from "./hidden-lines.ts";
import { checkNib, chooseNib, zigzag } from "./nib.ts";
import { chooseInks, splitByInk } from "./pens.ts";
import type { VectorPainter } from "./vector-painter.ts";
import {
  joinStrokes,
  LAB,
  onceEach,
  OPACITY,
  type PagePoint,
  splitStroke,
  type Stroke,
  traceStrokes,
  WIDTH,
  withoutRepeats,
} from "./strokes.ts";

/** An SVG. Lengths are in millimeters. */
export interface Plot {
  readonly page: Size;
  /** The most colors of ink. */
  readonly pens?: number;
  /** The pens' width. */
  readonly nib?: number;
}

/** A piece as a plotter or a vector editor takes it. All lengths are in millimeters. */
export interface Drawing extends Size {
  readonly ground?: string;
  /** Where several pieces share a page: which layer this one is, and how it is laid on. */
  readonly layer?: { readonly number: number; readonly blend: string; readonly opacity: number };
  readonly nib: number;
  readonly fills: readonly { readonly name: string; readonly shapes: Fill[] }[];
  readonly pens: readonly { readonly name: string; readonly color: string; readonly strokes: Stroke[] }[];
}

const DEFAULT_PENS = 8;

/** The color that a nib must have to give a point's tone: paler where the line is thinner or translucent. */
function dilute(point: PagePoint, nib: number, ground: Lab): PagePoint {
  const strength = Math.sqrt(clamp(point[OPACITY] * Math.min(point[WIDTH] / nib, 1)));
  return point.map((value, i) => (i >= LAB && i < OPACITY ? lerp(ground[i - LAB], value, strength) : value));
}

/** Joins neighboring layers of one name. Each of p5's shapes would otherwise have a layer to itself. */
function joinLayers(layers: Drawing["fills"]): Drawing["fills"] {
  const joined: Drawing["fills"][number][] = [];
  for (const layer of layers) {
    if (joined.at(-1)?.name !== layer.name) joined.push(layer);
    else for (const shape of layer.shapes) joined.at(-1)!.shapes.push(shape);
  }
  return joined;
}

/** Turns recorded marks into fills and pens' strokes. The frame maps source units to millimeters. */
export function toDrawing(recorded: VectorPainter, frame: Frame, plot: Plot, transparent = false): Drawing {
  const { width, height } = frame;
  const page: BoundingBox = [0, 0, width, height];
  const ground = toLab(recorded.ground);
  const meshes = recorded.fills.map((mesh) => ({ mesh, triangles: placeTriangles(mesh, frame) }));
  const solid = meshes.filter(({ mesh }) => mesh.depths && mesh.blend !== "glow");
  const hide = hideBehind(solid.flatMap(({ triangles }) => triangles));
  const nearPage = (a: PagePoint, b: PagePoint): boolean =>
    [width, height].every(
      (side, i) => Math.max(a[i], b[i]) > -a[WIDTH] && Math.min(a[i], b[i]) < side + a[WIDTH],
    );

  const firstTime = onceEach();
  const sets = recorded.strokes.map((lines) => {
    const traced = traceStrokes(lines, frame).flatMap((stroke) => splitStroke(stroke, nearPage));
    return { lines, strokes: (lines.depths ? traced.flatMap(hide) : traced).flatMap(firstTime) };
  });
  const all = (): Stroke[] => sets.flatMap(({ strokes }) => strokes);
  const colored = sets.filter(({ lines }) => lines.color instanceof Float32Array);
  const nib = plot.nib ?? chooseNib(all(), frame, colored.length > 0);
  checkNib(all(), nib);
  // Lines of one color stay with one pen, however fine they get.
  for (const set of colored)
    set.strokes = set.strokes.map((stroke) => stroke.map((point) => dilute(point, nib, ground)));

  const inks = chooseInks(all(), plot.pens ?? DEFAULT_PENS, ground);
  const pens = inks.map((ink) => ({ color: toHex(ink), names: new Set<string>(), runs: [] as Stroke[] }));
  for (const { lines, strokes } of sets) {
    for (const [ink, run] of strokes.flatMap((stroke) => splitByInk(stroke, inks, nib))) {
      pens[ink].names.add(lines.pen ?? "lines");
      pens[ink].runs.push(run);
    }
  }

  // Rounding and zigzags can make new edges coincide.
  const stillFirstTime = onceEach();
  const finish = (runs: Stroke[]): Stroke[] =>
    joinStrokes(runs)
      .flatMap((stroke) => clipPolyline(zigzag(stroke, nib) as [number, number][], page))
      .map(withoutRepeats)
      .flatMap(stillFirstTime);
  return {
    width,
    height,
    nib,
    ground: transparent ? undefined : toHex(recorded.ground),
    fills: joinLayers(
      meshes.map(({ mesh, triangles }) => ({
        name: mesh.pen ?? "fills",
        shapes: flatten(triangles)
          .map((fill) => ({ ...fill, corners: clipPolygon(fill.corners as [number, number][], page) }))
          .filter(({ corners }) => corners.length > 2),
      })),
    ),
    pens: pens
      .map(({ color, names, runs }) => ({ name: [...names].join(", "), color, strokes: finish(runs) }))
      .filter(({ strokes }) => strokes.length > 0),
  };
}
