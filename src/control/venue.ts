import { checkSize, readSize, type Size } from "../engine/film/shot.ts";
import { defaultsOf, param, readValue, type Value, type Values } from "../engine/param.ts";
import type { Spot } from "./link.ts";

/** How the output window suits a room. None of it is in a scene or a take. */
export const venueParams = {
  size: param.text("1920x1080", {
    help: "The output's pixels, whatever the size of its window: 1280x800, or 4k.",
  }),
  limiter: param.boolean(true, {
    label: "Flash limiter",
    help: "Holds back any frame that would make more than three flashes a second. It guards the studio too.",
  }),
  testCard: param.boolean(false, { help: "Shows a grid, colors and grays, while the piece plays on." }),
  mirror: param.boolean(false, { help: "Swaps left and right, for projecting from behind." }),
  upsideDown: param.boolean(false, {
    help: "Swaps top and bottom. With Mirror, it suits a projector hung by its feet.",
  }),
  black: param.number(0, {
    min: 0,
    max: 0.25,
    label: "Black level",
    help: "Lifts black, for a projector that loses the shadows or to match a brighter one beside it.",
  }),
  corners: param.text("0 0 1 0 1 1 0 1", { help: "The picture's corners, clockwise from the top left." }),
};

// The number is the version of what is stored.
const KEY = "somscape-venue-1";

function readCorners(text: Value): Spot[] {
  const numbers = String(text).split(" ").map(Number);
  const corners = [0, 2, 4, 6].map((i) => ({ x: numbers[i], y: numbers[i + 1] }));
  const turnsRight = (b: Spot, i: number): boolean => {
    const [a, c] = [corners[(i + 3) % 4], corners[(i + 1) % 4]];
    return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) > 1e-3;
  };
  if (!corners.every(turnsRight)) throw new Error("A corner cannot go there: the picture would fold over.");
  return corners;
}

function read(key: string, given: Value): Value {
  const value = readValue(key, venueParams[key as keyof typeof venueParams], given, true);
  if (key === "corners") readCorners(value);
  if (key === "size")
    checkSize(readSize(String(value)), "The output", { multiple: 1, maxPixels: 8192 * 4352 });
  return value;
}

function load(): Values {
  const defaults = defaultsOf(venueParams);
  try {
    const stored = JSON.parse(localStorage.getItem(KEY) ?? "{}") as Values;
    return Object.fromEntries(
      Object.keys(defaults).map((key) => [key, read(key, stored[key] ?? defaults[key])]),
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
    const changes = Object.entries(given).map(([key, value]) => [key, read(key, value)]);
    this.#take({ ...this.#values, ...Object.fromEntries(changes) });
    localStorage.setItem(KEY, JSON.stringify(this.#values));
  }

  #take(values: Values): void {
    this.#values = values;
    for (const watcher of this.#watchers) watcher();
  }
}
