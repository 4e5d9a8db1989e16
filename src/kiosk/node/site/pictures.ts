import { basename } from "node:path";
import { NO_STOCK } from "../../../server/folder/folder.ts";
import { readInput } from "../../../server/input.ts";
import { openPage } from "../../../export/node/page.ts";
import { ProgressBar } from "../../../export/node/progress.ts";

/**
 * Each picture's working pixels as a PNG, by path. A site is public, and an original holds more than the artwork shows:
 * its full size, and often where it was taken.
 */
export async function workingCopies(paths: readonly string[]): Promise<Map<string, Uint8Array>> {
  const copies = new Map<string, Uint8Array>();
  if (paths.length === 0) return copies;
  const subject = { settings: { piece: "weave", side: 16, source: "camera" }, carryOn: false };
  const page = await openPage(subject, new ProgressBar(true), new AbortController().signal, {
    stock: NO_STOCK,
  });
  try {
    for (const path of paths)
      copies.set(path, await page.call("decode", basename(path), await readInput(path)));
  } finally {
    await page.close();
  }
  return copies;
}
