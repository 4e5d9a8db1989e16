import type { Size } from "../../render/shot.ts";
import { clamp } from "../../math/scalar.ts";

const MAX_RATIO = 2;
const MAX_PIXELS = 3840 * 2160;
const MIN_PIXELS = 960 * 540;

/** Frames slower than this, in milliseconds, lower the resolution; those under `SMOOTH` may raise it. */
const SLOW = 26;
const SMOOTH = 18;
/** Each decision is based on at least this many milliseconds and frames. */
const [WINDOW, FRAMES] = [700, 5];
const MAX_BACKOFF = 64;

/** The canvas for a box of CSS pixels. `share` is the part of its pixels that the machine has time to draw. */
export function canvasSize({ width, height }: Size, pixelRatio: number, share = 1): Size {
  const area = Math.max(width * height, 1);
  const full = Math.min(area * Math.min(pixelRatio, MAX_RATIO) ** 2, MAX_PIXELS);
  const scale = Math.sqrt(Math.max(full * share, Math.min(full, MIN_PIXELS)) / area);
  return { width: Math.max(1, Math.round(width * scale)), height: Math.max(1, Math.round(height * scale)) };
}

/** Watches frame times, and says what share of the canvas's pixels the machine can keep up with. */
export class Governor {
  share = 1;
  #frames: number[] = [];
  #span = 0;
  /** The share and the frame time before the last reduction, to undo it if it did not help. */
  #before?: { share: number; time: number };
  /** Above 0, how many decisions to skip. Below 0, how many windows in a row have been smooth. */
  #cooldown = 0;
  #backoff = 8;

  /** Takes one frame's length, and how much of it went on ticks, which no resolution would shorten. */
  observe(elapsed: number, stepping: number): void {
    this.#frames.push(elapsed - stepping);
    this.#span += elapsed;
    if (this.#span < WINDOW || this.#frames.length < FRAMES) return;
    this.#adjust(this.#frames.sort((a, b) => a - b)[this.#frames.length >> 1]);
    this.#frames = [];
    this.#span = 0;
  }

  /** Each change that fails doubles the wait before the next, so that the size does not oscillate. */
  #wait(): number {
    return (this.#backoff = Math.min(2 * this.#backoff, MAX_BACKOFF));
  }

  #adjust(time: number): void {
    const before = this.#before;
    this.#before = undefined;
    if (before && time > 0.9 * before.time) {
      // The size is not what limits the frame rate: it may be a battery saver, or the number of marks.
      this.share = before.share;
      this.#cooldown = this.#wait();
    } else if (this.#cooldown > 0) {
      this.#cooldown--;
    } else if (time > SLOW) {
      this.#before = { share: this.share, time };
      if (this.#cooldown < -this.#backoff) this.#wait();
      this.#cooldown = 0;
      this.share *= clamp(SMOOTH / time, 0.25, 0.6);
    } else if (this.share < 1 && time < SMOOTH && --this.#cooldown < -this.#backoff) {
      // The share keeps rising while the frames stay smooth.
      this.share = Math.min(1, this.share * 1.6);
    }
  }
}
