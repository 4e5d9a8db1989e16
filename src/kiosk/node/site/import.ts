import { basename } from "node:path";
import { withImportPage } from "../../../export/node/folder-source.ts";
import { messageOf } from "../../../math/message.ts";
import { readInput } from "../../../server/input.ts";
import type { Media } from "../../../sources/media.ts";
import { withoutOriginal } from "../../../sources/original.ts";

/**
 * Imports files in a browser as the player would, and gives each one's bytes by its path, or why it was refused.
 * A picture becomes its working pixels, without the original's full size or metadata.
 */
export async function importFiles(
  files: ReadonlyMap<string, Media["kind"]>,
): Promise<{ imported: Map<string, Uint8Array>; problems: string[] }> {
  const result = { imported: new Map<string, Uint8Array>(), problems: [] as string[] };
  if (files.size === 0) return result;
  await withImportPage({}, true, async (page) => {
    for (const [path, kind] of files) {
      try {
        const bytes = await page.call("decode", basename(path), await readInput(path), kind);
        result.imported.set(path, withoutOriginal(bytes));
      } catch (error) {
        result.problems.push(messageOf(error));
      }
    }
  });
  return result;
}
