import { concatBytes } from "@noble/hashes/utils";
import { storePart, TAKE_LOCK, takeId, type TakeLabel } from "./take-store.ts";
import type { Composition } from "../../composition/composition.ts";
import { TakeWriter } from "../../formats/take/writer.ts";
import { TICK_RATE } from "../../sketch/clock.ts";

/** With the time that a write takes, this keeps what a crash can cost under a second. */
const STORE_MS = 400;

/** What another page needs to go on recording a take. */
export interface Recording {
  readonly label: TakeLabel;
  /** The ids of the files that it holds. */
  readonly stored: readonly string[];
  /** Its last parts, which may not have been written. Writing one twice does no harm. */
  readonly pending: readonly (readonly [TakeLabel, Uint8Array])[];
  /** If it was playing, the `Date.now()` that its last tick stands for. The time since then is a delay. */
  readonly time?: number;
}

/** Writes a take to the work folder as it is played. */
export class Recorder {
  #label: TakeLabel;
  readonly #start: number;
  readonly #writer: TakeWriter;
  readonly #pending = new Map<TakeLabel, Uint8Array>();
  readonly #timer = setInterval(() => this.#store(this.#writer.drain()), STORE_MS);
  readonly #ended = new AbortController();
  #writing: Promise<unknown> = Promise.resolve();
  #failed = false;

  /** `onFailure` is called once it has had to stop. What it stored until then is a whole take. */
  constructor(
    private readonly composition: Composition,
    private readonly onFailure: (error: unknown) => void,
    from?: Recording,
  ) {
    const began = Date.now();
    this.#label = from?.label ?? { id: takeId(began), began, ticks: 0, bytes: 0, finished: false };
    this.#start = composition.tick - this.#label.ticks;
    try {
      this.#writer = new TakeWriter(composition, from?.stored);
    } catch (error) {
      clearInterval(this.#timer);
      throw error;
    }
    if (from?.time) this.delayed((Math.max(began - from.time, 0) * TICK_RATE) / 1000);
    const ended = new Promise((resolve) => this.#ended.signal.addEventListener("abort", resolve));
    void navigator.locks.request(TAKE_LOCK + this.#label.id, () => ended);
    for (const [label, part] of from?.pending ?? []) this.#write(label, part);
    this.#store(this.#writer.drain());
  }

  get id(): string {
    return this.#label.id;
  }

  get ticks(): number {
    return this.composition.tick - this.#start;
  }

  stepped(work: number): void {
    try {
      if (!this.#ended.signal.aborted) this.#writer.stepped(work);
    } catch (error) {
      this.#fail(error);
    }
  }

  delayed(ticks: number): void {
    this.#writer.delay += ticks;
  }

  /** Ends the take, and waits until all of it is stored. */
  async finish(): Promise<void> {
    await this.#writer.settled();
    this.#store(this.#writer.close(), true);
    this.#halt();
    await this.#writing;
  }

  /** Stops at once, and gives what another page needs to go on. */
  handOver(isPlaying: boolean): Recording {
    this.#store(this.#writer.close());
    this.#halt();
    const { stored, delay } = this.#writer;
    const time = isPlaying ? Date.now() - (1000 * delay) / TICK_RATE : undefined;
    return { label: this.#label, stored, pending: [...this.#pending], time };
  }

  #halt(): void {
    clearInterval(this.#timer);
    this.#writer.detach();
    this.#ended.abort();
  }

  #fail(error: unknown): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#halt();
    this.onFailure(error);
  }

  #store(pieces: readonly Uint8Array[], finished = false): void {
    if (pieces.length === 0 && !finished) return;
    const part = concatBytes(...pieces);
    this.#label = { ...this.#label, ticks: this.ticks, bytes: this.#label.bytes + part.length, finished };
    this.#write(this.#label, part);
  }

  /** One part after another, so that a write that fails leaves no gap before a later one. */
  #write(label: TakeLabel, part: Uint8Array): void {
    this.#pending.set(label, part);
    this.#writing = this.#writing
      .then(() => (this.#failed ? undefined : storePart(label, part)))
      .then(() => this.#pending.delete(label))
      .catch((error: unknown) => this.#fail(error));
  }
}
