// Ordering a map by hand: tiles to swap, and a score for how alike the neighbors are.

import {
  type Board,
  cellAt,
  cellCenter,
  colorTiles,
  fitCells,
  follow,
  movePoints,
  type Point,
  type Random,
} from "somscape";
import { drawCaption } from "./column.ts";
import { randomColor } from "./grid.ts";
import { type LessonLayout, WIDE } from "./layout.ts";
import type { LessonContext } from "./params.ts";

export const SIDE = 5;
export const PLACES = fitCells({ width: SIDE, height: SIDE, topology: "square" }, WIDE.arena);
const ALL = Array.from({ length: SIDE * SIDE }, (_, place) => place);
/** Each pair of places that share an edge. */
const SEAMS = ALL.flatMap((place) => [
  ...(place % SIDE < SIDE - 1 ? [[place, place + 1]] : []),
  ...(place + SIDE < ALL.length ? [[place, place + SIDE]] : []),
]);
const [HELD, FROM, TO] = [0, 1, 2];

export type Puzzle = ReturnType<typeof startPuzzle>;

export function startPuzzle(random: Random) {
  return {
    colors: Float32Array.from(ALL.flatMap(() => randomColor(random))),
    /** The tile at each place. */
    order: Int32Array.from(ALL),
    /** The place that was clicked first, and the two that the present drag has swapped; or -1. */
    grip: Int32Array.of(-1, -1, -1),
    points: placeTiles(ALL),
    /** The scores of the best order by hand, and of the map's. */
    best: Infinity,
    rival: Infinity,
    byHand: true,
  };
}

function placeTiles(order: Iterable<number>): Float32Array {
  const points = new Float32Array(2 * ALL.length);
  [...order].forEach((tile, place) => points.set(Object.values(cellCenter(PLACES, place)), 2 * tile));
  return points;
}

function difference(a: Float32Array, i: number, b: Float32Array, j: number): number {
  const gaps = [0, 1, 2].map((channel) => a[3 * i + channel] - b[3 * j + channel]);
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

/** The mean difference between neighbors. */
export function scoreOf({ colors, order }: Puzzle): number {
  return (
    SEAMS.reduce((sum, [a, b]) => sum + difference(colors, order[a], colors, order[b]), 0) / SEAMS.length
  );
}

function swap(order: Int32Array, a: number, b: number): void {
  [order[a], order[b]] = [order[b], order[a]];
}

/** Trains a map on the tiles, then trades them between its nodes while that brings them nearer to the weights. */
function solve({ colors, order }: Puzzle, { createSom }: LessonContext): void {
  const som = createSom({ width: SIDE, height: SIDE, dimensions: 3 });
  som.train(colors, { epochs: 100, radius: [SIDE / 2, 0.9] });
  const weights = som.weights();
  const cost = (tile: number, place: number): number =>
    difference(colors, tile, weights, place) * difference(colors, tile, weights, place);
  for (let improved = true; improved;) {
    improved = false;
    for (const [a, b] of ALL.flatMap((a) => ALL.slice(a + 1).map((b) => [a, b]))) {
      if (cost(order[a], b) + cost(order[b], a) >= cost(order[a], a) + cost(order[b], b) - 1e-9) continue;
      swap(order, a, b);
      improved = true;
    }
  }
}

export function stepPuzzle(puzzle: Puzzle, context: LessonContext): void {
  const { params, random } = context;
  if (params.renew) Object.assign(puzzle, startPuzzle(random));
  if (params.reset)
    Object.assign(puzzle, { order: Int32Array.from(ALL), grip: Int32Array.of(-1, -1, -1), byHand: true });
  const { order, grip } = puzzle;
  if (params.solve) {
    solve(puzzle, context);
    Object.assign(puzzle, { rival: scoreOf(puzzle), byHand: false });
    grip.fill(-1);
  }
  if (params.pressed) {
    const place = cellAt(PLACES, { x: params.downX, y: params.downY });
    const second = grip[HELD] >= 0;
    if (second && place >= 0) swap(order, grip[HELD], place);
    grip.fill(second ? -1 : place);
  }
  const over = params.dragged ? cellAt(PLACES, { x: params.dragX, y: params.dragY }) : -1;
  if (over >= 0 && grip[FROM] >= 0 && over !== grip[TO]) {
    // A drag trades with the place it is over now, and puts back the one it was over before.
    swap(order, grip[FROM], grip[TO]);
    swap(order, grip[FROM], over);
    grip.set([-1, grip[FROM], over]);
  }
  if (puzzle.byHand) puzzle.best = Math.min(puzzle.best, scoreOf(puzzle));
  follow(puzzle.points, placeTiles(order), 0.14);
}

export function drawPuzzle(
  board: Board,
  puzzle: Puzzle,
  layout: LessonLayout,
  cursor: number,
  pointer?: Point,
): void {
  const { colors, order, grip } = puzzle;
  const places = fitCells(PLACES, layout.arena);
  const points = movePoints(puzzle.points, PLACES.bounds, places.bounds);
  const scale = places.pitch / PLACES.pitch;
  const tiles = colorTiles(colors, 3);
  const hovered = pointer ? cellAt(places, pointer) : -1;
  for (const [a, b] of SEAMS) {
    const [from, to] = [cellCenter(places, a), cellCenter(places, b)];
    const [x, y, dx, dy] = [
      (from.x + to.x) / 2,
      (from.y + to.y) / 2,
      (to.y - from.y) * 0.3,
      (to.x - from.x) * 0.3,
    ];
    const gap = difference(colors, order[a], colors, order[b]);
    board.faded(Math.min(1, 1.3 * gap), () =>
      board.path(
        [
          { x: x - dx, y: y - dy },
          { x: x + dx, y: y + dy },
        ],
        { line: 0.5 + 8 * scale * gap * gap },
      ),
    );
  }
  order.forEach((tile, place) => {
    const side = places.pitch * (place === grip[HELD] ? 0.7 : place === hovered ? 0.9 : 0.85);
    const bounds = {
      left: points[2 * tile] - side / 2,
      top: points[2 * tile + 1] - side / 2,
      width: side,
      height: side,
    };
    board.box(bounds, { color: [tiles[4 * tile], tiles[4 * tile + 1], tiles[4 * tile + 2]] }, 16 * scale);
  });
  if (cursor in ALL) {
    board.circle(cellCenter(places, cursor), 0.28 * places.pitch, { color: board.theme.ground, line: 9 });
    board.circle(cellCenter(places, cursor), 0.28 * places.pitch, { line: 4 });
  }
  if (grip[HELD] >= 0) board.circle(cellCenter(places, grip[HELD]), 9, { color: board.theme.ground });

  const scores = [
    ["Now", scoreOf(puzzle)],
    ["Your best", puzzle.best],
    ["The map's", puzzle.rival],
  ] as const;
  scores.forEach(([name, score], i) => {
    board.text(name, layout.cards.left, layout.arena.top + 60 + (layout.upright ? 110 : 136) * i, {
      color: board.theme.muted,
    });
    board.text(
      Number.isFinite(score) ? score.toFixed(2) : "?",
      layout.cards.left,
      layout.arena.top + 120 + (layout.upright ? 110 : 136) * i,
      {
        size: 62,
        title: true,
      },
    );
  });
  drawCaption(
    board,
    "The score is the mean difference between neighbors: lower is better",
    layout.arena,
    layout,
    20,
  );
}
