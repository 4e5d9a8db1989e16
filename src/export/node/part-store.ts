import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { verified, withChecksum } from "../../server/checksum.ts";
import { writeWhole } from "../../server/output.ts";
import type { FrameRange } from "./options.ts";

/** The SHA-256 of a file, or of the names and contents of a folder's files. */
async function checksumOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  for (const name of (await stat(path)).isDirectory() ? (await readdir(path)).sort() : [""]) {
    hash.update(name);
    for await (const chunk of createReadStream(join(path, name))) hash.update(chunk);
  }
  return hash.digest("hex");
}

/**
 * A render's finished parts, named `A-B` with a checksum in `A-B.sha256`, and its checkpoints, named by their frame.
 * Whatever fails its checksum counts as missing, and so is made again.
 */
export class PartStore {
  constructor(readonly folder: string) {}

  path({ from, to }: FrameRange): string {
    return join(this.folder, `${from}-${to}`);
  }

  async parts(): Promise<FrameRange[]> {
    const names = (await readdir(this.folder)).filter((name) => /^\d+-\d+$/.test(name));
    return names
      .map((name) => name.split("-").map(Number))
      .map(([from, to]) => ({ from, to }))
      .sort((a, b) => a.from - b.from);
  }

  /** Deletes each part that is damaged or overlaps an earlier one, and gives the rest. */
  async goodParts(): Promise<FrameRange[]> {
    const good: FrameRange[] = [];
    for (const part of await this.parts()) {
      const path = this.path(part);
      const expected = await readFile(`${path}.sha256`, "utf8").catch(() => "");
      if (part.from >= (good.at(-1)?.to ?? 0) && expected === (await checksumOf(path))) good.push(part);
      else await rm(path, { recursive: true });
    }
    return good;
  }

  addPart(part: FrameRange, record: (path: string) => Promise<void>): Promise<void> {
    return writeWhole(this.path(part), async (temporary) => {
      await record(temporary);
      await writeFile(`${this.path(part)}.sha256`, await checksumOf(temporary));
    });
  }

  /** The bytes that `write` stored under a name, if they are there and whole. */
  read(name: string): Promise<Uint8Array | undefined> {
    return readFile(join(this.folder, name)).then(verified, () => undefined);
  }

  write(name: string, bytes: Uint8Array): Promise<void> {
    return writeWhole(join(this.folder, name), (path) => writeFile(path, withChecksum(bytes)));
  }

  /** The latest checkpoint after one frame and up to another. */
  async checkpoint(after: number, upTo: number): Promise<Uint8Array | undefined> {
    const frame = (await this.#checkpoints()).findLast((each) => each > after && each <= upTo);
    // Another browser may have just deleted it, which only costs time.
    return frame === undefined ? undefined : this.read(`${frame}.checkpoint`);
  }

  /** Adds a checkpoint, and deletes those before the earliest frame that is still needed. */
  async addCheckpoint(frame: number, checkpoint: Uint8Array, needed: number): Promise<void> {
    await this.write(`${frame}.checkpoint`, checkpoint);
    const old = (await this.#checkpoints()).filter((each) => each <= needed).slice(0, -1);
    await Promise.all(old.map((each) => rm(join(this.folder, `${each}.checkpoint`), { force: true })));
  }

  async #checkpoints(): Promise<number[]> {
    const names = (await readdir(this.folder)).filter((name) => name.endsWith(".checkpoint"));
    return names.map((name) => parseInt(name)).sort((a, b) => a - b);
  }
}
