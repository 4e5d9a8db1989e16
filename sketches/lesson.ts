import {
  Board,
  defineSketch,
  fitCells,
  movePoints,
  SLIDE,
  smoothstep,
  THEMES,
  TICK_RATE,
  uprightStage,
  within,
} from "somscape";
import { captionCloud, paintCloud, startCloud, stepCloud } from "./lesson/cloud.ts";
import { drawColumn, pressColumn } from "./lesson/column.ts";
import { captionGrid, paintGrid } from "./lesson/draw-grid.ts";
import { showGrid, startGrid, stepGrid } from "./lesson/grid.ts";
import { pressKey } from "./lesson/keys.ts";
import { layoutOf, WIDE } from "./lesson/layout.ts";
import { params } from "./lesson/params.ts";
import { drawPuzzle, PLACES, startPuzzle, stepPuzzle } from "./lesson/puzzle.ts";

const TURN_SECONDS = 0.45;

export default defineSketch({
  title: "Lesson",
  about: "How a self-organizing map works, one playable page at a time.",
  usesSource: false,
  stage: () => SLIDE,
  uprightStage,
  defaults: { "frame.fit": "fit", "frame.margin": 0 },
  params,
  presets: {
    beginning: {},
    neighborhood: {
      page: "update",
      size: 13,
      range: 5,
      input: "picked",
      color: "#e58ac0",
      rate: 1,
      theme: "night",
    },
    gathering: { page: "repeat", size: 22, range: 7, rate: 0.35, run: true },
    puzzle: { page: "hand" },
    net: { page: "cloud", shape: "islands", net: 26, theme: "night" },
  },

  setup(context) {
    const grid = startGrid(context);
    showGrid(grid, context.params, 1);
    // `turned` runs from 0 to 1 as a page comes in.
    return {
      grid,
      puzzle: startPuzzle(context.random),
      cloud: startCloud(context),
      page: context.params.page,
      turned: 1,
    };
  },

  step(state, context) {
    const { page } = context.params;
    state.turned = page === state.page ? Math.min(1, state.turned + 1 / (TURN_SECONDS * TICK_RATE)) : 0;
    state.page = page;
    if (page === "hand") stepPuzzle(state.puzzle, context);
    else if (page === "cloud") stepCloud(state.cloud, context);
    else stepGrid(state.grid, context);
  },

  draw(p, { grid, puzzle, cloud, turned }, { params, paint, view, pointer }) {
    const { page } = params;
    const layout = layoutOf(view.stage);
    const theme = THEMES[params.theme];
    paint.background(theme.ground);
    if (page === "cloud") paintCloud(paint, cloud, theme, layout);
    else if (page !== "hand") paintGrid(paint, grid, layout);

    const board = new Board(p, view, theme);
    drawColumn(board, params, layout, smoothstep(0, 1, turned), pointer);
    if (page === "hand") drawPuzzle(board, puzzle, layout, params.cursor, pointer);
    else if (page === "cloud") captionCloud(board, cloud, layout, params.cursor);
    else captionGrid(board, grid, params, layout, pointer);
  },

  press(_state, { params, stage, pointer, dragging }) {
    const layout = layoutOf(stage);
    const set = pressColumn(params, layout, pointer, dragging);
    if (set || !within(layout.field, pointer, 24) || (params.page !== "hand" && params.page !== "cloud"))
      return set;
    const [drawn, stored] =
      params.page === "hand"
        ? [fitCells(PLACES, layout.arena).bounds, PLACES.bounds]
        : [layout.field, WIDE.field];
    const [x, y] = movePoints(Float32Array.of(pointer.x, pointer.y), drawn, stored);
    return dragging ? { dragX: x, dragY: y, dragged: true } : { downX: x, downY: y, pressed: true };
  },

  key: pressKey,
});
