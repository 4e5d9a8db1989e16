import type { Bounds, Lattice, Point } from "somscape";

export const SHAPES = ["21:9", "16:9", "4:3", "1:1", "4:5", "9:16"] as const;

/** The wall's square cells, which are centered on the stage. */
export interface WallGrid extends Lattice {
  readonly cell: number;
}

export function stageOf(shape: string): Bounds {
  const sides = shape.split(":").map(Number);
  const [width, height] = sides.map((side) => side / Math.max(...sides));
  return { left: (1 - width) / 2, top: (1 - height) / 2, width, height };
}

/** The largest cells of which the stage holds at least `count`. */
export function cellsFor(count: number, stage: Bounds): WallGrid {
  let best = { width: count, height: 1, cell: 0 };
  for (let height = 1; height <= count; height++) {
    const width = Math.ceil(count / height);
    const cell = Math.min(stage.width / width, stage.height / height);
    if (cell > best.cell) best = { width, height, cell };
  }
  return best;
}

/** Which cells hold a picture. Those left over are at both ends of the last line. */
export function maskFor(count: number, { width, height }: WallGrid): Uint8Array {
  const mask = new Uint8Array(width * height).fill(1);
  const spare = mask.length - count;
  const last = mask.length - width;
  return mask.fill(0, last, last + (spare >> 1)).fill(0, mask.length - Math.ceil(spare / 2));
}

export function centerOf({ width, height, cell }: WallGrid, node: number): Point {
  return {
    x: 0.5 + cell * ((node % width) + 0.5 - width / 2),
    y: 0.5 + cell * (Math.floor(node / width) + 0.5 - height / 2),
  };
}
