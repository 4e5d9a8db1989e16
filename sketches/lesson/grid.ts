// The map of colors that most pages show.

import {
  cellCenter,
  type Cells,
  colorTiles,
  extent,
  fitCells,
  follow,
  influence,
  lerp,
  mixColors,
  type Random,
  Som,
  toRgb,
} from "somscape";
import { WIDE } from "./layout.ts";
import { reached } from "./pages.ts";
import { MAX_SIZE, type LessonContext, type LessonParams } from "./params.ts";

export const CHANNELS = ["red", "green", "blue"] as const;
export const PIGMENTS = [
  "#e5604d",
  "#f2b134",
  "#f7e3b0",
  "#5aa65a",
  "#2fb5b0",
  "#2f5fd0",
  "#1d2147",
  "#e58ac0",
];

const TICKS_PER_STEP = { ten: 9, run: 4 };

export type LessonGrid = ReturnType<typeof startGrid>;

/** Red, green and blue from 0 to 1. Mixed pigments sit together better than any three numbers at random. */
export function randomColor(random: Random): number[] {
  const pick = (): string => PIGMENTS[random.int(PIGMENTS.length)];
  return toRgb(mixColors(pick(), pick(), random.range(0.05, 0.45))).map((level) => level / 255);
}

/** Rows of hexagons lie closer together, so it takes more of them to make a square. */
export const rowsFor = (size: number, lattice: LessonParams["lattice"]): number =>
  lattice === "hex" ? Math.round(1.155 * size + 0.2) : size;

const randomWeights = (random: Random): Float32Array =>
  Float32Array.from(
    Array.from({ length: MAX_SIZE * rowsFor(MAX_SIZE, "hex") }, () => randomColor(random)).flat(),
  );

/** A map on the top left corner of the starting weights, so that resizing it keeps each node's color. */
function createMap(start: Float32Array, { size, lattice }: LessonParams): Som {
  const height = rowsFor(size, lattice);
  const weights = new Float32Array(3 * size * height).map(
    (_, i) => start[3 * MAX_SIZE * Math.floor(i / (3 * size)) + (i % (3 * size))],
  );
  return new Som({
    width: size,
    height,
    dimensions: 3,
    topology: lattice,
    // Its pull ends exactly at the range that is drawn.
    neighborhood: "triangle",
    weights,
  });
}

export function startGrid({ params, random }: LessonContext) {
  const start = randomWeights(random);
  const som = createMap(start, params);
  const middle = Math.floor((som.height - 1) / 2) * som.width + Math.floor((som.width - 1) / 2);
  return {
    start,
    som,
    // The first input is near the middle node, so that the whole of its neighborhood shows.
    drawn: som
      .weights()
      .slice(3 * middle, 3 * middle + 3)
      .map((weight) => 0.96 * weight),
    steps: 0,
    /** How many of the ten steps are still to come. */
    queued: 0,
    /** What is drawn: the tiles, the previews inside them, the input, and the BMU's place and range. */
    tiles: new Float32Array(0),
    previews: new Float32Array(0),
    swatch: new Float32Array(4),
    focus: new Float32Array(3),
  };
}

export const cellsOf = ({ som }: LessonGrid, { arena } = WIDE): Cells => fitCells(som, arena);

/** The input's red, green and blue. */
export function inputOf({ drawn }: LessonGrid, { input, color }: LessonParams): number[] {
  return input === "picked" ? toRgb(color).map((level) => level / 255) : [...drawn];
}

/** The input as the map gets it: a channel that is switched off is a missing value. */
const sampleOf = (grid: LessonGrid, params: LessonParams): number[] =>
  inputOf(grid, params).map((value, i) => (params[CHANNELS[i]] ? value : NaN));

export const isRunning = ({ run, page }: LessonParams): boolean => run && reached(page, "repeat");

export const seesColor = (params: LessonParams): boolean => CHANNELS.some((channel) => params[channel]);

/** Weights as tiles, without the channels that are switched off. */
export function tilesOf(weights: ArrayLike<number>, params: LessonParams): Float32Array {
  const all = !reached(params.page, "input");
  return colorTiles(
    Float32Array.from(weights, (weight, i) => (all || params[CHANNELS[i % 3]] ? weight : 0)),
    3,
  );
}

/** The BMU, and for each node its difference from the input, its distance from the BMU, and its next weights. */
export function compare(grid: LessonGrid, params: LessonParams) {
  const { som } = grid;
  const [sample, weights] = [sampleOf(grid, params), som.weights()];
  const bmu = som.bmu(sample);
  const [bmuX, bmuY] = som.position(bmu);
  const [differences, distances, pulls] = [0, 1, 2].map(() => new Float32Array(som.size));
  const next = weights.slice();
  for (let node = 0; node < som.size; node++) {
    const [x, y] = som.position(node);
    distances[node] = Math.sqrt((x - bmuX) * (x - bmuX) + (y - bmuY) * (y - bmuY));
    pulls[node] = influence(som.neighborhood, distances[node], params.range);
    let squares = 0;
    for (let i = 0; i < 3; i++) {
      const gap = sample[i] - weights[3 * node + i] || 0;
      squares += gap * gap;
      next[3 * node + i] += params.rate * pulls[node] * gap;
    }
    differences[node] = Math.sqrt(squares);
  }
  return { bmu, weights, differences, distances, pulls, next };
}

export function stepGrid(grid: LessonGrid, { params, random, tick }: LessonContext): void {
  const reshaped = grid.som.width !== params.size || grid.som.topology !== params.lattice;
  if (params.renew) grid.start = randomWeights(random);
  if (params.renew || params.reset || reshaped)
    Object.assign(grid, { som: createMap(grid.start, params), steps: 0, queued: 0 });
  if (params.ten) grid.queued += 10;

  const queued = grid.queued > 0 && tick % TICKS_PER_STEP.ten === 0;
  const running = isRunning(params) && tick % TICKS_PER_STEP.run === 0;
  const steps = Number(params.step) + Number(queued) + Number(running);
  if (queued) grid.queued--;
  for (let i = 0; i < steps && seesColor(params); i++) {
    grid.som.step(sampleOf(grid, params), { rate: params.rate, radius: params.range });
    grid.steps++;
    // Where the update is previewed, the input stays, so that the result can be seen.
    if (params.page !== "update") grid.drawn.set(randomColor(random));
  }
  if (params.another) grid.drawn.set(randomColor(random));
  showGrid(grid, params, 0.14);
}

/** Eases what is drawn a share of the way to what the page calls for. */
export function showGrid(grid: LessonGrid, params: LessonParams, share: number): void {
  const { page } = params;
  const { bmu, weights, differences, distances, pulls, next } = compare(grid, params);
  const [tiles, previews] = [tilesOf(weights, params), tilesOf(next, params)];
  const [least, most] = extent(differences);
  const farthest = extent(distances)[1];
  for (let node = 0; node < grid.som.size; node++) {
    const likeness = 1 - (differences[node] - least) / (most - least || 1);
    const sizes: Partial<Record<typeof page, number>> = {
      similarity: lerp(0.18, 1, likeness * likeness),
      winner: node === bmu ? 1 : lerp(0.2, 0.7, likeness * likeness),
      range: pulls[node] > 0 ? lerp(0.4, 1, pulls[node]) : 0.22,
      update: pulls[node] > 0 ? 1 : 0.36,
    };
    tiles[4 * node + 3] = sizes[page] ?? 1;
    previews[4 * node + 3] = page === "update" && pulls[node] > 0 ? 0.62 : 0;
    if (page === "distance" && node !== bmu) {
      const near = 1 - Math.sqrt(distances[node] / farthest);
      const lightness = params.theme === "paper" ? lerp(0.93, 0.72, near) : lerp(0.22, 0.54, near);
      tiles.set([lightness, near * tiles[4 * bmu + 1], near * tiles[4 * bmu + 2]], 4 * node);
    }
  }
  if (grid.tiles.length !== tiles.length)
    Object.assign(grid, { tiles: tiles.slice(), previews: previews.slice() });
  const { x, y } = cellCenter(cellsOf(grid), bmu);
  follow(grid.tiles, tiles, share);
  follow(grid.previews, previews, share);
  // While inputs come many times a second the swatch eases slowly, or it would flash.
  follow(
    grid.swatch,
    tilesOf(inputOf(grid, params), params),
    isRunning(params) ? share / 3 : Math.sqrt(share),
  );
  follow(
    grid.focus,
    Float32Array.of(x, y, reached(page, "range") ? params.range : 0),
    Math.min(1, 1.6 * share),
  );
}
