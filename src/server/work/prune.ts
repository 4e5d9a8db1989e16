import { stat } from "node:fs/promises";
import { join } from "node:path";
import { autosaveLabel } from "../../formats/autosave.ts";
import type { WorkFolder } from "./work-folder.ts";

export const KEPT_AUTOSAVES = 20;
export const KEPT_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/**
 * Removes what has not been written for 30 days and is no longer needed: autosaves beyond the newest 20, and media
 * that no autosave uses. The remains of a write that was cut short go after a day. Takes and recordings never do.
 */
export async function prune(work: WorkFolder): Promise<void> {
  const removeIfOld = async (name: string, days = KEPT_DAYS): Promise<boolean> => {
    const old = Date.now() - (await stat(join(work.root, name))).mtimeMs > days * DAY_MS;
    if (old) await work.remove(name);
    return old;
  };
  for (const name of Object.keys(await work.list("partial"))) await removeIfOld(`partial/${name}`, 1);

  // A label that cannot be read stops the pruning, since nothing says which media its scene uses.
  const labels = Object.entries(await work.list("autosave"))
    .filter(([name]) => name.endsWith(".json"))
    .map(([name, json]) => ({ name: `autosave/${name}`, ...autosaveLabel.parse(json) }))
    .sort((a, b) => b.time - a.time);
  const used = new Set<string>();
  for (const [place, { name, waiting, media }] of labels.entries()) {
    if (place >= KEPT_AUTOSAVES && !waiting && (await removeIfOld(name)))
      await work.remove(name.replace(/json$/, "scene"));
    else for (const file of media) used.add(file);
  }
  for (const name of Object.keys(await work.list("media")))
    if (!used.has(`media/${name}`)) await removeIfOld(`media/${name}`);
}
