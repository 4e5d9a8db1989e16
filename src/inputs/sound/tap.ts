// An audio worklet that hands its input to the page. The audio clock drives it, which no browser throttles.

declare const AudioWorkletProcessor: new () => { readonly port: MessagePort };
declare function registerProcessor(name: string, processor: unknown): void;

/** The samples in each message: about half a tick. */
const BATCH = 384;

registerProcessor(
  "tap",
  class extends AudioWorkletProcessor {
    readonly #batch = new Float32Array(BATCH);
    #filled = 0;

    process([[samples = new Float32Array(128)]]: Float32Array[][]): boolean {
      for (const sample of samples) {
        this.#batch[this.#filled++] = sample;
        if (this.#filled < BATCH) continue;
        this.port.postMessage(this.#batch);
        this.#filled = 0;
      }
      return true;
    }
  },
);

export {};
