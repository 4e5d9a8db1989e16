import { gpuInUse } from "../../som/backend.ts";
import { BmuRecorder } from "../../som/bmu-log.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Run } from "../../sketch/run/run.ts";
import type { Composition } from "../../composition/composition.ts";
import { DELAY_SPAN, LEAST_DELAY } from "./delays.ts";
import { START, writeRecord } from "./format.ts";
import { hashAfterStep, listen, type Listener } from "./listeners.ts";

/** A snapshot is due once the steps since the last have taken this many milliseconds, which a seek must repeat. */
const SNAPSHOT_WORK = 750;
const [MIN_GAP, MAX_GAP] = [TICK_RATE, 15 * TICK_RATE];
/** Weights on the GPU, whose read-back stalls the picture, are stored as often as this many bytes a tick allow. */
const [WEIGHT_BYTES, MAX_WEIGHT_GAP] = [20_000, 30 * TICK_RATE];

/** A smaller delay than this many ticks may be only the rounding of a frame to whole ticks, so it waits. */
const NOTED_DELAY = 2;

/** Turns a composition, as it plays, into a take's bytes. Whoever steps the composition calls `stepped`, and stores what it drains. */
export class TakeWriter {
  /** Stops listening to the composition. */
  readonly detach: () => void;
  /** How many ticks it has fallen behind the clock, beyond those that it has noted. Whoever steps it adds to this. */
  delay = 0;
  readonly #media: Set<string>;
  /** Records in order. One that is still on its way from the GPU is empty. */
  readonly #records: Uint8Array[][] = [];
  readonly #bmuRecorder = new BmuRecorder();
  #pending: Promise<unknown> = Promise.resolve();
  #reached = -1;
  #steps = 0;
  #since = { ticks: 0, work: 0 };
  /** At the last step: the piece, why it was on the CPU, and how many GPUs had been lost. */
  #last: { readonly run: Run; readonly fallback?: string; readonly losses?: number };
  #snapshotBytes = 0;

  /**
   * Begins a take, or goes on with one that has brought the composition to where it is and holds the `stored` files.
   * A take for a `view` holds no files, and no snapshots to seek by.
   */
  constructor(
    private readonly composition: Composition,
    stored?: readonly string[],
    private readonly view?: Pick<Listener, "onEvents">,
  ) {
    this.#media = new Set(stored);
    this.#last = { run: composition.run, fallback: composition.run.fallback, losses: gpuInUse()?.losses };
    composition.flush();
    this.detach = listen(composition, {
      bmuRecorder: this.#bmuRecorder,
      onEvents: (events, media) => {
        view?.onEvents(events, media);
        this.#addMedia(media);
        this.#add(
          "events",
          events[0].tick,
          events.map(({ key, value }) => [key, value]),
        );
      },
    });
    if (!stored) this.#records.push([START]);
    try {
      if (!stored || composition.onGpu) this.#snapshot();
      else this.#since.work = SNAPSHOT_WORK;
    } catch (error) {
      this.detach();
      throw error;
    }
  }

  /** The ids of the files that the take holds. */
  get stored(): string[] {
    return [...this.#media];
  }

  /** Call after each step, with the milliseconds that it took. */
  stepped(work: number): void {
    const { tick, run, onGpu } = this.composition;
    const winners = this.#bmuRecorder.cut();
    if (winners) this.#addWinners(tick - 1, winners);
    const last = this.#last;
    this.#last = { run, fallback: run.fallback, losses: gpuInUse()?.losses };
    // A replay on a machine that has a GPU would not fall back.
    if (run.fallback && (run !== last.run || !last.fallback)) this.composition.logState();
    if (++this.#steps % DELAY_SPAN === 0) this.#noteDelay();
    this.#since.ticks++;
    this.#since.work += work;
    // A replay cannot repeat GPU weights from a setup, or from the recovery of a lost GPU, so they are stored.
    const mustStore = run.onGpu && (run !== last.run || this.#last.losses !== last.losses);
    if (mustStore || this.#isSnapshotDue()) this.#snapshot();
    if (onGpu || tick % TICK_RATE > 0) return;
    this.#pending = Promise.all([hashAfterStep(this.composition), this.#pending]).then(([hash]) =>
      this.#add("hash", tick, hash),
    );
  }

  /** Waits for hashes and winners that are on their way. */
  async settled(): Promise<void> {
    await this.#pending;
  }

  /** The bytes since the last call, which bring the take up to the present, or to the last tick the GPU has done. */
  drain(): Uint8Array[] {
    this.composition.flush();
    // This record ends in a byte that is not zero, so a reader can tell it from the zeros that a power cut leaves.
    if (this.#reached !== (this.#reached = this.composition.tick) || this.#records.length > 0)
      this.#add("reached", this.#reached);
    const waiting = this.#records.findIndex((record) => record.length === 0);
    return this.#records.splice(0, waiting < 0 ? Infinity : waiting).flat();
  }

  /** Stops listening to the composition, and gives the last bytes. */
  close(): Uint8Array[] {
    const bytes = [...this.drain(), ...this.#records.splice(0).flat()];
    this.detach();
    return bytes;
  }

  #add(...record: Parameters<typeof writeRecord>): void {
    this.#records.push(writeRecord(...record));
  }

  #noteDelay(): void {
    if (Math.abs(this.delay) < NOTED_DELAY) return;
    const whole = Math.max(Math.round(this.delay), LEAST_DELAY);
    this.#add("delay", this.composition.tick, whole);
    this.delay -= whole;
  }

  #addWinners(tick: number, winners: Promise<Uint8Array>): void {
    const record: Uint8Array[] = [];
    this.#records.push(record);
    this.#pending = Promise.all([winners, this.#pending]).then(([bytes]) =>
      record.push(...writeRecord("events", tick, [["winners", bytes]])),
    );
  }

  #isSnapshotDue(): boolean {
    const { ticks, work } = this.#since;
    if (ticks < MIN_GAP) return false;
    if (this.composition.onGpu) return ticks >= MAX_WEIGHT_GAP || ticks * WEIGHT_BYTES >= this.#snapshotBytes;
    return !this.view && (ticks >= MAX_GAP || work >= SNAPSHOT_WORK);
  }

  #snapshot(): void {
    this.#addMedia(this.composition.mediaIds);
    const snapshot = this.composition.snapshot();
    this.#add(this.composition.onGpu ? "weights" : "snapshot", this.composition.tick, snapshot);
    this.#snapshotBytes = snapshot.length;
    this.#since = { ticks: 0, work: 0 };
  }

  #addMedia(ids: readonly string[]): void {
    const { library } = this.composition.run;
    for (const id of ids) {
      if (this.view || this.#media.has(id) || !library.has(id)) continue;
      this.#media.add(id);
      this.#add("media", this.composition.tick, library.get(id));
    }
  }
}
