import * as z from "zod/mini";
import { mappingSchema } from "../formats/mappings.ts";

/** A stored file: its name, its length, and when it was stored. */
const file = z.catch(
  z.optional(z.object({ name: z.string(), seconds: z.number(), stored: z.number() })),
  undefined,
);

const schema = z.object({
  midi: z.catch(z.boolean(), false),
  followClock: z.catch(z.boolean(), true),
  mappings: z.catch(z.array(mappingSchema), []),
  /** "off", "default", "file", or a device's id or part of its name. */
  sound: z.catch(z.string(), "off"),
  /** Decibels. */
  gain: z.catch(z.number(), 0),
  /** When the sound file began to play, in Unix milliseconds, so that any window can take it up. 0 while stopped. */
  soundBegan: z.catch(z.number(), 0),
  /** As `sound`. */
  camera: z.catch(z.string(), "default"),
  mirror: z.catch(z.boolean(), true),
  soundFile: file,
  videoFile: file,
});

export type InputValues = z.infer<typeof schema>;

// The number is the version of what is stored.
const KEY = "somscape-rig-1";

/** The settings as they are stored now. */
export function loadInputValues(): InputValues {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY)!));
  } catch {
    return schema.parse({});
  }
}

/** A rig as the inputs see it. */
export interface InputSettingsView {
  readonly settings: InputValues;
  watch(watcher: () => void): void;
  set(changes: Partial<InputValues>): void;
}

/** A rig that is given, and neither stored nor changed. Whatever it does not name is off. */
export const fixedInputSettings = (given: Partial<InputValues>): InputSettingsView => ({
  settings: schema.parse({ camera: "off", ...given }),
  watch: (watcher) => watcher(),
  set() {},
});

/** The devices of a venue and their mappings. The browser keeps them, apart from scenes, for all its windows. */
export class InputSettings implements InputSettingsView {
  settings = loadInputValues();
  readonly #watchers: (() => void)[] = [];

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.settings = loadInputValues();
      for (const watcher of this.#watchers) watcher();
    });
  }

  /** Calls `watcher` now, and after each change in any window. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  set(changes: Partial<InputValues>): void {
    localStorage.setItem(KEY, JSON.stringify({ ...loadInputValues(), ...changes }));
    // The browser tells only the other windows.
    dispatchEvent(new StorageEvent("storage", { key: KEY }));
  }
}
