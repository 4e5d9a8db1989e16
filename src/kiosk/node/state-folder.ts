import { readFile, realpath, rm, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import type { Status } from "../status.ts";
import { describeFailure } from "../../server/failure.ts";
import { makeFolder } from "../../server/output.ts";
import { sha256 } from "../../server/checksum.ts";

const PORT_FILE = "running.port";

/** It is not hidden, since a browser installed as a snap cannot use hidden folders. */
export const SHOWS_FOLDER = join(homedir(), "somscape-shows");

/** A folder for each show. */
export function defaultStateFolder(input: string): string {
  const name = basename(input, extname(input))
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .slice(0, 40);
  const digest = sha256(resolve(input)).toString("hex").slice(0, 6);
  return join(SHOWS_FOLDER, `${name}-${digest}`);
}

/** Makes the folder, unless a running show has it, and says whether the last one ended without being stopped. */
export async function claimStateFolder(folder: string): Promise<boolean> {
  await makeFolder(folder).catch((cause: unknown) => {
    throw new Error(
      `Cannot make "${folder}": ${describeFailure(cause)}. Choose another folder with --state.`,
      { cause },
    );
  });
  const port = await readFile(join(folder, PORT_FILE), "utf8").catch(() => undefined);
  if (port === undefined) return false;
  // A process id would be another program's after a restart, so the show itself is asked.
  const url = `http://127.0.0.1:${Number(port)}/`;
  const running = await fetch(`${url}status.json`, { signal: AbortSignal.timeout(5000) })
    .then((response) => response.json() as Promise<Status>)
    .catch(() => undefined);
  // Either show may have reached the folder through a symbolic link.
  if (running && (await realpath(running.folder).catch(() => undefined)) === (await realpath(folder)))
    throw new Error(
      `This show is already running: see ${url}. To run it twice, give each its own --state folder.`,
    );
  return true;
}

/** Marks the folder as in use, and gives a way to unmark it. The show goes on if the disk is full. */
export async function markRunning(folder: string, url: string): Promise<() => Promise<void>> {
  const path = join(folder, PORT_FILE);
  await writeFile(path, new URL(url).port).catch(() => {});
  return () => rm(path, { force: true }).catch(() => {});
}
