import { createReadStream } from "node:fs";
import { access, constants, realpath, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { messageWithFlags } from "../math/question.ts";
import { workbookAsCsv } from "../media/import/workbook.ts";
import { readTable } from "../sources/table/read.ts";
import { checkTableSize, type Table, type TableOptions } from "../sources/table/table.ts";
import { describeFailure } from "../server/failure.ts";
import { writeWhole } from "../server/output.ts";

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

/** Where a path leads, though its file may not exist yet. */
const resolve = (path: string): Promise<string> =>
  realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));

/** Refuses, before any work is done, an output that cannot be written or that would replace an input or another output. */
export async function checkOutputs(
  inputs: readonly string[],
  outputs: readonly (string | undefined)[],
): Promise<void> {
  const identify = (path: string): Promise<string> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => resolve(path),
    );
  // Standard input may be redirected from the very file that is to be written.
  const taken = await Promise.all(
    inputs.map((path) => identify(path === "-" ? "/dev/stdin" : path).catch(() => "")),
  );
  for (const path of outputs.filter((output) => output !== undefined)) {
    if (!path) throw new Error("The output's name is empty. Name a file to write.");
    await aboutFile(path, async () => {
      const [identity, existing] = [await identify(path), await stat(path).catch(() => undefined)];
      if (taken.includes(identity))
        throw new Error("This command already uses that file. Choose another name for the output.");
      if (existing?.isFile() === false)
        throw new Error("This is not a plain file. Choose another name for the output.");
      await access(dirname(await resolve(path)), constants.W_OK);
      taken.push(identity);
    });
  }
}

/** Writes a file whole or not at all. */
export function saveFile(path: string, content: Uint8Array | Iterable<string>): Promise<void> {
  return aboutFile(path, async () => {
    const target = await resolve(path);
    const mode = (await stat(target).catch(() => undefined))?.mode;
    await writeWhole(target, (temporary) => writeFile(temporary, content, { mode }));
  });
}
