/** A failure stops counting after an hour. */
const MEMORY = 3_600_000;
/** An entry with this many failures is skipped. */
const LIMIT = 3;

/** Which entries have been failing. It holds only a few times for each. */
export class Failures {
  readonly #times = new Map<number, number[]>();

  constructor(private readonly now: () => number) {}

  /** Notes a failure, `age` milliseconds ago. */
  add(entry: number, age = 0): void {
    this.#times.set(entry, [...(this.#times.get(entry) ?? []), this.now() - age].slice(-LIMIT));
  }

  count(entry: number): number {
    return (this.#times.get(entry) ?? []).filter((time) => this.now() - time < MEMORY).length;
  }

  skips(entry: number): boolean {
    return this.count(entry) >= LIMIT;
  }

  /** Every failure, in the form that `add` takes, to copy them to a new page. */
  list(): [entry: number, age: number][] {
    return [...this.#times].flatMap(([entry, times]) =>
      times.map((time): [number, number] => [entry, this.now() - time]),
    );
  }
}
