import { bytesToHex } from "@noble/hashes/utils";
import { TICK_RATE } from "../clock.ts";
import type { Run } from "../run.ts";
import { showMediaIds } from "../show/saved.ts";
import type { Show } from "../show/show.ts";
import { HASH_BYTES } from "../state.ts";
import { START, writeRecord } from "./format.ts";

/** A snapshot is due once the steps since the last have taken this many milliseconds, which a seek must repeat. */
const SNAPSHOT_WORK = 750;
const [MIN_GAP, MAX_GAP] = [TICK_RATE, 15 * TICK_RATE];
/** The weights of maps on the GPU are stored as often as this many bytes a tick allow: 3 MB a second. */
const WEIGHT_BYTES = 50_000;

/** Turns a show, as it plays, into a take's bytes. Whoever steps the show calls `stepped`, and stores what it drains. */
export class TakeWriter {
  readonly #media: Set<string>;
  #bytes: Uint8Array[] = [];
  #hashing: Promise<unknown> = Promise.resolve();
  #reached = -1;
  #since = { ticks: 0, work: 0 };
  /** The piece at the last step, and why it was on the CPU. */
  #last: { readonly run: Run; readonly fallback?: string };
  #snapshotBytes = 0;

  /** Begins a take, or goes on with one that has brought the show to where it is and holds the `stored` files. */
  constructor(
    private readonly show: Show,
    stored?: readonly string[],
  ) {
    this.#media = new Set(stored);
    this.#last = { run: show.run, fallback: show.run.fallback };
    show.flush();
    show.onEvents = (events) => {
      const naming = events.filter(({ key, value }) => typeof value !== "number" && key !== "frame");
      if (naming.length > 0)
        this.#addMedia(naming.flatMap(({ key, value }) => (key === "go" ? Object.values(value) : value)));
      this.#add(
        "events",
        events[0].tick,
        events.map(({ key, value }) => [key, value]),
      );
    };
    if (stored) this.#since.work = SNAPSHOT_WORK;
    else {
      this.#bytes.push(START);
      this.#snapshot();
    }
  }

  /** The ids of the files that the take holds. */
  get stored(): string[] {
    return [...this.#media];
  }

  /** Call after each step, with the milliseconds that it took. */
  stepped(work: number): void {
    const { tick, run, onGpu } = this.show;
    const last = this.#last;
    this.#last = { run, fallback: run.fallback };
    // A replay on a machine that has a GPU would not fall back.
    if (run.fallback && (run !== last.run || !last.fallback)) this.show.restate();
    const since = this.#since;
    since.ticks++;
    since.work += work;
    const due = onGpu ? since.ticks * WEIGHT_BYTES >= this.#snapshotBytes : since.work >= SNAPSHOT_WORK;
    const begun = run.onGpu && run !== last.run;
    if (begun || since.ticks >= MAX_GAP || (since.ticks >= MIN_GAP && due)) this.#snapshot();
    if (onGpu || tick % TICK_RATE > 0) return;
    // The platform hashes off this thread, where `hashOf` would hold up a frame.
    const digest = crypto.subtle.digest("SHA-256", this.show.fingerprint() as BufferSource);
    this.#hashing = Promise.all([digest, this.#hashing]).then(([sum]) =>
      this.#add("hash", tick, bytesToHex(new Uint8Array(sum, 0, HASH_BYTES))),
    );
  }

  /** Waits for hashes that are on their way. */
  async settled(): Promise<void> {
    await this.#hashing;
  }

  /** The bytes since the last call, which bring the take up to the present. */
  drain(): Uint8Array[] {
    this.show.flush();
    if (this.#reached !== (this.#reached = this.show.tick)) this.#add("reached", this.#reached);
    return this.#bytes.splice(0);
  }

  /** Stops listening to the show, and gives the last bytes. */
  close(): Uint8Array[] {
    const bytes = this.drain();
    this.show.onEvents = undefined;
    return bytes;
  }

  #add(...record: Parameters<typeof writeRecord>): void {
    this.#bytes.push(...writeRecord(...record));
  }

  #snapshot(): void {
    this.#addMedia([]);
    const snapshot = this.show.snapshot();
    this.#add(this.show.onGpu ? "weights" : "snapshot", this.show.tick, snapshot);
    this.#snapshotBytes = snapshot.length;
    this.#since = { ticks: 0, work: 0 };
  }

  /** Stores the files that the show uses, and any that `named` names: it may have used one for less than a tick. */
  #addMedia(named: readonly unknown[]): void {
    const { library } = this.show.run;
    for (const id of [...showMediaIds(this.show), ...named] as string[]) {
      if (this.#media.has(id) || !library.has(id)) continue;
      this.#media.add(id);
      this.#add("media", this.show.tick, library.get(id));
    }
  }
}
