// A table, and the map that learns it a little each tick.

import {
  clamp,
  labelCodes,
  labelNodes,
  logLerp,
  measureColumns,
  radiusRange,
  rateRange,
  scaleRows,
  TICK_RATE,
} from "somscape";
import { openTable } from "./open.ts";
import type { TableContext, TableParams } from "./params.ts";

/** The most work in a tick, as rows × nodes × columns. */
const WORK = 2_000_000;
/** The most rows that are drawn as dots, and that the errors are measured on while the map trains. */
const WATCHED = 2000;
const SURVEY_INTERVAL = 5;
const CURVE_POINTS = 120;

export type Study = ReturnType<typeof startStudy>;

/** The chosen rows of a flat table. */
function gather(rows: Float32Array, width: number, chosen: Uint32Array): Float32Array {
  const gathered = new Float32Array(chosen.length * width);
  chosen.forEach((row, i) => gathered.set(rows.subarray(row * width, (row + 1) * width), i * width));
  return gathered;
}

export function startStudy(context: TableContext) {
  const table = openTable(context.params, context.library);
  const { data, width, height, topology, metric } = context.params;
  const columns = measureColumns(table);
  const som = context.createSom({ width, height, topology, metric, dimensions: columns.length });
  const pace = clamp(
    Math.floor(WORK / (som.size * som.dimensions * (metric === "informational" ? 30 : 1))),
    1,
    4000,
  );
  const watching = Math.min(table.rows, WATCHED, Math.max(pace, 200));
  const stretch = (i: number): number => Math.floor((i * table.rows) / watching);
  return {
    name: context.library.get(data)?.name ?? data,
    som,
    columns,
    named: table.named,
    labels: table.labels,
    lines: table.lines,
    notes: table.notes,
    rows: scaleRows(table.values, columns),
    /** The most rows to learn in a tick. */
    pace,
    order: table.lines.map((_, row) => row),
    /** A stratified sample of the rows: taking every nth could miss a group, if the groups alternate. */
    watched: Uint32Array.from(
      { length: watching },
      (_, i) => stretch(i) + context.random.int(stretch(i + 1) - stretch(i)),
    ),
    /** The share of the training time that has passed, and the number of rows learned. */
    clock: 0,
    learned: 0,
    progress: 0,
    /** Each row's node, or -1 until it has been looked up. */
    homes: new Int32Array(table.rows),
    hits: new Uint32Array(som.size),
    /** The code of each node's label, or -1. A node that wins no rows takes the label of the node most like it. */
    codes: new Int32Array(som.size).fill(-1),
    quantization: 0,
    topographic: 0,
    /** The quantization error so far, at even steps of the progress. */
    curve: [] as number[],
  };
}

/** Forgets what was learned. */
export function restart(study: Study): void {
  study.som.initialize("random");
  Object.assign(study, { clock: 0, learned: 0, progress: 0, curve: [] });
  survey(study);
}

/** Learns this tick's share of the rows. */
export function learn(study: Study, { params, random, tick }: TableContext): void {
  const { som, order } = study;
  const total = params.epochs * order.length;
  if (study.learned === total) return;
  study.clock = Math.min(1, study.clock + 1 / (params.seconds * TICK_RATE));
  // The first rows change the map most, so they come slowest.
  const due = Math.round(total * study.clock * study.clock);
  const chosen = new Uint32Array(Math.min(due - study.learned, study.pace)).map((_, i) => {
    // Fisher and Yates's shuffle, a row at a time.
    const place = (study.learned + i) % order.length;
    const other = place + random.int(order.length - place);
    [order[place], order[other]] = [order[other], order[place]];
    return order[place];
  });
  const { rate, radius } = scheduleAt(study, params);
  som.train(gather(study.rows, som.dimensions, chosen), { epochs: 1, shuffle: false, rate, radius });
  study.learned += chosen.length;
  study.progress = study.learned / total;
  if (study.learned === total || tick % SURVEY_INTERVAL === 0) survey(study);
}

/** The rate and the radius at this point in the training. */
export function scheduleAt({ som, progress }: Study, params: TableParams): { rate: number; radius: number } {
  const radius = params.radius > 0 ? logLerp(...radiusRange(som, params.radius), progress) : 0;
  return { rate: logLerp(...rateRange(params.rate), progress), radius };
}

/** Looks up where the watched rows lie, or all rows once the training is over. */
export function survey(study: Study): void {
  const { som, labels, homes, hits, curve } = study;
  const chosen = study.progress === 1 ? study.order.toSorted() : study.watched;
  const rows = gather(study.rows, som.dimensions, chosen);
  homes.fill(-1);
  hits.fill(0);
  som.map(rows).forEach((node, i) => hits[(homes[chosen[i]] = node)]++);
  if (labels) {
    labelNodes(som, rows, { ...labels, codes: Int32Array.from(chosen, (row) => labels.codes[row]) });
    const own = som.labels();
    const alike = own.some(Boolean) ? som.classify(som.weights()) : own;
    study.codes.set(
      labelCodes(
        own.map((label, node) => label ?? alike[node]),
        labels,
      ),
    );
  }
  study.quantization = som.quantizationError(rows);
  study.topographic = som.topographicError(rows);
  while (curve.length <= study.progress * CURVE_POINTS) curve.push(study.quantization);
}
