import { randomUUID } from "node:crypto";
import { constants } from "node:fs";
import { lstat, mkdir, open, readdir, readFile, rename, rm, utimes, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Readable } from "node:stream";
import { writeAt, writeWhole } from "../output.ts";

const NAME = "somscape-work";
/** The folders that the pages may read and write. `partial` holds files that are not yet whole. */
const FOLDERS = ["autosave", "media", "takes", "settings", "inputs", "partial"];
/** Some disks round a file's time up to two seconds. */
const TIME_STEP_MS = 2000;

const { O_CREAT, O_NOFOLLOW, O_RDONLY, O_WRONLY } = constants;
const statOf = (path: string) => lstat(path).catch(() => undefined);

/** Where the studio keeps its work: in the artist's folder, if there is one, or else in their home. */
export const workRoot = (artistFolder = homedir()): string =>
  resolve(process.env.SOMSCAPE_WORK || join(artistFolder, NAME));

/** The folder that holds the autosaves, takes, settings and recordings. It is made at the first write. */
export class WorkFolder {
  constructor(readonly root: string) {}

  /** Each file's name in one of the folders, with its contents if it is JSON that can be read. */
  async list(folder: string): Promise<Record<string, unknown>> {
    if (!FOLDERS.includes(folder)) throw new Error(`The work folder has no "${folder}".`);
    const path = await this.#folder(folder);
    const entries = (await statOf(path)) ? await readdir(path, { withFileTypes: true }) : [];
    const listed: Record<string, unknown> = {};
    for (const { name } of entries.filter((entry) => entry.isFile() && !entry.name.startsWith("."))) {
      const json = name.endsWith(".json") ? readFile(join(path, name), "utf8").then(JSON.parse) : undefined;
      listed[name] = (await json?.catch(() => null)) ?? null;
    }
    return listed;
  }

  async read(name: string): Promise<Readable | undefined> {
    const path = await this.#file(name);
    return (await statOf(path))?.isFile()
      ? (await open(path, O_RDONLY | O_NOFOLLOW)).createReadStream()
      : undefined;
  }

  /** Replaces a file in one step, unless it has been written since `time`, when the page made these contents. */
  async write(name: string, contents: Readable, time: number): Promise<void> {
    const path = await this.#file(name, true);
    const changed = (await statOf(path))?.mtimeMs ?? 0;
    if (changed > time + TIME_STEP_MS && changed <= Date.now()) return;
    const make = async (temporary: string): Promise<void> => {
      await writeFile(temporary, contents);
      await utimes(temporary, new Date(time), new Date(time));
    };
    await writeWhole(path, make, await this.temporary());
  }

  /** Writes into a file that grows, and gives its size. Only a write at 0 makes the file. */
  async writeAt(name: string, bytes: Uint8Array, position: number): Promise<number> {
    const file = await open(await this.#file(name, true), O_WRONLY | O_NOFOLLOW | (position ? 0 : O_CREAT));
    try {
      await writeAt(file, bytes, position);
      if (bytes.length > 0) await file.datasync();
      return (await file.stat()).size;
    } finally {
      await file.close();
    }
  }

  /** Replaces a file with the numbered parts that were written in `partial`, and removes those. */
  async join(name: string, id: string, parts: number): Promise<void> {
    const partOf = (index: number): string => `partial/${id}-${index}`;
    async function* contents(work: WorkFolder): AsyncGenerator<Uint8Array> {
      for (let i = 0; i < parts; i++) {
        const part = await work.read(partOf(i));
        if (!part) throw new Error(`Part ${i + 1} of "${name}" is missing.`);
        yield* part;
      }
    }
    await writeWhole(
      await this.#file(name, true),
      (path) => writeFile(path, contents(this)),
      await this.temporary(),
    );
    for (let i = 0; i < parts; i++) await this.remove(partOf(i));
  }

  async remove(name: string): Promise<void> {
    await rm(await this.#file(name), { force: true });
  }

  /** The path for a file that is not yet whole. */
  temporary(id: string = randomUUID()): Promise<string> {
    return this.#file(`partial/${id}`, true);
  }

  /** Moves a whole recording among the others, under a name that no file has, and gives its path. */
  async keepRecording(temporary: string, stem: string, extension: string): Promise<string> {
    const folder = await this.#folder("recordings", true);
    const [base, ending] = [stem, extension].map((part) => part.replace(/[^\p{L}\p{N}_]+/gu, "-"));
    for (let count = 1; ; count++) {
      const path = join(folder, `${base}${count > 1 ? `_${count}` : ""}.${ending}`);
      try {
        // An empty file reserves the name against another studio.
        await writeFile(path, "", { flag: "wx" });
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
        throw error;
      }
      await rename(temporary, path).catch((error) => rm(path).then(() => Promise.reject(error)));
      return path;
    }
  }

  async #file(name: string, make = false): Promise<string> {
    const [, folder, file] = /^(\w+)\/(\w[\w.-]*)$/.exec(name) ?? [];
    if (!FOLDERS.includes(folder)) throw new Error(`"${name}" is not a file of the work folder.`);
    return join(await this.#folder(folder, make), file);
  }

  async #folder(name: string, make = false): Promise<string> {
    const path = join(this.root, name);
    const found = await statOf(path);
    if (found?.isSymbolicLink()) throw new Error(`"${path}" is a link, and must be a folder.`);
    if (found || !make) return path;
    await mkdir(path, { recursive: true });
    // Both git and npm follow this file.
    const ignore = join(this.root, ".gitignore");
    if (!(await statOf(ignore))) await writeFile(ignore, "*\n");
    return path;
  }
}
