import {
  Board,
  cellAt,
  cellCenter,
  defineSketch,
  drawWidgets,
  encodeTableMap,
  extent,
  type Point,
  pressWidgets,
  SLIDE,
  type Widget,
} from "somscape";
import { drawHeading } from "./table/heading.ts";
import { describeNode, describeTraining, placeVisitor } from "./table/inspector.ts";
import { captionMap } from "./table/key.ts";
import { followStudy, startLook, THEME } from "./table/look.ts";
import { mapsOf, paintMap } from "./table/map.ts";
import { type Params, params, VIEWS } from "./table/params.ts";
import { learn, restart, startStudy, type Study, survey } from "./table/study.ts";

const tabs = ({ view }: Params): Widget[] =>
  VIEWS.map((name, i) => ({
    kind: "button",
    label: name[0].toUpperCase() + name.slice(1),
    bounds: { left: 878 + 132 * i, top: 62, width: 124, height: 46 },
    on: name === view,
    sets: { view: name },
  }));

const nodeAt = (study: Study, params: Params, pointer?: Point): number =>
  pointer ? Math.max(...mapsOf(study, params).map((cells) => cellAt(cells, pointer))) : -1;

export default defineSketch({
  title: "Table",
  about: "Your own numbers as a map: rows that are alike end up side by side.",
  usesSource: false,
  stage: () => SLIDE,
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

  draw(p, { study, look }, { params, paint, view, pointer, time }) {
    const { som, hits } = study;
    paint.background(THEME.ground);
    paintMap(paint, study, look, params);

    const board = new Board(p, view, THEME);
    drawHeading(board, study, params, time);
    drawWidgets(board, tabs(params), pointer);
    captionMap(board, study, look, params);

    // The node to describe: under the pointer, or the typed row's, or the one clicked, or at last the busiest.
    const visitor = placeVisitor(study, params);
    const chosen = [nodeAt(study, params, pointer), visitor.node ?? -1, params.node].find(
      (node) => node >= 0 && node < som.size,
    );
    const middle = Math.floor(som.height / 2) * som.width + Math.floor(som.width / 2);
    const node = chosen ?? (study.progress < 1 ? middle : hits.indexOf(extent(hits)[1]));
    const maps = mapsOf(study, params);
    for (const cells of maps) board.ring(cells, node, maps.length > 1 ? 2 : 3);
    if (visitor.node !== undefined) {
      const { x, y } = cellCenter(maps[0], visitor.node);
      board.ring(maps[0], visitor.node);
      if (maps.length === 1) board.tag("new row", { x, y: y - 0.58 * maps[0].pitch - 22 });
    }
    describeNode(board, study, look, params, node, visitor);
    describeTraining(board, study, params);
  },

  press({ study }, { params, pointer, dragging }) {
    return pressWidgets(tabs(params), pointer, dragging) ?? { node: nodeAt(study, params, pointer) };
  },

  files: {
    "Save the map": ({ study }) => ({
      name: `${study.name.replace(/\.\w+$/, "")}.map.json`,
      bytes: encodeTableMap(study),
    }),
  },
});
