import { TICK_RATE } from "../../sketch/clock.ts";
import type { Realm } from "./realm.ts";

interface Timer {
  due: number;
  readonly period?: number;
  readonly call: () => void;
}

const FRAME_MS = 1000 / TICK_RATE;

/** Takes over a realm's `performance.now`, animation frames and timers, so that its time moves only when told. */
export class RealmClock {
  /** True while a setup is being awaited. One that sleeps would never wake, so timeouts then also run in real time. */
  waiting = true;
  #frames = 0;
  #lastId = 0;
  #callbacks = new Map<number, FrameRequestCallback>();
  readonly #timers = new Map<number, Timer>();

  constructor(realm: Realm) {
    const realTimeout = realm.setTimeout.bind(realm);
    const addTimer = (repeats: boolean, handler: Function, delay = 0, ...given: unknown[]): number => {
      const id = ++this.#lastId;
      const period = repeats ? Math.max(Number(delay), 1) : undefined;
      this.#timers.set(id, { due: this.now + Number(delay), period, call: () => handler(...given) });
      if (!repeats && this.waiting) realTimeout(() => this.waiting && this.#fire(id), delay);
      return id;
    };
    const clearTimer = (id: number): void => void this.#timers.delete(id);
    realm.performance.now = () => this.now;
    Object.assign(realm, {
      requestAnimationFrame: (callback: FrameRequestCallback): number => {
        this.#callbacks.set(++this.#lastId, callback);
        return this.#lastId;
      },
      cancelAnimationFrame: (id: number) => void this.#callbacks.delete(id),
      setTimeout: addTimer.bind(null, false),
      setInterval: addTimer.bind(null, true),
      clearTimeout: clearTimer,
      clearInterval: clearTimer,
    });
  }

  /** Milliseconds since the setup. */
  get now(): number {
    return this.#frames * FRAME_MS;
  }

  /** Moves on by one frame, and fires the timers that have come due. */
  advance(): void {
    this.#frames++;
    // A timer that is set by another waits for the next frame.
    const latest = this.#lastId;
    for (const [id, timer] of this.#timers)
      while (id <= latest && this.#timers.has(id) && timer.due <= this.now + 1e-6) this.#fire(id);
  }

  /** Calls all that asked for an animation frame, which is how p5 comes to draw. */
  animate(): void {
    const callbacks = this.#callbacks;
    this.#callbacks = new Map();
    for (const callback of callbacks.values()) callback(this.now);
  }

  #fire(id: number): void {
    const timer = this.#timers.get(id);
    if (timer?.period) timer.due += timer.period;
    else this.#timers.delete(id);
    timer?.call();
  }
}
