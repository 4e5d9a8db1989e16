import { readSize, type Size } from "../engine/film/shot.ts";
import { defaultsOf, type Values } from "../engine/param.ts";
import { readCorners, readVenueValue, venueParams } from "../engine/venue.ts";
import type { Spot } from "./link.ts";

// The number is the version of what is stored.
const KEY = "somscape-venue-1";

function load(): Values {
  const defaults = defaultsOf(venueParams);
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Values;
    return Object.fromEntries(
      Object.keys(defaults).map((key) => [key, readVenueValue(key, stored[key] ?? defaults[key])]),
    );
  } catch {
    return defaults;
  }
}

/** The venue's settings, which the browser keeps and all its windows share. */
export class Venue {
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
    const changes = Object.entries(given).map(([key, value]) => [key, readVenueValue(key, value)]);
    this.#take({ ...this.#values, ...Object.fromEntries(changes) });
    localStorage.setItem(KEY, JSON.stringify(this.#values));
  }

  #take(values: Values): void {
    this.#values = values;
    for (const watcher of this.#watchers) watcher();
  }
}
