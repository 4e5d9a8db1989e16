import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { WatchedFile } from "../protocol.ts";
import { describeFailure } from "../../server/failure.ts";
import type { ShowLog } from "./log.ts";

export const MAX_WATCHED = 5000;
export const MAX_BYTES = 256 * 1024 * 1024;
/** Hidden, system and half-downloaded files. */
const IGNORED = /^[.~]|^(thumbs\.db|desktop\.ini|icon\r)$|\.(part|partial|crdownload|download|tmp)$/i;

/** Polls the watched folder: `fs.watch` misses changes on network drives and USB sticks. */
export class FolderPoller {
  /** Those that have stopped changing and have not been refused, by name. */
  pictures: readonly WatchedFile[] = [];
  onChange?: (pictures: readonly WatchedFile[]) => void;
  #seen?: ReadonlyMap<string, string>;
  readonly #refused = new Map<string, string>();
  #complaint = "";

  constructor(
    readonly path: string,
    private readonly log: Pick<ShowLog, "fault">,
  ) {}

  /** The path of a picture in `pictures`, and nothing for any other name. */
  pathOf(name: string): string | undefined {
    return this.pictures.some((file) => file.name === name) ? join(this.path, name) : undefined;
  }

  /** Leaves a file out until it changes. */
  refuse({ name, stamp }: WatchedFile, cause: string): void {
    this.#refused.set(name, stamp);
    this.pictures = this.pictures.filter((file) => file.name !== name || file.stamp !== stamp);
    this.log.fault(`${cause} It is skipped until it changes.`);
  }

  /** A file is offered once two polls have found it the same, or if it is there at the first. */
  async poll(): Promise<void> {
    const seen = new Map<string, string>();
    const pictures: WatchedFile[] = [];
    for (const name of await this.#names()) {
      const stats = await lstat(join(this.path, name)).catch(() => undefined);
      if (!stats?.isFile()) continue;
      const file = { name, stamp: `${stats.size}-${stats.mtimeMs}-${stats.ctimeMs}` };
      seen.set(name, file.stamp);
      if ((this.#seen && this.#seen.get(name) !== file.stamp) || this.#refused.get(name) === file.stamp)
        continue;
      if (stats.size <= MAX_BYTES) pictures.push(file);
      else this.refuse(file, `Cannot use "${name}": it is over the limit of ${MAX_BYTES >> 20} MB.`);
    }
    for (const name of this.#refused.keys()) if (!seen.has(name)) this.#refused.delete(name);
    const usable = pictures.filter(({ name, stamp }) => this.#refused.get(name) !== stamp);
    const changed = JSON.stringify(usable) !== JSON.stringify(this.pictures);
    [this.#seen, this.pictures] = [seen, usable];
    if (changed) this.onChange?.(usable);
  }

  async #names(): Promise<string[]> {
    let complaint = "";
    const all = await readdir(this.path).catch((error: unknown) => {
      complaint = `Cannot read the watched folder "${this.path}": ${describeFailure(error)}.`;
      return [];
    });
    const names = all.filter((name) => !IGNORED.test(name)).sort();
    if (names.length > MAX_WATCHED)
      complaint = `The watched folder holds over ${MAX_WATCHED} files. Only the last ${MAX_WATCHED} by name are shown.`;
    if (complaint && complaint !== this.#complaint) this.log.fault(complaint);
    this.#complaint = complaint;
    return names.slice(-MAX_WATCHED);
  }
}
