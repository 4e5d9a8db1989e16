// The map in each of its views.

import {
  type Cells,
  clamp,
  columns as takeColumns,
  extent,
  fitCells,
  labelColor,
  mixColors,
  movePoints,
  type Painter,
  rampTiles,
  tileField,
  toLab,
} from "somscape";
import type { TableLayout } from "./layout.ts";
import { cellsOf, hasNames, type Look, THEME } from "./look.ts";
import type { TableParams } from "./params.ts";
import type { Study } from "./study.ts";

const CAPTION = 34;

/** The columns that are drawn, by index. */
export function shownColumns(
  { columns }: Study,
  { firstColumn }: TableParams,
  layout: TableLayout,
): number[] {
  const first = clamp(firstColumn - 1, 0, Math.max(0, columns.length - layout.columns));
  return columns.slice(first, first + layout.columns).map((_, i) => first + i);
}

/** One small map a column, in the arrangement that makes them largest. */
export function planeCells(study: Study, params: TableParams, layout: TableLayout): Cells[] {
  const shown = shownColumns(study, params, layout);
  const { map } = layout;
  const arrange = (across: number): Cells[] => {
    const [width, height] = [(map.width + 22) / across, (map.height + 16) / Math.ceil(shown.length / across)];
    return shown.map((_, i) => {
      const [left, top] = [
        map.left + (i % across) * width,
        map.top + Math.floor(i / across) * height + CAPTION,
      ];
      return fitCells(
        study.som,
        { left, top, width: width - 22, height: Math.max(height - CAPTION - 16, 1) },
        0,
        0,
      );
    });
  };
  return shown
    .map((_, i) => arrange(i + 1))
    .reduce((best, next) => (next[0].pitch > best[0].pitch ? next : best));
}

/** One column's weight at every node, as it is drawn. */
export const planeOf = ({ som }: Study, { weights }: Look, column: number): Float32Array =>
  takeColumns(weights, som.dimensions, column, 1);

/** The maps that the pointer can be on. */
export const mapsOf = (study: Study, params: TableParams, layout: TableLayout): Cells[] =>
  params.view === "planes" ? planeCells(study, params, layout) : [cellsOf(study, layout)];

export function paintMap(
  paint: Painter,
  study: Study,
  look: Look,
  params: TableParams,
  layout: TableLayout,
): void {
  const { som, watched, labels } = study;
  const [planes, dots] = look.fades;
  const cells = cellsOf(study, layout);
  if (planes < 0.99) paint.field(tileField(cells, look.tiles, 1 - planes));
  if (planes > 0.01) {
    const maps = planeCells(study, params, layout);
    shownColumns(study, params, layout).forEach((column, i) => {
      const plane = planeOf(study, look, column);
      paint.field(tileField(maps[i], rampTiles(plane, "value", extent(plane)), planes));
    });
  }
  if (dots < 0.01) return;
  const color = new Float32Array(3 * watched.length);
  const plain = toLab(THEME.ink);
  const coded = labels && !hasNames(study);
  watched.forEach((row, i) =>
    color.set(
      coded && labels.codes[row] >= 0 ? mixColors(labelColor(labels.codes[row]), plain, 0.35) : plain,
      3 * i,
    ),
  );
  const size = Math.min(14, cells.pitch * clamp(0.2 * Math.sqrt(som.size / watched.length), 0.04, 0.34));
  const points = movePoints(look.points, cellsOf(study).bounds, cells.bounds);
  paint.dots({
    points,
    color: THEME.ground,
    size: 1.3 * size,
    opacity: 0.5 * dots,
    pen: "halos",
  });
  paint.dots({ points, color, size, opacity: dots, pen: "rows" });
}
