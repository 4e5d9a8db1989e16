// The neighborhood as data. A Gaussian is the product of its values along each axis, so one table an axis will do.

import { influence } from "../neighborhood.ts";

/** The blur weights along one axis of the lattice, from the cells in which rows are summed to the nodes. */
export interface Band {
  readonly cells: number;
  /** How many cells a node reads. */
  readonly taps: number;
  /** For each node: its own cell, the first that it reads, and h for that one and those after it, wrapping around. */
  readonly table: Float32Array;
}

/** In radii: past this, `influence` is 0. */
const REACH = 4.3;

/** Lays cells about `side` nodes apart along an axis. One stands at each open end, where many BMUs do. */
function layOut(length: number, wrap: boolean, side: number): { cells: number; span: number } {
  const run = wrap ? length : length - 1;
  const gaps = Math.ceil(run / side);
  return { cells: wrap ? gaps : gaps + 1, span: run / gaps || 1 };
}

/** A band's size, without the work of filling it. */
export function measureBand(
  length: number,
  wrap: boolean,
  radius: number,
  side: number,
): Omit<Band, "table"> {
  const { cells, span } = layOut(length, wrap, side);
  return { cells, taps: Math.min(cells, 2 * Math.ceil((REACH * radius) / span) + 1) };
}

/**
 * With cells of one node this is the neighborhood itself. In larger ones a BMU counts as standing in the middle of
 * its cell, which widens the Gaussian, so that is narrowed to match and keeps its area.
 */
export function toBand(length: number, wrap: boolean, radius: number, side: number): Band {
  const { cells, taps } = measureBand(length, wrap, radius, side);
  const { span } = layOut(length, wrap, side);
  const narrowed = Math.sqrt(radius * radius - (span * span - 1) / 12);
  const gain = span > 1 ? radius / narrowed : 1;
  // Distances are in half nodes, since the middle of a cell may lie between two.
  const bell = new Float32Array(Math.min(2 * length, Math.ceil(2 * REACH * radius) + 1)).map(
    (_, halves) => gain * influence("gaussian", halves / 2, narrowed),
  );
  const start = (cell: number): number => Math.ceil((cell - 0.5) * span);
  const middles = new Int32Array(cells).map((_, cell) => start(cell) + start(cell + 1) - 1);
  if (!wrap) [middles[0], middles[cells - 1]] = [0, 2 * (length - 1)];

  const table = new Float32Array(length * (taps + 2));
  for (let node = 0, at = 0; node < length; node++) {
    const own = Math.round(node / span) % cells;
    const before = own - (taps >> 1);
    const first = wrap ? (before + cells) % cells : Math.max(0, Math.min(before, cells - taps));
    table[at++] = own;
    table[at++] = first;
    for (let tap = 0; tap < taps; tap++) {
      const direct = Math.abs(2 * node - middles[(first + tap) % cells]);
      const halves = wrap ? Math.min(direct, Math.abs(2 * length - direct)) : direct;
      table[at++] = halves < bell.length ? bell[halves] : 0;
    }
  }
  return { cells, taps, table };
}
