import type { Scene } from "./scene.ts";
import { decodeWorld, type World } from "./world.ts";

/** A scene's world at tick 0, as a worker has made it. */
export interface PreparedStart {
  readonly scene: Scene;
  readonly snapshot: Uint8Array;
}

let offered: PreparedStart | undefined;

/** Makes a change, during which a new run of the prepared scene skips its `setup`. */
export function withPreparedStart(start: PreparedStart | undefined, change: () => void): void {
  offered = start;
  try {
    change();
  } finally {
    offered = undefined;
  }
}

/** The world that a scene starts with, if it has been prepared. */
export const preparedWorld = (scene: Scene): World | undefined =>
  offered && JSON.stringify(offered.scene) === JSON.stringify(scene)
    ? decodeWorld(offered.snapshot)
    : undefined;
