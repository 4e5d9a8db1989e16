import { cos, log } from "./portable.ts";
import { TAU } from "./scalar.ts";

/** A seeded random generator (Chris Doty-Humphrey's sfc32) whose whole state can be copied. */
export class Random {
  readonly state: Uint32Array = new Uint32Array(4);

  /** Takes a whole number as a seed, or another generator's `state` to continue from. */
  constructor(seed: number | Uint32Array) {
    if (typeof seed !== "number") {
      this.state.set(seed);
      return;
    }
    this.state.set([0x9e3779b9, seed, Math.floor(seed / 0x1_0000_0000), 1]);
    // Near seeds give near outputs until the state has mixed.
    for (let i = 0; i < 15; i++) this.next();
  }

  /** A number from 0 up to, but not including, 1. */
  next(): number {
    const state = this.state;
    const b = state[1];
    const c = state[2];
    const out = (state[0] + b + state[3]++) >>> 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + out;
    return out / 0x1_0000_0000;
  }

  /** A whole number from 0 up to, but not including, `count`. */
  int(count: number): number {
    return Math.floor(this.next() * count);
  }

  /** A number from `low` up to, but not including, `high`. */
  range(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** A normally distributed number with mean 0 and deviation 1 (Box and Muller). */
  normal(): number {
    return Math.sqrt(-2 * log(1 - this.next())) * cos(TAU * this.next());
  }
}
