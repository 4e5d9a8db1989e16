import { cos, exp, sin } from "../../math/portable.ts";
import type { Random } from "../../math/random.ts";
import { lerp, TAU } from "../../math/scalar.ts";
import type { Bounds } from "../../sources/source.ts";
import { gridWeights, type Lattice } from "../geometry/lattice.ts";

/** The ways in which a lattice can start. */
export const OPENINGS = ["knot", "tangle", "edge", "spiral", "grid"] as const;
export type Opening = (typeof OPENINGS)[number];

/** An opening is a smooth sheet through this many control points each way. White noise would draw as a blot. */
const CONTROLS = { knot: 5, tangle: 6, edge: 9, spiral: 12 };

/** The control point at `u` across and `v` down the lattice, with both ends of the frame at -0.5 and 0.5. */
type OpeningShape = (u: number, v: number) => [x: number, y: number];

function shapeOf(opening: Exclude<Opening, "grid">, random: Random, twist: number): OpeningShape {
  const chance = (): number => random.range(-0.5, 0.5);
  const [first, second] = [chance(), chance()];
  const shapes: Record<typeof opening, OpeningShape> = {
    knot: (u, v) => [
      0.2 * first + 0.5 * lerp(0.4 * u, chance(), 0.5 + 0.5 * twist),
      0.1 * second + 0.6 * lerp(0.4 * v, chance(), 0.5 + 0.5 * twist),
    ],
    tangle: (u, v) => [
      1.25 * lerp(u, chance(), 0.7 + 0.3 * twist),
      1.25 * lerp(v, chance(), 0.7 + 0.3 * twist),
    ],
    edge: (u, v) => [
      Math.sign(first) * (0.3 + 0.2 * chance()) + 0.02 * u,
      0.8 * v * cos(TAU * twist * (u + 0.5 * second)) + 0.3 * chance(),
    ],
    spiral(u, v) {
      const angle = TAU * (first + (0.8 + twist) * u + 0.4 * v);
      const reach = 0.14 + 0.2 * v + 0.08 * u + 0.06 * chance();
      return [reach * cos(angle), Math.sign(second) * reach * sin(angle)];
    },
  };
  return shapes[opening];
}

/** For each of `count` nodes in a line, how much each control point counts there. */
function blends(count: number, controls: number): number[][] {
  return Array.from({ length: count }, (_, node) => {
    const place = (node / (count - 1)) * (controls - 1);
    const shares = Array.from({ length: controls }, (_, i) => exp(-1.7 * (place - i) * (place - i)));
    const total = shares.reduce((sum, share) => sum + share);
    return shares.map((share) => share / total);
  });
}

/** Blends rows that stand on a square of control points into one row for each node of a lattice. */
export function blendOver({ width, height }: Lattice, rows: Float32Array, dimensions: number): Float32Array {
  const controls = Math.round(Math.sqrt(rows.length / dimensions));
  const [across, down] = [blends(width, controls), blends(height, controls)];
  const blended = new Float32Array(width * height * dimensions);
  const line = new Float32Array(controls * dimensions);
  for (let y = 0, at = 0; y < height; y++) {
    line.fill(0);
    for (let i = 0; i < rows.length; i++) line[i % line.length] += down[y][(i / line.length) | 0] * rows[i];
    for (let x = 0; x < width; x++) {
      for (let k = 0; k < dimensions; k++, at++) {
        for (let i = 0; i < controls; i++) blended[at] += across[x][i] * line[i * dimensions + k];
      }
    }
  }
  return blended;
}

/** The x and y of each node of a lattice at the start of an opening. `twist`, from 0 to 1, adds disorder. */
export function openingPoints(
  opening: Opening,
  lattice: Lattice,
  bounds: Bounds,
  random: Random,
  twist: number,
): Float32Array {
  if (opening === "grid") return gridWeights(lattice, bounds);
  const shape = shapeOf(opening, random, twist);
  const controls = CONTROLS[opening];
  const rows = new Float32Array(2 * controls * controls);
  for (let i = 0; i < controls * controls; i++) {
    const [x, y] = shape(
      (i % controls) / (controls - 1) - 0.5,
      Math.floor(i / controls) / (controls - 1) - 0.5,
    );
    rows[2 * i] = bounds.left + (0.5 + x) * bounds.width;
    rows[2 * i + 1] = bounds.top + (0.5 + y) * bounds.height;
  }
  return blendOver(lattice, rows, 2);
}
