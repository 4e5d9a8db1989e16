import { existsSync } from "node:fs";
import { copyFile, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { makeFolder, writeWhole } from "../../../server/output.ts";

/** Lists what a build wrote, so that the next one replaces that and nothing else. */
const RECORD = "somscape-site.json";
const record = z.object({
  version: z.literal(1),
  files: z.array(z.string().check(z.regex(/^((assets|files|own|clips\/\w+)\/)?\w[\w.-]*$/))),
});

async function writtenBefore(folder: string): Promise<string[]> {
  if (!existsSync(join(folder, RECORD))) return [];
  try {
    return record.parse(JSON.parse(await readFile(join(folder, RECORD), "utf8"))).files;
  } catch (cause) {
    throw new Error(`its ${RECORD} is damaged. Build in an empty folder`, { cause });
  }
}

/** Writes a site, in place of an earlier one. Each file is its bytes, or a path to copy. Others in the folder stay. */
export async function writeSite(
  folder: string,
  files: ReadonlyMap<string, Uint8Array | string>,
): Promise<void> {
  const [before, names] = [await writtenBefore(folder), [...files.keys()]];
  const taken = names.find((name) => !before.includes(name) && existsSync(join(folder, name)));
  if (taken)
    throw new Error(`its ${taken} is not from an earlier build, and would be lost. Choose another folder`);
  const write = async (name: string, file: Uint8Array | string): Promise<void> => {
    await makeFolder(dirname(join(folder, name)));
    await writeWhole(join(folder, name), (path) =>
      typeof file === "string" ? copyFile(file, path) : writeFile(path, file),
    );
  };
  const note = (written: string[]): Promise<void> =>
    write(RECORD, Buffer.from(JSON.stringify({ version: 1, files: written })));
  // Noted first, so that a build which is cut short can be made again.
  await note([...new Set([...before, ...names])]);
  for (const [name, file] of files) await write(name, file);
  for (const name of before) if (!files.has(name)) await rm(join(folder, name), { force: true });
  await note(names);
}
