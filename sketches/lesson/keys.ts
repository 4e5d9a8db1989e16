// The lesson from the keyboard. Left and right turn the page, and up and down walk through the nodes.
// On the last two pages, up, down or Enter puts a cursor on the picture, where Enter does what a click does.

import { cellCenter, clamp, type Point, type Values } from "somscape";
import { rowsFor } from "./grid.ts";
import { PAGE_NAMES, reached } from "./pages.ts";
import type { LessonParams } from "./params.ts";
import { PLACES, SIDE } from "./puzzle.ts";

/** What an arrow key changes, given as a step across and down; Enter is no step. */
export function pressKey({ page, cursor, size, lattice }: LessonParams, { x, y }: Point): Values {
  const turn = (by: number): Values => ({
    page: PAGE_NAMES[Math.max(PAGE_NAMES.indexOf(page) + by, 0) % PAGE_NAMES.length],
    cursor: -1,
  });
  if (!reached(page, "hand"))
    return y === 0 ? turn(x || 1) : { cursor: clamp(cursor + y, -1, size * rowsFor(size, lattice) - 1) };
  if (cursor < 0 || cursor >= SIDE * SIDE) return x === 0 ? { cursor: (SIDE * SIDE - 1) / 2 } : turn(x);
  if (x === 0 && y === 0) {
    const at = cellCenter(PLACES, cursor);
    return { downX: at.x, downY: at.y, pressed: true };
  }
  const [column, row] = [(cursor % SIDE) + x, Math.floor(cursor / SIDE) + y];
  // A step off the edge puts the cursor away, and the next one turns the page.
  return { cursor: Math.min(column, row) >= 0 && Math.max(column, row) < SIDE ? row * SIDE + column : -1 };
}
