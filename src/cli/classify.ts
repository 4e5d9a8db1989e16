import { readFile, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { decodeTableMap, type TableMap } from "../engine/table-map.ts";
import { count } from "../sources/table/cells.ts";
import type { TableOptions } from "../sources/table/read.ts";
import { scaleRows } from "../sources/table/scaling.ts";
import { hasNumbers, type Table, TABLE_LIMITS } from "../sources/table/table.ts";
import { checkOutputs, loadTable, saveFile, aboutFile } from "./table-files.ts";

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
        "Without a header on both sides they are matched in order; --label and --ignore leave a column out.",
    );
  }
  if (flags.output) return saveFile(flags.output, csv(map, table));
  // A reader that has seen enough, such as `head`, is no error.
  await pipeline(csv(map, table), process.stdout).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

function* csv({ som, columns }: TableMap, table: Table): Generator<string> {
  const format = (records: unknown[][]): string =>
    `${Papa.unparse(records, { newline: "\n", escapeFormulae: FORMULA })}\n`;
  const rows = scaleRows(table.values, columns);
  const nodes = som.map(rows);
  const labels = som.labels().some(Boolean) ? som.classify(rows) : undefined;
  const own = ["row", "node", "x", "y", ...(labels ? ["label"] : [])];
  yield format([[...own, ...table.texts.map(({ name }) => (own.includes(name) ? `table ${name}` : name))]]);

  for (let first = 0; first < table.rows; first += ROWS_A_WRITE) {
    const records = Array.from(nodes.subarray(first, first + ROWS_A_WRITE), (node, i) => {
      const row = first + i;
      const found = [node, node % som.width, Math.floor(node / som.width), ...(labels ? [labels[row]] : [])];
      const texts = table.texts.map(({ values, codes }) => values[codes[row]]);
      return [row + 1, ...(hasNumbers(table, row) ? found : found.fill("")), ...texts];
    });
    yield format(records);
  }
}
