// The left of the picture: a tab for each page, the present page's words and tools, and the way to the next.

import { type Board, drawWidgets, type Point, pressWidgets, type Values } from "somscape";
import { COLUMN, pagerOf, toolsOf } from "./controls.ts";
import { PAGE_NAMES, PAGES } from "./pages.ts";
import type { Params } from "./params.ts";

const TAB = COLUMN.width / PAGE_NAMES.length;

/** `shown` runs from 0 to 1 as the page comes in. */
export function drawColumn(board: Board, params: Params, shown: number, pointer?: Point): void {
  const { page } = params;
  const { theme } = board;
  PAGE_NAMES.forEach((_, i) => {
    const color = i <= PAGE_NAMES.indexOf(page) ? theme.ink : theme.faint;
    board.box({ left: COLUMN.left + i * TAB, top: 62, width: TAB - 6, height: 6 }, { color });
  });
  board.text(`${PAGE_NAMES.indexOf(page) + 1} / ${PAGE_NAMES.length}`, COLUMN.left + COLUMN.width / 2, 832, {
    color: theme.muted,
    align: "center",
  });
  drawWidgets(board, pagerOf(params), pointer);

  board.faded(shown, () => {
    const below = board.paragraph(PAGES[page].title, COLUMN.left, 156 + 14 * (1 - shown), {
      size: 66,
      title: true,
      room: COLUMN.width,
    });
    board.paragraph(PAGES[page].words, COLUMN.left, below - 8, { size: 25, room: COLUMN.width });
    drawWidgets(board, toolsOf(params), pointer);
  });
}

/** What a click or a drag changes, if it is on a tab or a tool. */
export function pressColumn(params: Params, { x, y }: Point, dragging: boolean): Values | undefined {
  const tab = y > 45 && y < 85 ? PAGE_NAMES[Math.floor((x - COLUMN.left) / TAB)] : undefined;
  if (tab && !dragging) return { page: tab };
  return pressWidgets([...pagerOf(params), ...toolsOf(params)], { x, y }, dragging);
}
