// The top of the picture: the table's name and size, and notes on it in turn.

import { type Board, count, radiusRange } from "somscape";
import type { TableLayout } from "./layout.ts";
import { THEME } from "./look.ts";
import type { TableParams } from "./params.ts";
import type { Study } from "./study.ts";

const NOTE_SECONDS = 6;

/** What was skipped, assumed or changed, to tell the user. */
function notesOf({ som, notes }: Study, { radius }: TableParams): string[] {
  const [used] = radiusRange(som, radius);
  return used < radius ? [`Lowered the radius to ${used}, half the grid.`, ...notes] : notes;
}

export function drawHeading(
  board: Board,
  study: Study,
  params: TableParams,
  layout: TableLayout,
  time: number,
): void {
  const { som, name } = study;
  const { title, factsY, inspector } = layout;
  const size = `${count(study.lines.length, "row")} · ${count(som.dimensions, "column")} · ${som.width} × ${som.height} nodes`;
  const words = name === params.data ? name[0].toUpperCase() + name.slice(1) : name;
  board.text(words, title.x, title.y, { ...title, title: true });
  const after = title.x + 30 + board.text(size, title.x, factsY, { color: THEME.muted });

  const notes = notesOf(study, params);
  const note = notes[Math.floor(time / NOTE_SECONDS) % notes.length];
  const [x, y] = layout.upright ? [title.x, factsY + 26] : [after, factsY];
  if (note)
    board.paragraph(
      note,
      x,
      y,
      { size: 20, color: "#f2c879", room: inspector.right - x },
      layout.upright ? 2 : 1,
    );
}
