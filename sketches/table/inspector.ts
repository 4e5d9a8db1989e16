// One node's weights and rows.

import { type Board, briefly, clamp, labelColor, mixColors, unscale } from "somscape";
import type { TableLayout } from "./layout.ts";
import { hasNames, type Look, THEME } from "./look.ts";
import type { NewRow } from "./rows.ts";
import type { Study } from "./study.ts";

/** The node to describe, the columns to show, a sentence on its rows, and the typed row to mark on the bars. */
interface InspectedNode {
  readonly node: number;
  readonly shown: readonly number[];
  readonly rows: string;
  readonly newRow: NewRow;
}

export function describeNode(
  board: Board,
  study: Study,
  look: Look,
  layout: TableLayout,
  { node, shown, rows, newRow }: InspectedNode,
): void {
  const { bars, upright } = layout;
  const { left, right, y: baseline } = layout.inspector;
  const { som, columns, labels, codes } = study;
  const label = hasNames(study) ? undefined : labels?.values[codes[node]];
  const tint = label ? labelColor(codes[node]) : THEME.ink;
  const title = board.text(`Node ${node % som.width}, ${Math.floor(node / som.width)}`, left, baseline, {
    size: layout.inspector.size,
    title: true,
  });
  if (label)
    board.text(study.hits[node] > 0 ? label : `near ${label}`, right, baseline, {
      size: 24,
      color: tint,
      align: "right",
      room: right - left - title - 24,
    });

  const leading = Math.min(44, bars.height / shown.length);
  const size = Math.min(21, 0.72 * leading);
  shown.forEach((column, i) => {
    const y = bars.top + (i + 0.5) * leading;
    const weight = look.weights[node * som.dimensions + column];
    board.text(columns[column].name, left, y + 0.35 * size, {
      size,
      color: THEME.muted,
      room: bars.left - left - 14,
    });
    board.box({ ...bars, top: y - 4, height: 8 }, { color: THEME.faint });
    board.box(
      { ...bars, width: 8 + (bars.width - 8) * clamp(weight), top: y - 4, height: 8 },
      { color: mixColors(tint, THEME.ground, 0.15) },
    );
    board.text(briefly(unscale(weight, columns[column])), right, y + 0.35 * size, {
      size,
      align: "right",
      room: 110,
    });
    const typed = newRow.scaled?.[column] ?? NaN;
    if (Number.isNaN(typed)) return;
    const mark = { x: bars.left + 4 + (bars.width - 8) * clamp(typed), y };
    board.circle(mark, 9, { color: THEME.ground });
    board.circle(mark, 6, { line: 2.5 });
  });
  const rest =
    shown.length < columns.length
      ? `Columns ${shown[0] + 1} to ${shown.at(-1)! + 1} of ${columns.length}. `
      : "";
  const words = newRow.problem ? `New row: ${newRow.problem}` : rest + rows;
  const top = bars.top + (upright ? 24 : 36) + shown.length * leading;
  board.paragraph(
    words,
    left,
    top,
    { size: 20, room: right - left, color: newRow.problem ? "#ff9d8a" : THEME.muted },
    top > 600 ? 2 : 5,
  );
}
