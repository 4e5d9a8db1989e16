// GPUs round differently. That alone would never show, but now and then it changes a BMU, and from there two maps
// grow apart. So training that must be repeated on another GPU logs its BMUs, and the repeat uses those.

/** Records the BMUs of each update that is made on the GPU, or supplies them. */
export interface BmuLog {
  record?(bmus: Promise<Uint32Array>): void;
  play?(count: number): Uint32Array | undefined;
}

/** A node's index fits in three bytes. */
const BYTES = 3;

let active: BmuLog | undefined;

export const activeBmuLog = (): BmuLog | undefined => active;

/** Runs `work` with a log that every map on the GPU uses. */
export function withBmuLog(log: BmuLog | undefined, work: () => void): void {
  active = log;
  try {
    work();
  } finally {
    active = undefined;
  }
}

/** A log that records. */
export class BmuRecorder implements BmuLog {
  #pending: Promise<Uint32Array>[] = [];

  record(bmus: Promise<Uint32Array>): void {
    this.#pending.push(bmus);
  }

  /** The BMUs since the last call, if there were any, as bytes for `replayBmus`. They are empty if the GPU was lost. */
  cut(): Promise<Uint8Array> | undefined {
    const pending = this.#pending.splice(0);
    return pending.length > 0 ? Promise.all(pending).then(toBytes, () => new Uint8Array()) : undefined;
  }
}

function toBytes(updates: readonly Uint32Array[]): Uint8Array {
  const bytes = new Uint8Array(BYTES * updates.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const bmus of updates)
    for (const node of bmus) for (let i = 0; i < BYTES; i++) bytes[at++] = node >>> (8 * i);
  return bytes;
}

/** A log that supplies recorded BMUs. Once they run out, maps find their own. */
export function replayBmus(bytes: Uint8Array): BmuLog {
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
