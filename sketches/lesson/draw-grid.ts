import {
  type Board,
  cellAt,
  cellCenter,
  type Cells,
  cos,
  sin,
  type Lab,
  movePoints,
  type Painter,
  type Point,
  TAU,
  tileField,
  within,
} from "somscape";
import { drawCaption } from "./column.ts";
import {
  cellsOf,
  CHANNELS,
  compare,
  type LessonGrid,
  inputOf,
  isRunning,
  seesColor,
  tilesOf,
} from "./grid.ts";
import type { LessonLayout } from "./layout.ts";
import { reached } from "./pages.ts";
import type { LessonParams } from "./params.ts";

const labOf = ([lightness, a, b]: Float32Array): Lab => [lightness, a, b];

export function paintGrid(paint: Painter, grid: LessonGrid, layout: LessonLayout): void {
  paint.field(tileField(cellsOf(grid, layout), grid.tiles));
  if (grid.previews.some((size, i) => i % 4 === 3 && size > 0.01))
    paint.field(tileField(cellsOf(grid, layout), grid.previews));
}

/** The marks on the grid, and the cards beside it. */
export function captionGrid(
  board: Board,
  grid: LessonGrid,
  params: LessonParams,
  layout: LessonLayout,
  pointer?: Point,
): void {
  const { page } = params;
  const { cards, input } = layout;
  const { muted } = board.theme;
  const cells = cellsOf(grid, layout);
  const { bmu, weights, differences, distances, pulls } = compare(grid, params);
  const hovered = pointer ? cellAt(cells, pointer) : -1;
  const [focusX, focusY] = movePoints(grid.focus.subarray(0, 2), cellsOf(grid).bounds, cells.bounds);
  const focus = { x: focusX, y: focusY };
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
  const node =
    [hovered, params.cursor].find((each) => each >= 0 && each < grid.som.size) ?? (won ? bmu : middle);
  if (node !== bmu || !won) board.ring(cells, node, 2.5);

  const card = (title: string, top: number, color: Lab, height: number): void => {
    board.text(title, cards.left, top + 20, { size: 28, title: true });
    board.box({ ...cards, top: top + 36, height }, { color }, 16);
  };
  const figure = (name: string, value: number, y: number): void => {
    board.text(name, cards.left, y, { size: 20, color: muted });
    board.text(value.toFixed(2), cards.left + cards.width, y, { size: 20, align: "right" });
  };
  if (reached(page, "input")) {
    card("Input", input.top, labOf(grid.swatch), input.swatch);
    inputOf(grid, params).forEach(
      (value, i) =>
        calm &&
        params[CHANNELS[i]] &&
        figure("", value, input.top + 53 + input.swatch + input.step * (i + 0.5)),
    );
  }
  const top = page === "nodes" ? input.top : layout.node.top;
  const { swatch, step } = layout.node;
  const first = top + 40 + swatch + step;
  card(
    won && node === bmu ? "BMU" : "Node",
    top,
    labOf(calm ? tilesOf(weights.subarray(3 * node, 3 * node + 3), params) : grid.tiles.subarray(4 * node)),
    swatch,
  );
  CHANNELS.forEach(
    (channel, i) =>
      (page === "nodes" || params[channel]) && figure(channel, weights[3 * node + i], first + step * i),
  );
  const measures = [
    ["difference", differences, "similarity"],
    ["distance", distances, "distance"],
    ["pull", pulls, "range"],
  ] as const;
  measures.forEach(
    ([name, values, from], i) =>
      calm && reached(page, from) && figure(name, values[node], first + step * (i + 3.4)),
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
  drawCaption(board, words ?? "", layout.arena, layout);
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
