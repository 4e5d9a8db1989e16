import { copyRow } from "../rows.ts";
import type { Arrangement } from "./options.ts";

const NO_ROW = -1;

/** The index of the row most like a new one, by the values that it has. */
function nearestRow({ values, nodes, dimensions }: Arrangement, row: Float32Array): number {
  let [nearest, least] = [NO_ROW, Infinity];
  for (let i = 0; i < nodes.length; i++) {
    let squares = 0;
    for (let d = 0; d < dimensions; d++) {
      const gap = values[i * dimensions + d] - row[d] || 0;
      squares += gap * gap;
    }
    if (squares < least) [nearest, least] = [i, squares];
  }
  return nearest;
}

/** The shortest way from one node to another, across and down. */
function offset({ width, height, wrap }: Arrangement, from: number, to: number): [x: number, y: number] {
  const along = (gap: number, length: number): number =>
    wrap ? gap - length * Math.round(gap / length) : gap;
  return [
    along((to % width) - (from % width), width),
    along(Math.floor(to / width) - Math.floor(from / width), height),
  ];
}

/** The nodes on a straight line from one to another, both included. */
function line(arrangement: Arrangement, from: number, to: number): number[] {
  const { width, height } = arrangement;
  const [across, down] = offset(arrangement, from, to);
  const length = Math.max(Math.abs(across), Math.abs(down));
  return Array.from({ length: length + 1 }, (_, i) => {
    const x = from + Math.round((across * i) / (length || 1)) + width;
    const y = Math.floor(from / width) + Math.round((down * i) / (length || 1)) + height;
    return (y % height) * width + (x % width);
  });
}

/**
 * Adds a row beside the one most like it, and returns its node. The rows between there and the nearest free node
 * each move along to make room, and no others move.
 */
export function addToArrangement(arrangement: Arrangement, row: ArrayLike<number>): number {
  const { width, height, dimensions, nodes, values } = arrangement;
  const added = new Float32Array(dimensions);
  copyRow("the new row", row, 0, dimensions, added, 0);
  const nearest = nearestRow(arrangement, added);
  const home = nearest === NO_ROW ? (height >> 1) * width + (width >> 1) : nodes[nearest];

  const rowAt = new Int32Array(width * height).fill(NO_ROW);
  nodes.forEach((node, i) => (rowAt[node] = i));
  const locked = new Set(arrangement.locked);
  let [free, least] = [-1, Infinity];
  rowAt.forEach((held, node) => {
    if (held !== NO_ROW || locked.has(node)) return;
    const [x, y] = offset(arrangement, home, node);
    if (x * x + y * y < least) [free, least] = [node, x * x + y * y];
  });
  if (free < 0) throw new RangeError(`The grid is full with ${nodes.length} rows. Use a larger grid.`);

  const path = line(arrangement, home, free).filter((node) => !locked.has(node));
  arrangement.nodes = new Uint32Array(nodes.length + 1);
  arrangement.nodes.set(nodes);
  for (let i = 1; i < path.length; i++) arrangement.nodes[rowAt[path[i - 1]]] = path[i];
  arrangement.values = new Float32Array(values.length + dimensions);
  arrangement.values.set(values);
  // A missing value is taken from the nearest row.
  arrangement.values.set(
    added.map((value, d) => (Number.isNaN(value) ? (values[nearest * dimensions + d] ?? 0) : value)),
    values.length,
  );
  return (arrangement.nodes[nodes.length] = path[0]);
}
