import type { Move } from "./message.ts";

/** Controllers 0 to 31 may have their low seven bits sent on the controller this much higher. */
const FINE_OFFSET = 32;
/** The two halves of one move arrive within this many milliseconds. Many devices use both ranges for other things. */
const PAIR_MS = 20;

/** Joins the coarse and fine halves of one device's 14-bit controllers. */
export class FineControls {
  /** By channel and number. It `isPaired` once a fine half has directly followed a coarse one. */
  readonly #coarse = new Map<string, { value: number; time: number; isPaired: boolean }>();

  /** The move that a message stands for, if any. One that `isMapped` itself is never taken for a fine half. */
  join(move: Move, time: number, isMapped: boolean): Move | undefined {
    const { kind, channel, value } = move;
    if (kind !== "control" || move.number >= 2 * FINE_OFFSET) return move;
    const number = move.number % FINE_OFFSET;
    const key = `${channel}/${number}`;
    const last = this.#coarse.get(key);
    const whole = (coarse: number, fine: number): Move => ({
      ...move,
      number,
      value: 128 * coarse + fine,
      top: 16_383,
    });
    if (move.number === number) {
      this.#coarse.set(key, { value, time, isPaired: last?.isPaired ?? false });
      if (!last?.isPaired) return move;
      // Until its fine half comes, it is taken to have only just crossed into the new step.
      return value === last.value ? undefined : whole(value, value > last.value ? 0 : 127);
    }
    if (isMapped || !last) return move;
    last.isPaired ||= time - last.time < PAIR_MS;
    return last.isPaired ? whole(last.value, value) : move;
  }
}
