// GPUs round differently. That alone would never show, but now and then it changes which node wins, and from there
// two maps grow apart. So a training that has to be repeated on another GPU keeps its winners, and follows them.

/** Hears the winners of each update that is made on the GPU, or tells it which they are. */
export interface Tape {
  record?(winners: Promise<Uint32Array>): void;
  play?(count: number): Uint32Array | undefined;
}

/** A node's index fits in three bytes. */
const BYTES = 3;

let running: Tape | undefined;

export const runningTape = (): Tape | undefined => running;

/** Does some work with a tape running. */
export function withTape(tape: Tape | undefined, work: () => void): void {
  running = tape;
  try {
    work();
  } finally {
    running = undefined;
  }
}

/** A tape that records. */
export class Recording implements Tape {
  #heard: Promise<Uint32Array>[] = [];

  record(winners: Promise<Uint32Array>): void {
    this.#heard.push(winners);
  }

  /** The winners since the last call, if there were any, as bytes for `playing`. They are empty if the GPU was lost. */
  cut(): Promise<Uint8Array> | undefined {
    const heard = this.#heard.splice(0);
    return heard.length > 0 ? Promise.all(heard).then(toBytes, () => new Uint8Array()) : undefined;
  }
}

function toBytes(updates: readonly Uint32Array[]): Uint8Array {
  const bytes = new Uint8Array(BYTES * updates.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const winners of updates)
    for (const node of winners) for (let i = 0; i < BYTES; i++) bytes[at++] = node >>> (8 * i);
  return bytes;
}

/** A tape that plays some recorded winners. Once they run out, maps find their own. */
export function playing(bytes: Uint8Array): Tape {
  let at = 0;
  return {
    play(count) {
      const from = at;
      if ((at += BYTES * count) > bytes.length) return undefined;
      const node = (i: number): number => bytes[i] | (bytes[i + 1] << 8) | (bytes[i + 2] << 16);
      return new Uint32Array(count).map((_, row) => node(from + BYTES * row));
    },
  };
}
