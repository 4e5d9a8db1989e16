// The right of the picture: one node's weights and rows, and how the training goes.

import {
  type Board,
  briefly,
  clamp,
  count,
  extent,
  labelColor,
  mixColors,
  readRow,
  scaleRows,
  unscale,
} from "somscape";
import { hasNames, type Look, THEME } from "./look.ts";
import { shownColumns } from "./map.ts";
import type { Params } from "./params.ts";
import { scheduleAt, type Study } from "./study.ts";

const [LEFT, RIGHT] = [1040, 1530];
const ROOM = RIGHT - LEFT;
const BAR = { left: 1232, width: 180 };
const SMALL = { size: 20, color: THEME.muted, room: ROOM };
const LISTED = 24;

/** The typed row's node, or what is wrong with the row. */
export interface Visitor {
  readonly node?: number;
  readonly scaled?: Float32Array;
  readonly problem?: string;
}

export function placeVisitor({ som, columns }: Study, { row }: Params): Visitor {
  if (!row.trim()) return {};
  try {
    const scaled = scaleRows(
      readRow(
        row,
        columns.map(({ name }) => name),
      ),
      columns,
    );
    return { node: som.bmu(scaled), scaled };
  } catch (error) {
    return { problem: (error as Error).message };
  }
}

export function describeNode(
  board: Board,
  study: Study,
  look: Look,
  params: Params,
  node: number,
  visitor: Visitor,
): void {
  const { som, columns, labels, codes } = study;
  const label = hasNames(study) ? undefined : labels?.values[codes[node]];
  const tint = label ? labelColor(codes[node]) : THEME.ink;
  const title = board.text(`Node ${node % som.width}, ${Math.floor(node / som.width)}`, LEFT, 220, {
    size: 38,
    title: true,
  });
  if (label)
    board.text(study.hits[node] > 0 ? label : `near ${label}`, RIGHT, 220, {
      size: 24,
      color: tint,
      align: "right",
      room: ROOM - title - 24,
    });

  const shown = shownColumns(study, params);
  const leading = Math.min(44, 372 / shown.length);
  const size = Math.min(21, 0.72 * leading);
  shown.forEach((column, i) => {
    const y = 248 + (i + 0.5) * leading;
    const weight = look.weights[node * som.dimensions + column];
    board.text(columns[column].name, LEFT, y + 0.35 * size, {
      size,
      color: THEME.muted,
      room: BAR.left - LEFT - 14,
    });
    board.box({ ...BAR, top: y - 4, height: 8 }, { color: THEME.faint });
    board.box(
      { ...BAR, width: 8 + (BAR.width - 8) * clamp(weight), top: y - 4, height: 8 },
      { color: mixColors(tint, THEME.ground, 0.15) },
    );
    board.text(briefly(unscale(weight, columns[column])), RIGHT, y + 0.35 * size, {
      size,
      align: "right",
      room: 110,
    });
    const typed = visitor.scaled?.[column] ?? NaN;
    if (Number.isNaN(typed)) return;
    const mark = { x: BAR.left + 4 + (BAR.width - 8) * clamp(typed), y };
    board.circle(mark, 9, { color: THEME.ground });
    board.circle(mark, 6, { line: 2.5 });
  });
  const rest =
    shown.length < columns.length
      ? `Columns ${shown[0] + 1} to ${shown.at(-1)! + 1} of ${columns.length}. `
      : "";
  const words = visitor.problem ? `New row: ${visitor.problem}` : rest + listRows(study, node);
  const top = 284 + shown.length * leading;
  board.paragraph(
    words,
    LEFT,
    top,
    { ...SMALL, color: visitor.problem ? "#ff9d8a" : THEME.muted },
    top > 600 ? 2 : 5,
  );
}

function listRows(study: Study, node: number): string {
  const { homes, hits, lines, labels, watched } = study;
  const found: number[] = [];
  for (let row = homes.indexOf(node); row >= 0 && found.length < LISTED; row = homes.indexOf(node, row + 1))
    found.push(row);
  const among =
    study.progress < 1 && watched.length < lines.length ? ` of the ${briefly(watched.length)} on show` : "";
  if (found.length === 0) return `Wins no rows${among}.`;
  const list = hasNames(study)
    ? `: ${found.map((row) => labels!.values[labels!.codes[row]] ?? `line ${lines[row]}`).join(", ")}`
    : `, on ${found.length > 1 ? "lines" : "line"} ${found.map((row) => lines[row]).join(", ")}`;
  return `Wins ${count(hits[node], "row")}${among}${list}${hits[node] > found.length ? "…" : "."}`;
}

export function describeTraining(board: Board, study: Study, params: Params): void {
  const { progress, curve, quantization, topographic } = study;
  const { rate, radius } = scheduleAt(study, params);
  const [top, floor] = [748, 806];
  const epoch = Math.min(params.epochs, Math.floor(progress * params.epochs) + 1);
  board.text(
    progress < 1 ? `Epoch ${epoch} of ${params.epochs}` : `Trained for ${count(params.epochs, "epoch")}`,
    LEFT,
    734,
    { size: 21 },
  );
  board.text(`rate ${rate.toFixed(2)} · radius ${radius.toFixed(1)}`, RIGHT, 734, {
    ...SMALL,
    align: "right",
  });

  const most = extent(curve)[1] || 1;
  const points = curve.map((error, i) => ({
    x: LEFT + (ROOM * progress * i) / Math.max(curve.length - 1, 1),
    y: floor - ((floor - top) * error) / most,
  }));
  board.box({ left: LEFT, top: floor, width: ROOM, height: 2 }, { color: THEME.faint });
  board.faded(0.1, () =>
    board.path([{ x: LEFT, y: floor }, ...points, { x: LEFT + ROOM * progress, y: floor }], {}),
  );
  board.path(points, { line: 2 });
  board.circle(points.at(-1)!, 4.5);

  const figure = (name: string, value: string, x: number): void =>
    void board.text(value, x + 10 + board.text(name, x, 846, SMALL), 846, { size: 21 });
  figure("Error: quantization", quantization.toFixed(3), LEFT);
  figure("topographic", topographic.toFixed(3), RIGHT - 183);
}
