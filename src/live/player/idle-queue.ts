/** Tasks go ahead by themselves once no frame has come for this many milliseconds. */
const NO_FRAME_MS = 100;
/** A frame that takes this many times as long as the recent ones has no time to spare. */
const BUSY = 1.6;

/**
 * Spreads background work, such as an autosave or a preview, so that one task at most falls between two frames.
 * `requestIdleCallback` would starve them where every frame is slow, and Safari lacks it.
 */
export class IdleQueue {
  readonly #waiting: (() => void)[] = [];
  /** A running mean of the frames' milliseconds. */
  #usual = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Resolves when it is the caller's turn for a few milliseconds of work. One that the artist waits for goes `first`. */
  turn({ first = false } = {}): Promise<void> {
    if (this.#waiting.length === 0) this.#startNextIn(NO_FRAME_MS);
    return new Promise((resolve) => this.#waiting[first ? "unshift" : "push"](resolve));
  }

  /** Call after each frame, with the milliseconds that it took. */
  frame(took: number): void {
    // Even with no delay, the timer lets the frame reach the screen first.
    if (this.#waiting.length > 0) this.#startNextIn(took < BUSY * this.#usual + 1 ? 0 : NO_FRAME_MS);
    this.#usual += 0.2 * (took - this.#usual);
  }

  #startNextIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#waiting.shift()?.();
      if (this.#waiting.length > 0) this.#startNextIn(NO_FRAME_MS);
    }, delay);
  }
}
