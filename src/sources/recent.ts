/** A cache that keeps only the values most recently asked for. A key is a list, compared item by item. */
export class Recent<Value> {
  readonly #size: number;
  readonly #entries: { key: readonly unknown[]; value: Value }[] = [];

  constructor(size: number) {
    this.#size = size;
  }

  /** The value kept under `key`, made first if there is none. */
  get(key: readonly unknown[], make: () => Value): Value {
    const entries = this.#entries;
    const found = this.#find(key);
    const entry = found < 0 ? { key, value: make() } : entries.splice(found, 1)[0];
    if (entries.unshift(entry) > this.#size) entries.pop();
    return entry.value;
  }

  has(key: readonly unknown[]): boolean {
    return this.#find(key) >= 0;
  }

  #find(key: readonly unknown[]): number {
    return this.#entries.findIndex(
      (entry) => entry.key.length === key.length && entry.key.every((item, i) => item === key[i]),
    );
  }

  /** The values that are kept, the latest first. */
  values(): Value[] {
    return this.#entries.map(({ value }) => value);
  }
}
