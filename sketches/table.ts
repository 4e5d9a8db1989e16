import {
  Board,
  type Bounds,
  cellAt,
  cellCenter,
  clamp,
  defineSketch,
  drawWidgets,
  encodeTableMap,
  extent,
  type Point,
  pressWidgets,
  rowNodesCsv,
  SLIDE,
  uprightStage,
  type Values,
  type Widget,
} from "somscape";
import { drawHeading } from "./table/heading.ts";
import { describeNode } from "./table/inspector.ts";
import { captionMap } from "./table/key.ts";
import { type TableLayout, layoutOf } from "./table/layout.ts";
import { followStudy, startLook, THEME } from "./table/look.ts";
import { mapsOf, paintMap, shownColumns } from "./table/map.ts";
import { openTable } from "./table/open.ts";
import { type TableParams, params, VIEWS } from "./table/params.ts";
import { describeRows, placeNewRow } from "./table/rows.ts";
import { learn, restart, startStudy, type Study, survey } from "./table/study.ts";
import { describeTraining } from "./table/training.ts";

const tabs = ({ view }: TableParams, first: Bounds): Widget[] =>
  VIEWS.map((name, i) => ({
    kind: "button",
    label: name[0].toUpperCase() + name.slice(1),
    bounds: { ...first, left: first.left + (first.width + 8) * i },
    on: name === view,
    sets: { view: name },
  }));

const nodeAt = (study: Study, params: TableParams, layout: TableLayout, pointer?: Point): number =>
  pointer ? Math.max(...mapsOf(study, params, layout).map((cells) => cellAt(cells, pointer))) : -1;

const middleOf = ({ width, height }: TableParams): number =>
  Math.floor(height / 2) * width + Math.floor(width / 2);

const withoutEnding = (name: string): string => name.replace(/\.\w+$/, "");

export default defineSketch({
  title: "Table",
  about: "Your own numbers as a map: rows that are alike end up side by side.",
  usesSource: false,
  stage: () => SLIDE,
  uprightStage,
  defaults: { "frame.fit": "fit", "frame.margin": 0 },
  params,
  presets: {
    wines: { data: "wines" },
    ridges: { data: "irises", view: "u-matrix", width: 32, height: 25, radius: 12, epochs: 200 },
    planes: { data: "wines", view: "planes", width: 13, height: 15 },
    paintbox: { data: "colors", width: 7, height: 5, radius: 3, topology: "square" },
    census: { data: "irises", view: "hits", width: 9, height: 7, radius: 4 },
  },

  setup(context) {
    const study = startStudy(context);
    survey(study);
    return { study, look: startLook(study, context.params) };
  },

  step({ study, look }, context) {
    if (context.params.again) restart(study);
    learn(study, context);
    followStudy(look, study, context.params);
    return study.quantization;
  },

  isTraining: ({ study }) => study.progress < 1,

  draw(p, { study, look }, { params, library, paint, view, pointer, time }) {
    const { som, hits } = study;
    const layout = layoutOf(view.stage);
    paint.background(THEME.ground);
    paintMap(paint, study, look, params, layout);

    const board = new Board(p, view, THEME);
    drawHeading(board, study, params, layout, time);
    drawWidgets(board, tabs(params, layout.tabs), pointer);
    captionMap(board, study, look, params, layout);

    // The node to describe: under the pointer, or the typed row's, or the chosen one, or else the busiest.
    const table = openTable(params, library);
    const newRow = placeNewRow(study, table, params.row);
    const chosen = [nodeAt(study, params, layout, pointer), newRow.node ?? -1, params.node].find(
      (node) => node >= 0 && node < som.size,
    );
    const node = chosen ?? (study.progress < 1 ? middleOf(params) : hits.indexOf(extent(hits)[1]));
    const maps = mapsOf(study, params, layout);
    for (const cells of maps) board.ring(cells, node, maps.length > 1 ? 2 : 3);
    if (newRow.node !== undefined) {
      const { x, y } = cellCenter(maps[0], newRow.node);
      board.ring(maps[0], newRow.node);
      if (maps.length === 1) board.tag("new row", { x, y: y - 0.58 * maps[0].pitch - 22 });
    }
    const shown = shownColumns(study, params, layout);
    describeNode(board, study, look, layout, { node, shown, rows: describeRows(study, table, node), newRow });
    describeTraining(board, study, params, layout);
  },

  press({ study }, { params, stage, pointer, dragging }) {
    const layout = layoutOf(stage);
    return (
      pressWidgets(tabs(params, layout.tabs), pointer, dragging) ?? {
        node: nodeAt(study, params, layout, pointer),
      }
    );
  },

  key(params, { x, y }): Values {
    const { width, height, node, view } = params;
    if (x === 0 && y === 0) return { view: VIEWS[(VIEWS.indexOf(view) + 1) % VIEWS.length] };
    if (node < 0) return { node: middleOf(params) };
    return {
      node:
        clamp(Math.floor(node / width) + y, 0, height - 1) * width + clamp((node % width) + x, 0, width - 1),
    };
  },

  files: {
    "Save the map": ({ study }) => ({
      name: `${withoutEnding(study.name)}.map.json`,
      bytes: encodeTableMap(study),
    }),
    "Save each row's node": ({ study }, { params, library }) => ({
      name: `${withoutEnding(study.name)}.nodes.csv`,
      // The byte-order mark tells Excel that this is UTF-8.
      bytes: new TextEncoder().encode(["\ufeff", ...rowNodesCsv(study, openTable(params, library))].join("")),
    }),
  },
});
