import type { Params, Value, Values } from "../sketch/params/param.ts";
import { isGlobalKey } from "./globals.ts";
import { RELEASING_KEYS } from "./modulators/timeline.ts";

/**
 * One change to a composition, made after `tick` steps. Most set one key to a value. `go` holds settings that only
 * make sense together, such as a piece and its crossfade; `frame`, `winners`, `open` and `state` hold bytes.
 */
export interface LogEvent {
  readonly tick: number;
  readonly key: string;
  readonly value: Value | Values | Uint8Array;
}

/** The events of the present tick, and the files that they used. It keeps nothing longer: a take does that. */
export class Log {
  #events: LogEvent[] = [];
  #media = new Set<string>();
  /** Where each key's event is, among those since the last one whose order matters. */
  readonly #places = new Map<string, number>();

  /** Adds settings that were made in a piece with these `params`. A key that only holds a value keeps its last one. */
  set(tick: number, settings: Values, params: Params): void {
    const isPlain = (key: string): boolean =>
      isGlobalKey(key) ? !RELEASING_KEYS.includes(key) : Object.hasOwn(params, key) && !params[key].restart;
    if (!Object.keys(settings).every(isPlain)) return this.append({ tick, key: "go", value: settings });
    for (const [key, value] of Object.entries(settings)) {
      const place = this.#places.get(key) ?? this.#events.length;
      this.#places.set(key, place);
      this.#events[place] = { tick, key, value };
    }
  }

  /** Adds an event whose effect depends on those before it. */
  append(event: LogEvent): void {
    this.#events.push(event);
    this.#places.clear();
  }

  /** Notes files that are in use. One may be replaced again within the tick, and a replay still needs it. */
  use(ids: readonly string[]): void {
    for (const id of ids) this.#media.add(id);
  }

  /** Hands over all that it has. */
  drain(): { events: LogEvent[]; media: string[] } {
    const drained = { events: this.#events.splice(0), media: [...this.#media] };
    this.#places.clear();
    this.#media.clear();
    return drained;
  }
}
