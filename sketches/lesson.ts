import { Board, defineSketch, SLIDE, smoothstep, THEMES, TICK_RATE } from "somscape";
import { captionCloud, paintCloud, startCloud, stepCloud } from "./lesson/cloud.ts";
import { drawColumn, pressColumn } from "./lesson/column.ts";
import { captionGrid, paintGrid } from "./lesson/draw-grid.ts";
import { showGrid, startGrid, stepGrid } from "./lesson/grid.ts";
import { CARDS } from "./lesson/pages.ts";
import { params } from "./lesson/params.ts";
import { drawPuzzle, startPuzzle, stepPuzzle } from "./lesson/puzzle.ts";

const TURN_SECONDS = 0.45;

export default defineSketch({
  title: "Lesson",
  about: "How a self-organizing map works, one playable page at a time.",
  usesSource: false,
  stage: () => SLIDE,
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
    const theme = THEMES[params.theme];
    paint.background(theme.ground);
    if (page === "cloud") paintCloud(paint, cloud, theme);
    else if (page !== "hand") paintGrid(paint, grid);

    const board = new Board(p, view, theme);
    drawColumn(board, params, smoothstep(0, 1, turned), pointer);
    if (page === "hand") drawPuzzle(board, puzzle, pointer);
    else if (page === "cloud") captionCloud(board, cloud);
    else captionGrid(board, grid, params, pointer);
  },

  press(_state, { params, pointer: { x, y }, dragging }) {
    const set = pressColumn(params, { x, y }, dragging);
    if (set || x < CARDS.left || (params.page !== "hand" && params.page !== "cloud")) return set;
    return dragging ? { dragX: x, dragY: y, dragged: true } : { downX: x, downY: y, pressed: true };
  },
});
