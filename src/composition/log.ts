import type { Value, Values } from "../sketch/params/param.ts";

/**
 * One change to a show, made after `tick` steps. Most set one key to a value. `go` holds settings that only
 * make sense together, such as a piece and its crossfade; `frame`, `open` and `state` hold bytes.
 */
export interface LogEvent {
  readonly tick: number;
  readonly key: string;
  readonly value: Value | Values | Uint8Array;
}

/** The events of the present tick. It keeps nothing longer: a take is what remembers. */
export class Log {
  #events: LogEvent[] = [];
  /** Where each key's event is, among those since the last one whose order matters. */
  readonly #places = new Map<string, number>();

  /** Adds an event that only sets a value, in place of an earlier one for its key. */
  put(event: LogEvent): void {
    const place = this.#places.get(event.key) ?? this.#events.length;
    this.#places.set(event.key, place);
    this.#events[place] = event;
  }

  /** Adds an event whose effect depends on those before it. */
  append(event: LogEvent): void {
    this.#events.push(event);
    this.#places.clear();
  }

  /** Hands over the events so far. */
  drain(): LogEvent[] {
    const events = this.#events;
    this.#events = [];
    this.#places.clear();
    return events;
  }
}
