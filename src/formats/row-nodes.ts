// The CSV file that says which node each of a table's rows lands on.

import Papa from "papaparse";
import type { Som } from "../som/index.ts";
import { scaleRows } from "../sources/table/scaling.ts";
import type { Table } from "../sources/table/table.ts";
import type { TableMap } from "./table-map.ts";

const ROWS_A_WRITE = 10_000;
/** A spreadsheet runs a cell that starts with one of these, so it is written after an apostrophe. */
const FORMULA = /^[=+\-@＝＋－＠]/;

/** A text as a cell. Each different one is quoted once, however many rows have it. */
function cellWriter(): (text?: string) => string {
  const cells = new Map<string, string>();
  return (text = "") => {
    if (cells.size > ROWS_A_WRITE) cells.clear();
    if (!cells.has(text)) cells.set(text, text && Papa.unparse([[text]], { escapeFormulae: FORMULA }));
    return cells.get(text)!;
  };
}

/** Each row's label. Only the rows whose own node has none need a second search. */
function labelRows(som: Som, rows: Float32Array, nodes: Uint32Array): (string | undefined)[] {
  const [known, width] = [som.labels(), som.dimensions];
  const labels = Array.from(nodes, (node) => known[node]);
  const unlabeled = nodes.map((_, row) => row).filter((row) => labels[row] === undefined);
  if (unlabeled.length === 0) return labels;
  const theirs = new Float32Array(unlabeled.length * width);
  unlabeled.forEach((row, i) => theirs.set(rows.subarray(row * width, (row + 1) * width), i * width));
  som.classify(theirs).forEach((label, i) => (labels[unlabeled[i]] = label));
  return labels;
}

/** Each row's node, the node's label and the row's own text, as CSV in parts. */
export function* rowNodesCsv({ som, columns }: TableMap, table: Table): Generator<string> {
  const cell = cellWriter();
  const rows = scaleRows(table.values, columns);
  const nodes = som.map(rows);
  const labels = som.labels().some(Boolean) ? labelRows(som, rows, nodes) : undefined;
  const own = ["row", "node", "x", "y", ...(labels ? ["label"] : [])];
  const names = table.texts.map(({ name }) => cell(own.includes(name) ? `table ${name}` : name));
  let lines = `${[...own, ...names].join()}\n`;

  for (let row = 0; row < table.rows; row++) {
    const node = nodes[row];
    const numbers = table.values.subarray(row * columns.length, (row + 1) * columns.length);
    const found = `${node},${node % som.width},${Math.floor(node / som.width)}${labels ? `,${cell(labels[row])}` : ""}`;
    lines += `${row + 1},${numbers.every(Number.isNaN) ? ",".repeat(own.length - 2) : found}`;
    for (const { values, codes } of table.texts) lines += `,${cell(values[codes[row]])}`;
    lines += "\n";
    if ((row + 1) % ROWS_A_WRITE > 0) continue;
    yield lines;
    lines = "";
  }
  yield lines;
}
