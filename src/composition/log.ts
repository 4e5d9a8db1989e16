import type { Params, Value, Values } from "../sketch/params/param.ts";
import { isGlobalKey } from "./globals.ts";
import { RELEASING_KEYS } from "./modulators/timeline.ts";

/**
 * One change to a composition, made after `tick` steps. Most set one key to a value. `go` holds settings that only
 * make sense together, such as a piece and its crossfade; `frame`, `input`, `winners`, `open` and `state` hold bytes.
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
  /** The index of each key's event, counting only events since the last `append`. */
  readonly #indexes = new Map<string, number>();

  /** Logs settings for a piece with these `params`. A plain parameter that is set twice keeps only its last value. */
  set(tick: number, settings: Values, params: Params): void {
    const isPlain = (key: string): boolean =>
      isGlobalKey(key) ? !RELEASING_KEYS.includes(key) : Object.hasOwn(params, key) && !params[key].restart;
    if (!Object.keys(settings).every(isPlain)) return this.append({ tick, key: "go", value: settings });
    for (const [key, value] of Object.entries(settings)) {
      const index = this.#indexes.get(key) ?? this.#events.length;
      this.#indexes.set(key, index);
      this.#events[index] = { tick, key, value };
    }
  }

  /** Adds an event whose effect depends on those before it. */
  append(event: LogEvent): void {
    this.#events.push(event);
    this.#indexes.clear();
  }

  /** Notes files that are in use. One may be replaced again within the tick, and a replay still needs it. */
  use(ids: readonly string[]): void {
    for (const id of ids) this.#media.add(id);
  }

  /** Returns its contents, and empties itself. */
  drain(): { events: LogEvent[]; media: string[] } {
    const drained = { events: this.#events.splice(0), media: [...this.#media] };
    this.#indexes.clear();
    this.#media.clear();
    return drained;
  }
}
