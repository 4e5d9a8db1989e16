import { readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import { verified, withChecksum } from "../../server/checksum.ts";
import type { Checkpoint } from "../protocol.ts";
import { describeFailure } from "../../server/failure.ts";
import { writeWhole } from "../../server/output.ts";
import type { ShowLog } from "./log.ts";

const VERSION = 2;
const [LATEST, PREVIOUS] = ["latest.checkpoint", "previous.checkpoint"];
/** The milliseconds between writes: a memory card wears out. */
const WRITE_EVERY = 60_000;

/** The newest checkpoint, in memory, and the last two that were written. A file is its SHA-256, then MessagePack. */
export class Checkpoints {
  latest?: Checkpoint;
  #written?: Checkpoint;
  #due = 0;
  #writing = Promise.resolve();

  private constructor(
    private readonly folder: string,
    private readonly log: Pick<ShowLog, "fault">,
  ) {}

  /** Starts from the newest whole checkpoint in a folder, and clears away any write that was cut short. */
  static async open(folder: string, log: Pick<ShowLog, "fault">): Promise<Checkpoints> {
    const checkpoints = new Checkpoints(folder, log);
    for (const name of await readdir(folder))
      if (/^latest\.checkpoint\.\d+\.tmp$/.test(name)) await rm(join(folder, name), { force: true });
    checkpoints.latest = checkpoints.#written =
      (await checkpoints.#read(LATEST)) ?? (await checkpoints.#read(PREVIOUS));
    return checkpoints;
  }

  keep(checkpoint: Checkpoint): void {
    this.latest = checkpoint;
    if (performance.now() >= this.#due) void this.flush();
  }

  /** Leaves the next page with nothing to resume. Its first checkpoint then replaces the one on disk. */
  forget(): void {
    this.latest = this.#written = undefined;
    this.#due = 0;
  }

  /** Writes the newest now. A disk that is full or gone is logged, and the show goes on. */
  flush(): Promise<void> {
    this.#due = performance.now() + WRITE_EVERY;
    return (this.#writing = this.#writing
      .then(() => this.#write())
      .catch((error: unknown) => this.log.fault(`Cannot write a checkpoint: ${describeFailure(error)}.`)));
  }

  async #write(): Promise<void> {
    const { latest } = this;
    if (!latest || latest === this.#written) return;
    const body = encode({ version: VERSION, ...latest }, { ignoreUndefined: true });
    const path = join(this.folder, LATEST);
    await writeWhole(path, async (temporary) => {
      await writeFile(temporary, withChecksum(body));
      await rename(path, join(this.folder, PREVIOUS)).catch(() => {});
    });
    this.#written = latest;
  }

  async #read(name: string): Promise<Checkpoint | undefined> {
    const path = join(this.folder, name);
    const bytes = await readFile(path).catch(() => undefined);
    if (!bytes) return undefined;
    const body = verified(bytes);
    if (body) {
      const { version, ...checkpoint } = decode(body) as Checkpoint & { version: number };
      // Version 1's identity was a hash of that release's code, which no later one can work out again.
      if (version === 1) return { ...checkpoint, identity: undefined };
      return version === VERSION ? checkpoint : undefined;
    }
    this.log.fault(`${name} was cut short or damaged, so it is passed over.`);
    // Left here, it would take the place of the good one before it.
    await rm(path, { force: true }).catch(() => {});
    return undefined;
  }
}
