import { type FileHandle, open, rename, rm, stat } from "node:fs/promises";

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

/** Refuses an output that is a folder, or one of the render's own inputs. */
export async function checkOutput(output: string, inputs: readonly string[]): Promise<void> {
  const identify = (path: string) => stat(path, { bigint: true }).catch(() => undefined);
  const [target, ...others] = await Promise.all([output, ...inputs].map(identify));
  if (!target) return;
  if (!target.isFile()) throw new Error(`"${output}" is not a file. Name a file to write.`);
  if (others.some((other) => other?.ino === target.ino && other.dev === target.dev)) {
    throw new Error(`"${output}" is also an input, and would be lost. Choose another name.`);
  }
}
