import { readSize, type Size } from "../../render/shot.ts";
import { defaultsOf, type Values } from "../../sketch/params/param.ts";
import { readCorners, readOutputValue, outputParams } from "./params.ts";
import type { Spot } from "../link.ts";

// The number is the version of what is stored.
const KEY = "somscape-venue-1";

function load(): Values {
  const defaults = defaultsOf(outputParams);
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Values;
    return Object.fromEntries(
      Object.keys(defaults).map((key) => [key, readOutputValue(key, stored[key] ?? defaults[key])]),
    );
  } catch {
    return defaults;
  }
}

/** The venue's settings, which the browser keeps and all its windows share. */
export class OutputSettings {
  #values = load();
  readonly #watchers: (() => void)[] = [];

  constructor() {
    addEventListener("storage", ({ key }) => key === KEY && this.#take(load()));
  }

  get values(): Values {
    return this.#values;
  }

  get size(): Size {
    return readSize(String(this.#values.size));
  }

  /** Where the picture's corners go, as shares of the rectangle that it would fill unpinned. */
  get corners(): Spot[] {
    return readCorners(this.#values.corners);
  }

  /** Calls `watcher` now, and after each change in any window. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  /** Changes some settings, or throws and changes none. */
  set(given: Values): void {
    const changes = Object.entries(given).map(([key, value]) => [key, readOutputValue(key, value)]);
    this.#take({ ...this.#values, ...Object.fromEntries(changes) });
    localStorage.setItem(KEY, JSON.stringify(this.#values));
  }

  #take(values: Values): void {
    this.#values = values;
    for (const watcher of this.#watchers) watcher();
  }
}
