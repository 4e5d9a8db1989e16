// How the training goes: its epoch, its schedule and its errors.

import { type Board, count, extent } from "somscape";
import type { TableLayout } from "./layout.ts";
import { THEME } from "./look.ts";
import type { TableParams } from "./params.ts";
import { scheduleAt, type Study } from "./study.ts";

const SMALL = { size: 20, color: THEME.muted };

export function describeTraining(board: Board, study: Study, params: TableParams, layout: TableLayout): void {
  const { progress, curve, quantization, topographic } = study;
  const { rate, radius } = scheduleAt(study, params);
  const { left, right } = layout.inspector;
  const [width, y] = [right - left, layout.trainingY];
  // An upright page has room only for a flat curve.
  const [top, floor] = layout.upright ? [y + 12, y + 12] : [y + 14, y + 72];
  const below = floor + (layout.upright ? 28 : 40);
  const epoch = Math.min(params.epochs, Math.floor(progress * params.epochs) + 1);
  board.text(
    progress < 1 ? `Epoch ${epoch} of ${params.epochs}` : `Trained for ${count(params.epochs, "epoch")}`,
    left,
    y,
    { size: 21 },
  );
  board.text(`rate ${rate.toFixed(2)} · radius ${radius.toFixed(1)}`, right, y, {
    ...SMALL,
    align: "right",
  });

  const most = extent(curve)[1] || 1;
  const points = curve.map((error, i) => ({
    x: left + (width * progress * i) / Math.max(curve.length - 1, 1),
    y: floor - ((floor - top) * error) / most,
  }));
  board.box({ left: left, top: floor, width, height: 2 }, { color: THEME.faint });
  board.faded(0.1, () =>
    board.path([{ x: left, y: floor }, ...points, { x: left + width * progress, y: floor }], {}),
  );
  board.path(points, { line: 2 });
  board.circle(points.at(-1)!, 4.5);

  const figure = (name: string, value: string, x: number): void =>
    void board.text(value, x + 10 + board.text(name, x, below, SMALL), below, { size: 21 });
  figure("Error: quantization", quantization.toFixed(3), left);
  figure("topographic", topographic.toFixed(3), right - 183);
}
