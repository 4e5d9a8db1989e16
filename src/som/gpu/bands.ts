// The neighborhood as data. A Gaussian is the product of its values along each axis, so one table an axis will do.

import { influence } from "../neighborhood.ts";

/** How one axis of the lattice hears the cells in which rows are summed. */
export interface Band {
  /** The node at `i` is summed in cell `floor(i * cells / length)`. */
  readonly cells: number;
  /** How many cells a node hears. */
  readonly taps: number;
  /** For each node, the first cell that it hears and then h for that cell and those after it, going round. */
  readonly table: Float32Array;
}

/** In radii: past this, `influence` is 0. */
const REACH = 4.3;

/** How many cells of about `side` nodes an axis has, and how many of them lie within a node's reach. */
export function measureBand(length: number, radius: number, side: number): Omit<Band, "table"> {
  const cells = Math.ceil(length / side);
  return { cells, taps: Math.min(cells, 2 * Math.ceil((REACH * radius * cells) / length) + 1) };
}

/**
 * With cells of one node this is the neighborhood itself. In larger ones a BMU counts as standing in the middle of
 * its cell, which widens the bell, so the bell is narrowed to match and keeps its area.
 */
export function toBand(length: number, wrap: boolean, radius: number, side: number): Band {
  const { cells, taps } = measureBand(length, radius, side);
  const span = length / cells;
  const narrowed = Math.sqrt(radius * radius - (span * span - 1) / 12);
  const gain = cells < length ? radius / narrowed : 1;
  // Distances are in half nodes, since the middle of a cell may lie between two.
  const bell = new Float32Array(Math.min(2 * length, Math.ceil(2 * REACH * radius) + 1)).map(
    (_, halves) => gain * influence("gaussian", halves / 2, narrowed),
  );
  const start = (cell: number): number => Math.ceil((cell * length) / cells);
  const middles = new Int32Array(cells).map((_, cell) => start(cell) + start(cell + 1) - 1);

  const table = new Float32Array(length * (taps + 1));
  for (let node = 0, at = 0; node < length; node++) {
    const before = Math.floor((node * cells) / length) - (taps >> 1);
    const first = wrap ? (before + cells) % cells : Math.max(0, Math.min(before, cells - taps));
    table[at++] = first;
    for (let tap = 0; tap < taps; tap++) {
      const direct = Math.abs(2 * node - middles[(first + tap) % cells]);
      const halves = wrap ? Math.min(direct, 2 * length - direct) : direct;
      table[at++] = halves < bell.length ? bell[halves] : 0;
    }
  }
  return { cells, taps, table };
}
