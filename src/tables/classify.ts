import { readFile, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { rowNodesCsv } from "../formats/row-nodes.ts";
import { decodeTableMap } from "../formats/table-map.ts";
import { checkOutputs } from "../server/output.ts";
import { count } from "../sources/table/cells.ts";
import { TABLE_LIMITS, type TableOptions } from "../sources/table/table.ts";
import { loadTable, saveFile, aboutFile } from "./files.ts";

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
  if (flags.output) return saveFile(flags.output, rowNodesCsv(map, table));
  // A reader that has seen enough, such as `head`, is no error.
  await pipeline(rowNodesCsv(map, table), process.stdout).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}
