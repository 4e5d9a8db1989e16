// The top of the picture: the table's name and size, and notes on it in turn.

import { type Board, count, radiusRange } from "somscape";
import { THEME } from "./look.ts";
import type { Params } from "./params.ts";
import type { Study } from "./study.ts";

const SECONDS_A_NOTE = 6;

/** What was skipped, assumed or changed, to tell the user. */
function notesOf({ som, notes }: Study, { radius }: Params): string[] {
  const [used] = radiusRange(som, radius);
  return used < radius ? [`Lowered the radius to ${used}, half the grid.`, ...notes] : notes;
}

export function drawHeading(board: Board, study: Study, params: Params, time: number): void {
  const { som, name } = study;
  const size = `${count(study.lines.length, "row")} · ${count(som.dimensions, "column")} · ${som.width} × ${som.height} nodes`;
  const notes = notesOf(study, params);
  board.text(name === params.data ? name[0].toUpperCase() + name.slice(1) : name, 70, 108, {
    size: 66,
    title: true,
    room: 770,
  });
  const after = 100 + board.text(size, 70, 150, { color: THEME.muted });
  const note = notes[Math.floor(time / SECONDS_A_NOTE) % notes.length];
  if (note) board.text(note, after, 150, { size: 20, color: "#f2c879", room: 1530 - after });
}
