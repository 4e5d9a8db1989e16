// A lattice whose weights are places, settling onto a cloud of points.

import {
  type Board,
  cellCenter,
  columnPaths,
  cos,
  follow,
  gradient,
  logLerp,
  mixColors,
  movePoints,
  type Painter,
  type Random,
  rowPaths,
  sin,
  TAU,
  type THEMES,
  within,
} from "somscape";
import { drawCaption } from "./column.ts";
import { type LessonLayout, WIDE } from "./layout.ts";
import type { LessonContext, LessonParams } from "./params.ts";
import { PLACES, SIDE } from "./puzzle.ts";

const FIELD = WIDE.field;
const CENTER = { x: FIELD.left + FIELD.width / 2, y: FIELD.top + FIELD.height / 2 };
const POINTS = 2400;
const COOLING_TICKS = 540;
const ISLANDS = [
  [-240, -140, 56],
  [230, -170, 48],
  [110, 140, 60],
  [-290, 210, 34],
];
const [TOP, BOTTOM] = [gradient(["#e5604d", "#f2a134"]), gradient(["#3f62d8", "#20a8a0"])];

export type Cloud = ReturnType<typeof startCloud>;

function scatter(shape: LessonParams["shape"], random: Random): Float32Array {
  const polar = (radius: number, angle: number): number[] => [1.2 * radius * cos(angle), radius * sin(angle)];
  const shapes = {
    ring: () => polar(255 + 30 * random.normal(), TAU * random.next()),
    square: () => [random.range(-330, 330), random.range(-330, 330)],
    spiral: (t = Math.sqrt(random.next())) => polar(345 * t + 10 * random.normal(), 2.1 * TAU * t),
    islands: ([x, y, spread] = ISLANDS[random.int(ISLANDS.length)]) => [
      x + spread * random.normal(),
      y + spread * random.normal(),
    ],
  };
  const points = Array.from({ length: POINTS }, () => shapes[shape]());
  return Float32Array.from(points.flatMap(([x, y]) => [CENTER.x + x, CENTER.y + y]));
}

function crumple({ params, random, createSom }: LessonContext) {
  const weights = new Float32Array(2 * params.net * params.net).map(
    (_, i) => (i % 2 ? CENTER.y : CENTER.x) + 55 * random.normal(),
  );
  return {
    som: createSom({ width: params.net, height: params.net, dimensions: 2, weights }),
    knots: weights.slice(),
    heat: 1,
  };
}

export function startCloud(context: LessonContext) {
  const { shape } = context.params;
  const points = scatter(shape, context.random);
  return { ...crumple(context), shape, points, shown: points.slice(), poured: 0 };
}

const radiusOf = ({ som, heat }: Cloud): number => logLerp(0.65, som.width / 2, heat);

export function stepCloud(cloud: Cloud, context: LessonContext): void {
  const { params, random } = context;
  if (params.reset || params.net !== cloud.som.width) Object.assign(cloud, crumple(context));
  if (params.shape !== cloud.shape)
    Object.assign(cloud, {
      shape: params.shape,
      points: scatter(params.shape, random),
      heat: Math.max(cloud.heat, 0.8),
    });
  const spout = params.dragged ? { x: params.dragX, y: params.dragY } : { x: params.downX, y: params.downY };
  if ((params.pressed || params.dragged) && within(FIELD, spout)) {
    // New points take the places of the oldest.
    for (let i = 0; i < 16; i++, cloud.poured++) {
      const point = [spout.x + 14 * random.normal(), spout.y + 14 * random.normal()];
      for (const points of [cloud.points, cloud.shown]) points.set(point, 2 * (cloud.poured % POINTS));
    }
    cloud.heat = Math.max(cloud.heat, 0.45);
  }
  const steps = Math.ceil(logLerp(cloud.som.size / 3, 1, cloud.heat));
  cloud.som.train(cloud.points, { steps, rate: logLerp(0.04, 0.1, cloud.heat), radius: radiusOf(cloud) });
  cloud.heat = Math.max(0, cloud.heat - 1 / COOLING_TICKS);
  follow(cloud.knots, cloud.som.weights(), 0.08);
  follow(cloud.shown, cloud.points, 0.1);
}

export function paintCloud(
  paint: Painter,
  cloud: Cloud,
  theme: (typeof THEMES)[keyof typeof THEMES],
  { field }: LessonLayout,
): void {
  const { som } = cloud;
  const [knots, shown] = [cloud.knots, cloud.shown].map((points) => movePoints(points, FIELD, field));
  const scale = Math.sqrt(field.width / FIELD.width);
  // A node's color tells its place in the lattice, so that folds show.
  const color = new Float32Array(3 * som.size);
  const [top, bottom] = [0, 1].map((): [number, number, number] => [0, 0, 0]);
  for (let node = 0; node < som.size; node++) {
    const [x, y] = som.position(node).map((place) => place / (som.width - 1));
    TOP(x, top);
    BOTTOM(x, bottom);
    color.set(mixColors(top, bottom, y), 3 * node);
  }
  const weight = scale * Math.sqrt(18 / som.width);
  paint.dots({ points: shown, color: theme.ink, size: 4.4 * scale, opacity: 0.38, pen: "points" });
  paint.lines({
    points: knots,
    paths: [...rowPaths(som), ...columnPaths(som)],
    color,
    width: 2.4 * weight,
    pen: "net",
  });
  paint.dots({ points: knots, color, size: 8 * weight, pen: "nodes" });
}

export function captionCloud(board: Board, cloud: Cloud, layout: LessonLayout, cursor: number): void {
  if (cursor >= 0 && cursor < SIDE * SIDE) {
    const spout = cellCenter(PLACES, cursor);
    const [x, y] = movePoints(Float32Array.of(spout.x, spout.y), FIELD, layout.field);
    board.circle({ x, y }, 22, { line: 3 });
  }
  const words = `The range narrows by itself: ${radiusOf(cloud).toFixed(1)} nodes`;
  drawCaption(board, words, layout.field, layout);
}
