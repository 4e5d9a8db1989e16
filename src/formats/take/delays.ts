// A piece that cannot keep up slows down, and a screen's rate is seldom exactly 60. A sound recorder in the room goes by
// the clock, so a take notes how far its ticks fell behind that.

import { lerp } from "../../math/scalar.ts";
import { upperBound } from "../../math/search.ts";

/** A delay is spread evenly over this many ticks before its own. Delays are at least as far apart. */
export const DELAY_SPAN = 30;
/** A negative delay is a gain on the clock. With this least one, a span plays at twice its speed. */
export const LEAST_DELAY = -DELAY_SPAN / 2;

/** A take's delays. Like times on the clock, they are counted in sixtieths of a second. */
export class Delays {
  /** The tick at the end of each span, and the sum of the delays up to there. */
  readonly #spans: { readonly tick: number; readonly total: number }[] = [];

  get total(): number {
    return this.#spans.at(-1)?.total ?? 0;
  }

  /** The tick of the last delay. */
  get last(): number | undefined {
    return this.#spans.at(-1)?.tick;
  }

  add(tick: number, delay: number): void {
    this.#spans.push({ tick, total: this.total + delay });
  }

  /** The tick that was playing at a time on the clock, which started at the take's first tick. Both may have fractions. */
  tickAt(time: number): number {
    const next = upperBound(this.#spans, time, ({ tick, total }) => tick + total);
    const before = this.#spans[next - 1]?.total ?? 0;
    const { tick = Infinity, total = 0 } = this.#spans[next] ?? {};
    const first = tick - DELAY_SPAN;
    if (time - before <= first) return time - before;
    return lerp(first, tick, (time - before - first) / (DELAY_SPAN + total - before));
  }
}
