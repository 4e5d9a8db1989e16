// The values that are drawn. They ease toward those of the study, so that nothing jumps.

import {
  cellCenter,
  type Cells,
  colorTiles,
  cos,
  extent,
  fitCells,
  follow,
  hitTiles,
  labelTiles,
  rampTiles,
  sin,
  THEMES,
} from "somscape";
import { WIDE } from "./layout.ts";
import type { TableParams } from "./params.ts";
import type { Study } from "./study.ts";

export const THEME = THEMES.night;

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export type Look = ReturnType<typeof startLook>;

export const cellsOf = ({ som }: Study, { map, upright } = WIDE): Cells =>
  fitCells(som, map, upright ? 0.5 : 0);

/** With a label to nearly every row, labels are names rather than classes. */
export const hasNames = ({ labels, lines }: Study): boolean =>
  !!labels && labels.values.length > Math.max(10, lines.length / 3);

const showsDots = ({ view, dots }: TableParams, study: Study): boolean =>
  dots && (view === "u-matrix" || (view === "labels" && !hasNames(study)));

export function startLook(study: Study, params: TableParams) {
  const [weights, distances] = [study.som.weights(), study.som.uMatrix()];
  return {
    weights,
    distances,
    tiles: tilesOf(study, params, weights, distances),
    /** The dots, on the wide page. */
    points: placeDots(study),
    /** How far the planes have replaced the map, and how strongly the dots show. */
    fades: Float32Array.of(Number(params.view === "planes"), Number(showsDots(params, study))),
  };
}

export function followStudy(look: Look, study: Study, params: TableParams): void {
  follow(look.weights, study.som.weights(), 0.1);
  if (params.view === "u-matrix") follow(look.distances, study.som.uMatrix(), 0.15);
  if (params.view !== "planes")
    follow(look.tiles, tilesOf(study, params, look.weights, look.distances), 0.12);
  follow(look.points, placeDots(study), 0.07);
  follow(
    look.fades,
    Float32Array.of(Number(params.view === "planes"), Number(showsDots(params, study))),
    0.15,
  );
}

function tilesOf(
  study: Study,
  params: TableParams,
  weights: Float32Array,
  distances: Float32Array,
): Float32Array {
  const { som, hits, codes, labels } = study;
  if (params.view === "u-matrix") return rampTiles(distances, "distance", extent(distances));
  if (params.view === "hits") return hitTiles(hits);
  if (params.view !== "labels" || !labels || hasNames(study)) return colorTiles(weights, som.dimensions);
  const tiles = labelTiles(codes);
  // Under the dots, the tiles are only a deep shade of their labels, and deeper still where no row lies.
  const [won, vacant] = params.dots ? [0.45, 0.33] : [0.74, 0.4];
  codes.forEach((_, node) => {
    const lightness = hits[node] > 0 ? won : vacant;
    tiles.set(
      [lightness, tiles[4 * node + 1] * 1.4 * lightness, tiles[4 * node + 2] * 1.4 * lightness],
      4 * node,
    );
  });
  return tiles;
}

/** The watched rows, spread over their nodes: in a ring if they are few, or else in a golden-angle spiral. */
function placeDots(study: Study): Float32Array {
  const { watched, homes, som } = study;
  const cells = cellsOf(study);
  const [crowd, placed] = [new Uint32Array(som.size), new Uint32Array(som.size)];
  for (const row of watched) crowd[homes[row]]++;
  const points = new Float32Array(2 * watched.length);
  watched.forEach((row, i) => {
    const node = homes[row];
    const { x, y } = cellCenter(cells, node);
    const seed = placed[node]++;
    const few = crowd[node] <= 6;
    const ring = crowd[node] === 1 ? 0 : 0.085 + 0.027 * crowd[node];
    const reach = cells.pitch * (few ? ring : 0.36 * Math.sqrt((seed + 0.5) / crowd[node]));
    const angle = node + seed * (few ? (2 * Math.PI) / crowd[node] : GOLDEN_ANGLE);
    points.set([x + reach * cos(angle), y + reach * sin(angle)], 2 * i);
  });
  return points;
}
