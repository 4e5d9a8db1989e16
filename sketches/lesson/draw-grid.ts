import {
  type Board,
  cellAt,
  cellCenter,
  type Cells,
  cos,
  sin,
  type Lab,
  type Painter,
  type Point,
  TAU,
  tileField,
  within,
} from "somscape";
import { INPUT_TOP } from "./controls.ts";
import { cellsOf, CHANNELS, compare, type Grid, inputOf, isRunning, seesColor, tilesOf } from "./grid.ts";
import { ARENA, CARDS, reached } from "./pages.ts";
import type { Params } from "./params.ts";

const RIGHT = CARDS.left + CARDS.width;
const NODE_TOP = 436;

const labOf = ([lightness, a, b]: Float32Array): Lab => [lightness, a, b];

export function paintGrid(paint: Painter, grid: Grid): void {
  paint.field(tileField(cellsOf(grid), grid.tiles));
  if (grid.previews.some((size, i) => i % 4 === 3 && size > 0.01))
    paint.field(tileField(cellsOf(grid), grid.previews));
}

/** The marks on the grid, and the cards beside it. */
export function captionGrid(board: Board, grid: Grid, params: Params, pointer?: Point): void {
  const { page } = params;
  const { muted } = board.theme;
  const cells = cellsOf(grid);
  const { bmu, weights, differences, distances, pulls } = compare(grid, params);
  const hovered = pointer ? cellAt(cells, pointer) : -1;
  const focus = { x: grid.focus[0], y: grid.focus[1] };
  const won = reached(page, "winner") && seesColor(params) && !isRunning(params);
  const calm = !isRunning(params);

  if (page === "distance") {
    const size = Math.min(22, 0.42 * cells.pitch);
    distances.forEach((distance, node) => {
      const { x, y } = cellCenter(cells, node);
      const figure = String(Number(distance.toFixed(cells.pitch > 44 ? 1 : 0)));
      if (node !== bmu) board.text(figure, x, y + 0.36 * size, { size, align: "center" });
    });
  }
  if (won) {
    drawRange(board, cells, focus, grid.focus[2] * cells.pitch);
    board.ring(cells, focus, 4);
    if (!reached(page, "distance")) board.tag("BMU", { x: focus.x, y: focus.y - 0.58 * cells.pitch - 24 });
  }

  const middle = Math.floor(grid.som.height / 2) * grid.som.width;
  const node = hovered >= 0 ? hovered : won ? bmu : middle;
  if (node !== bmu || !won) board.ring(cells, node, 2.5);

  const card = (title: string, top: number, color: Lab, height: number): void => {
    board.text(title, CARDS.left, top + 20, { size: 28, title: true });
    board.box({ ...CARDS, top: top + 36, height }, { color }, 16);
  };
  const figure = (name: string, value: number, y: number): void => {
    board.text(name, CARDS.left, y, { size: 20, color: muted });
    board.text(value.toFixed(2), RIGHT, y, { size: 20, align: "right" });
  };
  if (reached(page, "input")) {
    card("Input", INPUT_TOP, labOf(grid.swatch), 154);
    inputOf(grid, params).forEach(
      (value, i) => calm && params[CHANNELS[i]] && figure("", value, INPUT_TOP + 225 + 36 * i),
    );
  }
  const top = page === "nodes" ? INPUT_TOP : NODE_TOP;
  card(
    won && node === bmu ? "BMU" : "Node",
    top,
    labOf(calm ? tilesOf(weights.subarray(3 * node, 3 * node + 3), params) : grid.tiles.subarray(4 * node)),
    110,
  );
  CHANNELS.forEach(
    (channel, i) =>
      (page === "nodes" || params[channel]) && figure(channel, weights[3 * node + i], top + 180 + 30 * i),
  );
  const measures = [
    ["difference", differences, "similarity"],
    ["distance", distances, "distance"],
    ["pull", pulls, "range"],
  ] as const;
  measures.forEach(
    ([name, values, from], i) =>
      calm && reached(page, from) && figure(name, values[node], top + 282 + 30 * i),
  );

  const steps = Math.round(grid.steps);
  const footer = {
    similarity: "difference = | input − weights |",
    range: "pull = 1 − distance / range, and never below 0",
    update: "weights ← weights + rate × pull × (input − weights)",
    repeat: `${steps} ${steps === 1 ? "step" : "steps"}`,
  } as Partial<Record<typeof page, string>>;
  const words =
    page !== "nodes" && !seesColor(params)
      ? "With no channel ticked, there is nothing to learn"
      : footer[page === "channels" ? "repeat" : page];
  board.text(words ?? "", ARENA.left + ARENA.width / 2, 832, { color: muted, align: "center" });
}

/** A dotted circle, where it crosses the grid. */
function drawRange(board: Board, cells: Cells, center: Point, radius: number): void {
  const dots = radius < 10 ? 0 : Math.round((TAU * radius) / 14);
  for (let i = 0; i < dots; i++) {
    const angle = (TAU * i) / dots;
    const point = { x: center.x + radius * cos(angle), y: center.y + radius * sin(angle) };
    if (!within(cells.bounds, point)) continue;
    board.circle(point, 4, { color: board.theme.ground });
    board.circle(point, 2.5);
  }
}
