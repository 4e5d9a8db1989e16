import type { Point } from "../../sketch/sketch.ts";
import type { Topology } from "../../som/index.ts";
import { HEX_ROW, position } from "../../som/lattice.ts";
import type { Bounds } from "../../sources/source.ts";

/** A lattice laid out as tiles, square or hexagonal. */
export interface Cells {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** The distance between the centers of neighbors in a row. */
  readonly pitch: number;
  /** The center of node 0. */
  readonly origin: Point;
  /** The rectangle that the tiles just fill. */
  readonly bounds: Bounds;
}

/** A hexagon's height, in pitches. */
const TALL = 2 / Math.sqrt(3);

/** Lays a lattice out as large as fits in a box, `across` and `down` of the way through the room to spare. */
export function fitCells(
  { width, height, topology }: Pick<Cells, "width" | "height" | "topology">,
  box: Bounds,
  across = 0.5,
  down = 0.5,
): Cells {
  const hex = topology === "hex";
  const wide = width + (hex && height > 1 ? 0.5 : 0);
  const tall = hex ? (height - 1) * HEX_ROW + TALL : height;
  const pitch = Math.min(box.width / wide, box.height / tall);
  const left = box.left + across * (box.width - wide * pitch);
  const top = box.top + down * (box.height - tall * pitch);
  const origin = { x: left + pitch / 2, y: top + (pitch * (hex ? TALL : 1)) / 2 };
  return {
    width,
    height,
    topology,
    pitch,
    origin,
    bounds: { left, top, width: wide * pitch, height: tall * pitch },
  };
}

/** The center of a node's tile. */
export function cellCenter({ width, height, topology, pitch, origin }: Cells, node: number): Point {
  const [x, y] = position({ width, height, topology, wrap: false }, node);
  return { x: origin.x + x * pitch, y: origin.y + y * pitch };
}

/** How far out from a tile's center an offset in pitches reaches: 0.5 all along its edge. */
export function cellReach(topology: Topology, dx: number, dy: number): number {
  return Math.max(
    Math.abs(dx),
    topology === "hex" ? Math.abs(dx) / 2 + Math.abs(dy) * HEX_ROW : Math.abs(dy),
  );
}

/** The node whose tile holds a point, or -1. */
export function cellAt({ width, height, topology, pitch, origin }: Cells, point: Point): number {
  const [x, y] = [(point.x - origin.x) / pitch, (point.y - origin.y) / pitch];
  const gap = topology === "hex" ? HEX_ROW : 1;
  for (let row = Math.floor(y / gap); row <= Math.floor(y / gap) + 1; row++) {
    const shifted = x - (topology === "hex" ? (row & 1) / 2 : 0);
    const column = Math.round(shifted);
    const inside = row >= 0 && row < height && column >= 0 && column < width;
    if (inside && cellReach(topology, shifted - column, y - row * gap) <= 0.5) return row * width + column;
  }
  return -1;
}
