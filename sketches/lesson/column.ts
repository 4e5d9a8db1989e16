// A tab for each page, the present page's words and tools, and the way to the next.

import { type Board, type Bounds, drawWidgets, type Point, pressWidgets, type Values } from "somscape";
import { pagerOf, toolsOf } from "./controls.ts";
import type { LessonLayout } from "./layout.ts";
import { PAGE_NAMES, PAGES } from "./pages.ts";
import type { LessonParams } from "./params.ts";

/** `shown` runs from 0 to 1 as the page comes in. */
export function drawColumn(
  board: Board,
  params: LessonParams,
  layout: LessonLayout,
  shown: number,
  pointer?: Point,
): void {
  const { page } = params;
  const { theme } = board;
  const { column } = layout;
  const tabWidth = column.width / PAGE_NAMES.length;
  PAGE_NAMES.forEach((_, i) => {
    const color = i <= PAGE_NAMES.indexOf(page) ? theme.ink : theme.faint;
    board.box(
      { left: column.left + i * tabWidth, top: layout.tabsTop, width: tabWidth - 6, height: 6 },
      { color },
    );
  });
  board.text(
    `${PAGE_NAMES.indexOf(page) + 1} / ${PAGE_NAMES.length}`,
    column.left + column.width / 2,
    layout.pagerTop + 32,
    {
      color: theme.muted,
      align: "center",
    },
  );
  drawWidgets(board, pagerOf(params, layout), pointer);

  board.faded(shown, () => {
    const below = board.paragraph(PAGES[page].title, column.left, layout.title.y + 14 * (1 - shown), {
      size: layout.title.size,
      title: true,
      room: column.width,
    });
    board.paragraph(PAGES[page].words, column.left, below - 8, { size: layout.wordSize, room: column.width });
    drawWidgets(board, toolsOf(params, layout), pointer);
  });
}

/** The line under the grid, the puzzle or the cloud. */
export function drawCaption(
  board: Board,
  words: string,
  under: Bounds,
  layout: LessonLayout,
  size = 22,
): void {
  const { left, width } = layout.upright ? layout.column : under;
  const lettering = {
    size: layout.upright ? 20 : size,
    color: board.theme.muted,
    align: "center",
    room: width,
  } as const;
  board.paragraph(words, left + width / 2, layout.captionY, lettering);
}

/** What a click or a drag changes, if it is on a tab or a tool. */
export function pressColumn(
  params: LessonParams,
  layout: LessonLayout,
  { x, y }: Point,
  dragging: boolean,
): Values | undefined {
  const { column } = layout;
  const tabWidth = column.width / PAGE_NAMES.length;
  const tab =
    Math.abs(y - layout.tabsTop - 3) < 20 ? PAGE_NAMES[Math.floor((x - column.left) / tabWidth)] : undefined;
  if (tab && !dragging) return { page: tab };
  return pressWidgets([...pagerOf(params, layout), ...toolsOf(params, layout)], { x, y }, dragging);
}
