// The words on the map, and the key under it.

import {
  type Board,
  briefly,
  cellCenter,
  channelColors,
  type Color,
  count,
  extent,
  gradient,
  type Lab,
  labelColor,
  type Point,
  RAMPS,
  unscale,
} from "somscape";
import type { TableLayout } from "./layout.ts";
import { cellsOf, hasNames, type Look, THEME } from "./look.ts";
import { planeCells, planeOf, shownColumns } from "./map.ts";
import type { TableParams } from "./params.ts";
import type { Study } from "./study.ts";

/** Where the key's colors start, and the x that they must end by. */
type KeyPlace = Point & { readonly right: number };

export function captionMap(
  board: Board,
  study: Study,
  look: Look,
  params: TableParams,
  layout: TableLayout,
): void {
  const { columns, labels, hits } = study;
  const cells = cellsOf(study, layout);
  const { map, keyY, upright } = layout;
  const say = (words: string, lines = 1): KeyPlace => {
    const lettering = { size: 21, color: THEME.muted, room: map.width };
    board.paragraph(words, map.left, keyY, lettering, upright ? lines : 1);
    const right = map.left + map.width;
    if (upright) return { x: map.left, y: keyY + 32, right: right - 40 };
    return { x: map.left + board.measure(words, lettering) + 40, y: keyY, right };
  };
  const onTiles = (size: number, linesOf: (node: number) => string[]): void => {
    for (let node = 0; node < hits.length && size >= layout.smallest; node++) {
      const { x, y } = cellCenter(cells, node);
      const lettering = {
        size,
        color: look.tiles[4 * node] > 0.6 ? THEME.ground : THEME.ink,
        align: "center",
        room: 0.88 * cells.pitch,
      } as const;
      linesOf(node).forEach((line, i, { length }) =>
        board.text(line, x, y + size * (0.36 + 1.25 * (i - (length - 1) / 2)), lettering),
      );
    }
  };

  if (params.view === "planes") {
    const maps = planeCells(study, params, layout);
    board.faded(look.fades[0], () =>
      shownColumns(study, params, layout).forEach((column, i) => {
        const { left, top, width } = maps[i].bounds;
        const [from, to] = extent(planeOf(study, look, column)).map((end) =>
          briefly(unscale(end, columns[column])),
        );
        const range =
          width > 300
            ? board.text(`${from} to ${to}`, left + width, top - 12, {
                size: 19,
                color: THEME.muted,
                align: "right",
              })
            : -16;
        board.text(columns[column].name, left, top - 12, { size: 19, room: Math.max(width - range, 110) });
      }),
    );
    drawRamp(board, say("Each column across the same map"), "value", ["least", "most"]);
  } else if (params.view === "u-matrix") {
    drawRamp(
      board,
      say("Distance to neighbors: light ridges part the groups"),
      "distance",
      extent(look.distances).map(briefly),
    );
  } else if (params.view === "hits") {
    say(`A tile's area is the number of rows that its node wins: at most ${briefly(extent(hits)[1])}`, 2);
    const size = Math.min(20, 0.3 * cells.pitch);
    const fits = (node: number): boolean =>
      look.tiles[4 * node + 3] * cells.pitch > size * (0.5 + 0.6 * String(hits[node]).length);
    onTiles(size, (node) => (hits[node] > 0 && fits(node) ? [String(hits[node])] : []));
  } else if (params.view === "colors") {
    const channels = channelColors(columns.length);
    drawSwatches(
      board,
      say("Weights as color"),
      columns.slice(0, 3).map(({ name }, i) => [channels[i], name]),
    );
  } else if (!labels) {
    say("This table has no column of text to use as labels, so the tiles show their colors", 2);
  } else if (hasNames(study)) {
    const size = Math.min(16, cells.pitch / 5.5);
    const names = Array.from(hits, (): string[] => []);
    for (const row of study.watched) names[study.homes[row]].push(labels.values[labels.codes[row]] ?? "");
    const most = Math.max(1, Math.floor((0.7 * cells.pitch) / (1.25 * size)));
    say(
      size >= layout.smallest
        ? "Rows by name, on their nodes' weights as color"
        : "Point at a node for its rows, or make the grid smaller to see their names",
      2,
    );
    onTiles(size, (node) => names[node].slice(0, most));
  } else {
    const each =
      study.watched.length < study.lines.length
        ? `Dots are ${count(study.watched.length, "row")}`
        : "Each dot is a row";
    drawSwatches(
      board,
      say(params.dots ? each : "Each node's commonest label"),
      labels.values.map((value, code) => [labelColor(code), value]),
    );
  }
}

function drawRamp(
  board: Board,
  { x: start, y }: KeyPlace,
  ramp: keyof typeof RAMPS,
  [low, high]: readonly string[],
): void {
  const left = start + 70;
  const [colors, color]: [ReturnType<typeof gradient>, Lab] = [gradient(RAMPS[ramp]), [0, 0, 0]];
  for (let i = 0; i < 12; i++) {
    colors(i / 11, color);
    board.box({ left: left + 15 * i, top: y - 15, width: 13, height: 16 }, { color }, 3);
  }
  board.text(low, left - 12, y, { size: 21, align: "right" });
  board.text(high, left + 190, y, { size: 21 });
}

function drawSwatches(
  board: Board,
  { x: start, y, right }: KeyPlace,
  swatches: readonly (readonly [Color, string])[],
): void {
  let x = start;
  for (const [i, [color, name]] of swatches.entries()) {
    const left = swatches.length - i;
    if (x + Math.min(board.measure(name), 200) + (left > 1 ? 130 : 26) > right + 40) {
      board.text(`+ ${left} more`, x, y, { size: 21, color: THEME.muted });
      return;
    }
    board.circle({ x: x + 8, y: y - 7 }, 8, { color });
    x += 56 + board.text(name, x + 26, y, { size: 21, room: 200 });
  }
}
