// The left of the picture: the map in each of its views.

import {
  type Cells,
  clamp,
  columns as takeColumns,
  extent,
  fitCells,
  labelColor,
  mixColors,
  type Painter,
  rampTiles,
  tileField,
  toLab,
} from "somscape";
import { cellsOf, hasNames, type Look, MAP, THEME } from "./look.ts";
import type { Params } from "./params.ts";
import type { Study } from "./study.ts";

/** The most columns that are shown at once. */
const SHOWN = 16;
const CAPTION = 34;

/** The columns on show, by index. */
export function shownColumns({ columns }: Study, { firstColumn }: Params): number[] {
  const first = clamp(firstColumn - 1, 0, Math.max(0, columns.length - SHOWN));
  return columns.slice(first, first + SHOWN).map((_, i) => first + i);
}

/** One small map a column, in the arrangement that makes them largest. */
export function planeCells(study: Study, params: Params): Cells[] {
  const shown = shownColumns(study, params);
  const arrange = (across: number): Cells[] => {
    const [width, height] = [(MAP.width + 22) / across, (MAP.height + 16) / Math.ceil(shown.length / across)];
    return shown.map((_, i) => {
      const [left, top] = [
        MAP.left + (i % across) * width,
        MAP.top + Math.floor(i / across) * height + CAPTION,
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

/** One column's weight at every node, as it is on show. */
export const planeOf = ({ som }: Study, { weights }: Look, column: number): Float32Array =>
  takeColumns(weights, som.dimensions, column, 1);

/** The maps that the pointer can be on. */
export const mapsOf = (study: Study, params: Params): Cells[] =>
  params.view === "planes" ? planeCells(study, params) : [cellsOf(study)];

export function paintMap(paint: Painter, study: Study, look: Look, params: Params): void {
  const { som, watched, labels } = study;
  const [planes, dots] = look.fades;
  const cells = cellsOf(study);
  if (planes < 0.99) paint.field(tileField(cells, look.tiles, 1 - planes));
  if (planes > 0.01) {
    const maps = planeCells(study, params);
    shownColumns(study, params).forEach((column, i) => {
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
  paint.dots({
    points: look.points,
    color: THEME.ground,
    size: 1.3 * size,
    opacity: 0.5 * dots,
    pen: "halos",
  });
  paint.dots({ points: look.points, color, size, opacity: dots, pen: "rows" });
}
