import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { messageWithFlags } from "../math/question.ts";
import { workbookAsCsv } from "../media/import/workbook.ts";
import { readTable } from "../sources/table/read.ts";
import { checkTableSize, type Table, type TableOptions } from "../sources/table/table.ts";
import { describeFailure } from "../server/failure.ts";
import { realPathOf, writeWhole } from "../server/output.ts";

const reasonOf = (error: unknown): string =>
  (error as NodeJS.ErrnoException).syscall
    ? `${describeFailure(error)}.`
    : messageWithFlags(error, (key, value) => `--${key} ${value}`);

/** Does something with a file, and puts the file's name before any error. */
export async function aboutFile<Result>(path: string, use: () => Promise<Result>): Promise<Result> {
  try {
    return await use();
  } catch (cause) {
    throw new Error(`${path === "-" ? "standard input" : path}: ${reasonOf(cause)}`, { cause });
  }
}

/** Reads a table from a file or from standard input, and prints its notes. */
export function loadTable(path: string, options: TableOptions): Promise<Table> {
  return aboutFile(path, async () => {
    if (path !== "-") checkTableSize("bytes", (await stat(path)).size);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      checkTableSize("bytes", (size += chunk.length));
      chunks.push(chunk);
    }
    const table = readTable(await workbookAsCsv(Buffer.concat(chunks.splice(0))), options);
    for (const note of table.notes) console.error(`Note: ${note}`);
    return table;
  });
}

/** Writes a file whole or not at all. */
export function saveFile(path: string, content: Uint8Array | Iterable<string>): Promise<void> {
  return aboutFile(path, async () => {
    const target = await realPathOf(path);
    const mode = (await stat(target).catch(() => undefined))?.mode;
    await writeWhole(target, (temporary) => writeFile(temporary, content, { mode }));
  });
}
