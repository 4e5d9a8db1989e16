import { mkdir, rm } from "node:fs/promises";
import { basename } from "node:path";

/**
 * Does a render's work with a folder for its parts, which is then cleared away. After a failure a folder that
 * `hasParts` stays, and the error's `advice` says how to resume.
 */
export async function withPartsFolder(
  folder: string,
  hasParts: () => Promise<boolean>,
  work: () => Promise<void>,
): Promise<void> {
  const clear = (): Promise<void> => rm(folder, { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  try {
    await work();
  } catch (error) {
    const advice = `\nThe finished frames are kept in "${basename(folder)}". Run the same command to resume.`;
    if (await hasParts()) throw Object.assign(error as Error, { advice });
    await clear();
    throw error;
  }
  await clear();
}
