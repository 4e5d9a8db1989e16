const MAX_SAMPLES = 40;
/** Both clocks are read to about a millisecond. */
const ROUNDING_MS = 3;

/** The server's clock, from the quickest of the recent round trips to it (Cristian, 1989). */
export class ServerClock {
  #samples: { readonly offset: number; readonly error: number }[] = [];
  #offset = 0;

  /** Takes the server's answer to a question that was sent at one time, and answered at another. */
  add(sent: number, serverTime: number, now: number): void {
    const sample = { offset: serverTime - (sent + now) / 2, error: (now - sent) / 2 };
    // If a sample cannot be reconciled with this one, one of the clocks has been set since.
    const agreeing = this.#samples.filter(
      ({ offset, error }) => Math.abs(offset - sample.offset) <= error + sample.error + ROUNDING_MS,
    );
    this.#samples = [...agreeing, sample].slice(-MAX_SAMPLES);
    this.#offset = this.#samples.reduce((best, each) => (each.error < best.error ? each : best)).offset;
  }

  /** The server's time at a time of `performance.now()`. */
  at(time: number): number {
    return time + this.#offset;
  }
}
