import {
  access,
  constants,
  type FileHandle,
  mkdir,
  open,
  readdir,
  realpath,
  rename,
  rm,
  stat,
} from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { cannotWrite } from "./failure.ts";

/** Has `make` write a file or folder under a temporary name, which becomes `path` only once it is whole. */
export async function writeWhole(
  path: string,
  make: (temporary: string) => Promise<void>,
  beside = path,
): Promise<void> {
  const temporary = `${beside}.${process.pid}.tmp`;
  try {
    await make(temporary);
    await flush(temporary);
    await rename(temporary, path);
  } finally {
    await rm(temporary, { recursive: true, force: true });
  }
}

/** Without this, a power cut could leave a whole file's name on part of its bytes. */
async function flush(path: string): Promise<void> {
  const file = await open(path, "r+").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EISDIR" && error.code !== "EPERM") throw error;
  });
  await file?.sync().finally(() => file.close());
}

/** Has `use` write to any positions of a new file. */
export async function withFile(
  path: string,
  use: (write: (bytes: Uint8Array, position: number) => Promise<void>) => Promise<void>,
): Promise<void> {
  const file = await open(path, "w");
  await use((bytes, position) => writeAt(file, bytes, position)).finally(() => file.close());
}

export async function writeAt(file: FileHandle, bytes: Uint8Array, position: number): Promise<void> {
  // A disk that is filling up takes part of a write, and reports the error only with the next.
  for (let done = 0; done < bytes.length;)
    done += (await file.write(bytes, done, undefined, position + done)).bytesWritten;
}

/** Makes a folder and any missing parents. Node's own recursive `mkdir` never returns for a path under /proc. */
export async function makeFolder(path: string): Promise<void> {
  const isFolder = async (): Promise<boolean> => !!(await stat(path).catch(() => undefined))?.isDirectory();
  if (await isFolder()) return;
  if (dirname(path) !== path) await makeFolder(dirname(path));
  await mkdir(path).catch(async (error: unknown) => {
    if (!(await isFolder())) throw error;
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** Deletes the temporary files that a killed command left beside its output, which may fill the disk. */
export async function clearTemporaries(output: string): Promise<void> {
  for (const name of await readdir(dirname(output))) {
    const [, stem, pid] = /^(.*)\.(\d+)\.(?:tmp|join|sound)$/s.exec(name) ?? [];
    if (stem === basename(output) && !isRunning(Number(pid)))
      await rm(join(dirname(output), name), { recursive: true, force: true });
  }
}

/** Where a path leads, though its file may not exist yet. */
export const realPathOf = (path: string): Promise<string> =>
  realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));

/** Refuses, before any work is done, an output that cannot be written or that would replace an input or another output. */
export async function checkOutputs(
  inputs: readonly string[],
  outputs: readonly (string | undefined)[],
): Promise<void> {
  const identify = (path: string): Promise<string> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev}:${ino}`,
      () => realPathOf(path),
    );
  // Standard input may be redirected from the very file that is to be written.
  const taken = await Promise.all(
    inputs.map((path) => identify(path === "-" ? "/dev/stdin" : path).catch(() => "")),
  );
  for (const path of outputs.filter((output) => output !== undefined)) {
    if (!path) throw new Error("The output's name is empty. Name a file to write.");
    await realPathOf(path)
      .then((real) => access(dirname(real), constants.W_OK))
      .catch(cannotWrite(path));
    if ((await stat(path).catch(() => undefined))?.isFile() === false)
      throw new Error(`"${path}" is not a file. Name a file to write.`);
    const identity = await identify(path);
    if (taken.includes(identity))
      throw new Error(
        `"${path}" is also an input or another output, and would be lost. Choose another name.`,
      );
    taken.push(identity);
  }
}
