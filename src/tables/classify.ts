import { readFile, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { decodeTableMap, type TableMap } from "../formats/table-map.ts";
import type { Som } from "../som/index.ts";
import { count } from "../sources/table/cells.ts";
import { scaleRows } from "../sources/table/scaling.ts";
import { type Table, TABLE_LIMITS, type TableOptions } from "../sources/table/table.ts";
import { checkOutputs, loadTable, saveFile, aboutFile } from "./files.ts";

const ROWS_A_WRITE = 10_000;
/** A spreadsheet runs a cell that starts with one of these, so it is written after an apostrophe. */
const FORMULA = /^[=+\-@＝＋－＠]/;

/** `somscape classify`: writes each row's node on a saved map as CSV. */
export async function classify(
  mapPath: string,
  path: string,
  flags: TableOptions & { readonly output?: string },
): Promise<void> {
  await checkOutputs([mapPath, path], [flags.output]);
  const map = await aboutFile(mapPath, async () => {
    if ((await stat(mapPath)).size > TABLE_LIMITS.bytes)
      throw new Error("This is too large to be a map file.");
    return decodeTableMap(await readFile(mapPath));
  });
  const names = map.columns.map(({ name }) => name);
  const table = await loadTable(path, { ...flags, placing: { columns: map.named ? names : undefined } });
  if (table.columns.length !== names.length) {
    throw new Error(
      `${path} has ${count(table.columns.length, "column")} of numbers, but the map has ${names.length}: ${names.join(", ")}. ` +
        "Without a header on both sides they are matched in order; --label and --ignore leave a column out, and --learn-ids keeps one that identifies the rows.",
    );
  }
  if (flags.output) return saveFile(flags.output, csv(map, table));
  // A reader that has seen enough, such as `head`, is no error.
  await pipeline(csv(map, table), process.stdout).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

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

function* csv({ som, columns }: TableMap, table: Table): Generator<string> {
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
