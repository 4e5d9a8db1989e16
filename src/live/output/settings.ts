import { readSize, type Size } from "../../render/shot.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import type { Spot } from "../link.ts";
import { storedSettings, storeSettings, watchSettings } from "../work/settings.ts";
import { outputParams, readCorners, readOutputValue } from "./params.ts";

function readStored(key: string, fallback: Value): Value {
  try {
    return readOutputValue(key, (storedSettings("output")[key] as Value) ?? fallback);
  } catch {
    return fallback;
  }
}

/** The output window's settings. The work folder keeps them, and all windows share them. */
export class OutputSettings {
  get values(): Values {
    return Object.fromEntries(
      Object.entries(outputParams).map(([key, declared]) => [key, readStored(key, declared.default)]),
    );
  }

  get size(): Size {
    return readSize(String(this.values.size));
  }

  /** Where the picture's corners go, as shares of the rectangle that it would fill unpinned. */
  get corners(): Spot[] {
    return readCorners(this.values.corners);
  }

  /** Calls `watcher` now, and after each change in any window. */
  watch(watcher: () => void): void {
    watchSettings("output", watcher);
  }

  /** Changes some settings, or throws and changes none. */
  set(given: Values): void {
    const changes = Object.entries(given).map(([key, value]) => [key, readOutputValue(key, value)]);
    void storeSettings("output", Object.fromEntries(changes));
  }
}
