import type { Scene } from "./scene.ts";
import { decodeWorld, type World } from "./world.ts";

/** One layer's world at tick 0, as a worker has made it. */
export interface PreparedStart {
  readonly scene: Scene;
  readonly snapshot: Uint8Array;
}

let offered: readonly PreparedStart[] = [];

/** Makes a change, during which a new run of a prepared scene skips its `setup`. */
export function withPreparedStarts(starts: readonly PreparedStart[], change: () => void): void {
  offered = starts;
  try {
    change();
  } finally {
    offered = [];
  }
}

/** The world that a scene starts with, if it has been prepared. */
export function preparedWorld(scene: Scene): World | undefined {
  const start = offered.find((each) => JSON.stringify(each.scene) === JSON.stringify(scene));
  return start && decodeWorld(start.snapshot);
}
