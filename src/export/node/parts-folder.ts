import { readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { makeFolder } from "../../server/output.ts";
import type { RenderContext } from "./render-context.ts";

/** A lock that has not been renewed for this long belongs to a render that was killed. */
const STALE_MS = 5000;
const RETRY_MS = 250;

async function waitForLock(
  folder: string,
  { progress, signal }: RenderContext,
): Promise<() => Promise<void>> {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      // A render that loses its lock, as on a machine that slept, goes on: a resume checks every part anyway.
      return await lock(folder, { realpath: false, stale: STALE_MS, onCompromised() {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (waited === 2 * STALE_MS) progress.warn("Another render is making this film. Waiting for it to end.");
    await sleep(RETRY_MS);
    signal.throwIfAborted();
  }
}

/**
 * Runs a render with sole use of a folder for its parts, and then deletes the folder. After a failure a folder that
 * `hasParts` stays, and the error's `advice` says how to resume.
 */
export async function withPartsFolder(
  folder: string,
  context: RenderContext,
  hasParts: () => Promise<boolean>,
  render: () => Promise<void>,
): Promise<void> {
  const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });
  const unlock = await waitForLock(folder, context);
  try {
    await makeFolder(folder);
    // What a killed render was writing may take the very room that this one needs.
    for (const name of await readdir(folder))
      if (/\.(tmp|join)$/.test(name)) await remove(join(folder, name));
    await render();
    await remove(folder);
  } catch (error) {
    const advice = `\nThe finished frames are kept in "${basename(folder)}". Run the same command to resume.`;
    if (await hasParts().catch(() => false)) throw Object.assign(error as Error, { advice });
    await remove(folder);
    throw error;
  } finally {
    await unlock().catch(() => {});
  }
}
