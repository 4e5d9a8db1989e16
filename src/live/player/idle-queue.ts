/** A task that no frame has made room for goes ahead after this many milliseconds. */
const MAX_WAIT_MS = 100;
/** A frame that takes this many times as long as the recent ones has no time to spare. */
const BUSY = 1.6;

/**
 * Spreads background work, such as an autosave or a preview, so that one task at most falls between two frames.
 * `requestIdleCallback` would starve them where every frame is slow, and Safari lacks it.
 */
export class IdleQueue {
  readonly #waiting = new Set<() => void>();
  /** A running mean of the frames' milliseconds. */
  #usual = 0;

  /** Resolves when it is the caller's turn for a few milliseconds of work. */
  turn(): Promise<void> {
    return new Promise((resolve) => {
      const start = (): void => {
        this.#waiting.delete(start);
        clearTimeout(timer);
        resolve();
      };
      const timer = setTimeout(start, MAX_WAIT_MS);
      this.#waiting.add(start);
    });
  }

  /** Call after each frame, with the milliseconds that it took. */
  frame(took: number): void {
    const [next] = this.#waiting;
    // In a task of its own, so that the frame reaches the screen first.
    if (next && took < BUSY * this.#usual + 1) setTimeout(next);
    this.#usual += 0.2 * (took - this.#usual);
  }
}
