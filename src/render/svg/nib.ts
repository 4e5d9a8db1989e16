import type { Size } from "../shot.ts";
import { lerp } from "../../math/scalar.ts";
import { distance, type PagePoint, type Stroke, WIDTH } from "./strokes.ts";

/** The distance along a line from one turn of its zigzag to the next, in nibs. */
const PITCH = 0.55;
/** A line up to this many nibs wide is drawn plain. */
const PLAIN = 1.3;
const FINEST = 0.1;
const MAX_TURNS = 3e6;

const edgesOf = (strokes: readonly Stroke[]): { width: number; length: number }[] =>
  strokes.flatMap((stroke) =>
    stroke.slice(1).map((point, i) => ({ width: point[WIDTH], length: distance(stroke[i], point) })),
  );

/**
 * A pen's width in millimeters, as fine as the finer lines unless that is too fine for the page. Where the lines
 * have one color, their width is all the tone there is, and the pen must follow it further down.
 */
export function chooseNib(strokes: readonly Stroke[], { width, height }: Size, colored: boolean): number {
  const edges = edgesOf(strokes).sort((a, b) => a.width - b.width);
  let left = edges.reduce((sum, { length }) => sum + length, 0) * (colored ? 0.25 : 0.04);
  const fine = edges.find(({ length }) => (left -= length) <= 0)?.width ?? 0;
  return Math.round(20 * Math.max(fine, FINEST, Math.min(width, height) / 1500)) / 20;
}

/** Refuses a nib so fine that the zigzags would not fit in memory. */
export function checkNib(strokes: readonly Stroke[], nib: number): void {
  const wide = edgesOf(strokes).reduce((sum, edge) => sum + (edge.width > PLAIN * nib ? edge.length : 0), 0);
  if (wide / (PITCH * nib) > MAX_TURNS)
    throw new Error(
      `A nib of ${nib} mm is too fine to fill these lines. Choose a wider nib or a smaller page.`,
    );
}

/**
 * A plotter's pen has one width, so where a line is wider the pen zigzags across it, without being lifted.
 */
export function zigzag(stroke: Stroke, nib: number): Stroke {
  const pitch = PITCH * nib;
  const drawn: PagePoint[] = [stroke[0]];
  let [side, along] = [1, pitch / 2];
  for (let i = 1; i < stroke.length; i++) {
    const [a, b] = [stroke[i - 1], stroke[i]];
    const length = distance(a, b);
    if ((a[WIDTH] + b[WIDTH]) / 2 <= PLAIN * nib) {
      drawn.push(a, b);
      continue;
    }
    for (; along < length; along += pitch, side = -side) {
      const t = along / length;
      // The turns are round, so they reach a little past the line's edge to make up for the notches between.
      const swing = (side * Math.max(lerp(a[WIDTH], b[WIDTH], t) - 0.8 * nib, 0)) / (2 * length);
      const turn = [lerp(a[0], b[0], t) - swing * (b[1] - a[1]), lerp(a[1], b[1], t) + swing * (b[0] - a[0])];
      // Inside a bend the turns crowd together, and the pen would come back along the edge that it has just drawn.
      if (drawn.length < 2 || distance(turn, drawn.at(-2)!) > nib / 8) drawn.push(turn);
    }
    along -= length;
  }
  drawn.push(stroke.at(-1)!);
  return drawn;
}
