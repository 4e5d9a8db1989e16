import { readSize, type Size } from "../../render/shot.ts";
import type { Value, Values } from "../../sketch/params/param.ts";
import { storedSettings, storeSettings, watchSettings } from "../work/settings.ts";
import { outputParams, readOutputValue } from "./params.ts";

function readStored(key: string, fallback: Value): Value {
  try {
    return readOutputValue(key, (storedSettings("output")[key] as Value) ?? fallback);
  } catch {
    return fallback;
  }
}

/** The settings of the output window and the views. The work folder keeps them, and all windows share them. */
export class OutputSettings {
  #read?: { readonly stored: unknown; readonly values: Values };

  /** The same object, until a setting changes. */
  get values(): Values {
    const stored = storedSettings("output");
    if (stored !== this.#read?.stored) {
      const entries = Object.entries(outputParams).map(([key, declared]) => [
        key,
        readStored(key, declared.default),
      ]);
      this.#read = { stored, values: Object.fromEntries(entries) };
    }
    return this.#read.values;
  }

  get size(): Size {
    return readSize(String(this.values.size));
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
