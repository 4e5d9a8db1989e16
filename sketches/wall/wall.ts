import {
  type Arrangement,
  gridColors,
  lerp,
  pictureColors,
  smoothstep,
  startArrangement,
  stepArrangement,
  type StepContext,
  TICK_RATE,
  type Values,
  wave,
} from "somscape";
import {
  ANGLE,
  type Flights,
  fly,
  heapPoses,
  LIFT,
  NEAR,
  planFlights,
  POSE,
  TINT,
  wallPoses,
  X,
  Y,
} from "./flights.ts";
import { type WallGrid, cellsFor, maskFor, stageOf } from "./grid.ts";
import { QUALITIES, type Quality, meanOf, rowOf } from "./qualities.ts";
import { folderOf, gatherWorks, LOOK, looksOf, storedWorks, type Works } from "./works.ts";

export type WallContext = Omit<StepContext, "params"> & { readonly params: Values };

export interface Wall {
  works: Works;
  cells: WallGrid;
  poses: Float32Array;
  /** Each work's node in the last arrangement. There are none in a heap. */
  nodes: Uint32Array;
  /** The next arrangement, while it is being made. */
  sorting: Arrangement | null;
  flights: Flights;
  /** Ticks since the flights began. */
  clock: number;
  /** How many sorts there have been, what the last was by, and whether the last arrangement was a mosaic. */
  sorts: number;
  quality: Quality;
  isMosaic: boolean;
  /** The settings that the last arrangement was made under. */
  asked: Values;
  /** Decides which works come close. */
  visitor: number;
  /** The guest that is on its way in, or -1. */
  newcomer: number;
  /** How much the heat stirs the wall. */
  stir: number;
}

const SORTING_TICKS = 60;
/** The seconds that a work takes to come close, stay and go back, and the pause before it does. */
const [VISIT, PAUSE] = [8, 4];

/** A wall of new works. They start in a heap, unless they can take the places of as many before them. */
export function startWall(context: WallContext, before?: Wall): Wall {
  const { params, random } = context;
  const stage = stageOf(String(params.shape));
  const full = cellsFor(Number(params.details), stage);
  const works = gatherWorks(context, full.width * full.height, random);
  const cells = cellsFor(works.count, stage);
  const kept = before?.works.count === works.count && before;
  const poses = kept ? kept.poses : heapPoses(works.count, cells, random);
  const flights = kept ? kept.flights : planFlights(poses, poses.slice(), cells, random);
  const counts = { clock: kept ? kept.clock : 0, sorts: 0, visitor: kept ? kept.visitor : 0, stir: 0 };
  const unsorted = { nodes: new Uint32Array(), sorting: null, isMosaic: false, asked: {}, newcomer: -1 };
  const wall: Wall = { works, cells, poses, flights, quality: "color", ...unsorted, ...counts };
  nextSort(wall, context, "sort");
  return wall;
}

/** The colors that a mosaic should have, if there is a picture to make. */
function mosaicOf({ cells }: Wall, context: WallContext): Float32Array | undefined {
  const { params, source, library } = context;
  if (params.mosaic === "none") return undefined;
  if (params.mosaic !== "source") return pictureColors(library, String(params.mosaic), cells);
  return folderOf(context) ? undefined : gridColors(source, cells);
}

/** What is arranged: a row for each work and, in a mosaic, a color for each cell. */
interface WallRows {
  readonly rows: number[][];
  readonly targets: Float32Array | undefined;
  readonly from?: Uint32Array;
}

export function rowsOf(wall: Wall, context: WallContext): WallRows {
  const { works, quality } = wall;
  const targets = wall.isMosaic ? mosaicOf(wall, context) : undefined;
  const [looks, stored] = [looksOf(works, context), storedWorks(works, context)];
  const firstColumns = stored(0)?.columns ?? [];
  const rows = Array.from({ length: works.count }, (_, work) => {
    const look = looks.subarray(LOOK * work, LOOK * (work + 1));
    const columns =
      quality === "columns" ? firstColumns.map((_value, i) => stored(work)?.columns[i] ?? NaN) : [];
    return targets ? meanOf(look) : rowOf(quality, look, columns);
  });
  return { rows, targets };
}

export function startSorting(
  { works, cells }: Wall,
  { random }: WallContext,
  { rows, targets, from }: WallRows,
): Arrangement {
  return startArrangement(rows, {
    width: cells.width,
    height: cells.height,
    dimensions: rows[0].length,
    mask: maskFor(works.count, cells),
    seed: random.int(0x1_0000_0000),
    steps: SORTING_TICKS,
    ...(from && { from }),
    ...(targets && { targets, likeness: 0.95 }),
  });
}

/** Starts on the next arrangement. Unless a kind is asked for, sorts and mosaics take turns. */
export function nextSort(wall: Wall, context: WallContext, kind?: "sort" | "mosaic"): void {
  const { by, mosaic } = context.params;
  const hasColumns = folderOf(context)?.works[0].columns.length;
  const offered = QUALITIES.filter((quality) => quality !== "columns" || hasColumns);
  wall.quality = by === "each" ? offered[wall.sorts % offered.length] : (by as Quality);
  wall.isMosaic = kind === "mosaic" || (!kind && !wall.isMosaic);
  const rows = rowsOf(wall, context);
  wall.sorting = startSorting(wall, context, rows);
  wall.isMosaic = Boolean(rows.targets);
  wall.asked = { by, mosaic };
  if (!wall.isMosaic) wall.sorts++;
}

function setOut(wall: Wall, to: Float32Array, { random }: WallContext): void {
  wall.flights = planFlights(wall.poses, to, wall.cells, random);
  Object.assign(wall, {
    sorting: null,
    clock: 0,
    stir: 0,
    newcomer: -1,
    visitor: random.int(wall.works.count),
  });
}

/** Sends the works to their places in a finished arrangement. */
export function hang(wall: Wall, arrangement: Arrangement, context: WallContext): void {
  setOut(wall, posesOf(arrangement, wall.cells), context);
  wall.nodes = arrangement.nodes;
}

/** Sends the works back to a heap. */
export function heapUp(wall: Wall, context: WallContext): void {
  setOut(wall, heapPoses(wall.works.count, wall.cells, context.random), context);
  wall.isMosaic = true;
  wall.nodes = new Uint32Array();
}

/** The poses that a finished arrangement asks for. */
function posesOf({ nodes, values, targets }: Arrangement, cells: WallGrid): Float32Array {
  const poses = wallPoses(nodes, cells);
  for (let i = 0; targets.length > 0 && i < values.length; i++) {
    const [work, channel] = [Math.floor(i / 3), i % 3];
    poses[POSE * work + TINT + channel] = targets[3 * nodes[work] + channel] - values[i];
  }
  return poses;
}

/** While the wall rests, one work after another comes close. */
function visit({ poses, works, visitor }: Wall, seconds: number, rest: number): void {
  const visits = Math.floor(seconds / (PAUSE + VISIT));
  if (seconds < 0 || (visits + 1) * (PAUSE + VISIT) > rest) return;
  const share = (seconds - visits * (PAUSE + VISIT) - PAUSE) / VISIT;
  // A prime stride comes to every work before any comes twice.
  const at = POSE * ((visitor + 10_007 * visits) % works.count);
  poses[at + NEAR] = smoothstep(0, 0.28, share) * smoothstep(1, 0.75, share);
}

/** Heat loosens the works, and they sway. */
function sway({ poses, stir }: Wall, time: number): void {
  for (let at = 0; stir > 1e-3 && at < poses.length; at += POSE) {
    const turns = (0.618 * at) / POSE + time / 6;
    poses[at + X] += 0.02 * stir * (wave(3 * poses[at + Y] + time / 10) + 0.5 * wave(turns));
    poses[at + Y] += 0.02 * stir * (wave(3 * poses[at + X] - time / 12) + 0.5 * wave(turns + 0.25));
    poses[at + ANGLE] += 0.5 * stir * wave(turns);
    poses[at + LIFT] = lerp(poses[at + LIFT], 0.5, 0.5 * stir);
  }
}

export function stepWall(wall: Wall, context: WallContext): void {
  const { params, heat, time } = context;
  const { sorting } = wall;
  if (sorting && !stepArrangement(sorting)) hang(wall, sorting, context);
  const [seconds, move] = [wall.clock++ / TICK_RATE, Number(params.move)];
  fly(wall.flights, seconds / move, Number(params.swirl), wall.poses);
  if (Number(params.close) > 0) visit(wall, seconds - move, Number(params.rest));
  if (Number(params.close) > 0 && wall.newcomer >= 0)
    wall.poses[POSE * wall.newcomer + NEAR] =
      smoothstep(0.05, 0.3, seconds / move) * smoothstep(0.8, 0.55, seconds / move);
  wall.stir += 0.03 * (heat * heat - wall.stir);
  sway(wall, time);
}
