import * as z from "zod/mini";

export const MIDI_MODES = ["pickup", "jump", "relative 1/127", "relative 65/63", "relative 1/65"] as const;

const mapping = z.object({
  device: z.string(),
  kind: z.enum(["control", "note", "bend"]),
  channel: z.int(),
  number: z.int(),
  /** A key, or a key and the one value that a press sets, as in "cue=3". */
  target: z.string(),
  mode: z.enum(MIDI_MODES),
});

/** A stored file: its name, its length, and when it was stored. */
const file = z.catch(
  z.optional(z.object({ name: z.string(), seconds: z.number(), stored: z.number() })),
  undefined,
);

const schema = z.object({
  midi: z.catch(z.boolean(), false),
  followClock: z.catch(z.boolean(), true),
  mappings: z.catch(z.array(mapping), []),
  /** "off", "file", or a device's id. */
  sound: z.catch(z.string(), "off"),
  /** Decibels. */
  gain: z.catch(z.number(), 0),
  /** When the sound file began to play, in Unix milliseconds, so that any window can take it up. 0 while stopped. */
  soundBegan: z.catch(z.number(), 0),
  /** "default", "file", or a device's id. */
  camera: z.catch(z.string(), "default"),
  mirror: z.catch(z.boolean(), true),
  soundFile: file,
  videoFile: file,
});

export type Mapping = z.infer<typeof mapping>;
export type RigSettings = z.infer<typeof schema>;

// The number is the version of what is stored.
const KEY = "somscape-rig-1";

/** The settings as they are stored now. */
export function loadRig(): RigSettings {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY)!));
  } catch {
    return schema.parse({});
  }
}

/** The devices of a venue and their mappings. The browser keeps them, apart from scenes, for all its windows. */
export class Rig {
  settings = loadRig();
  readonly #watchers: (() => void)[] = [];

  constructor() {
    addEventListener("storage", ({ key }) => {
      if (key !== KEY) return;
      this.settings = loadRig();
      for (const watcher of this.#watchers) watcher();
    });
  }

  /** Calls `watcher` now, and after each change in any window. */
  watch(watcher: () => void): void {
    this.#watchers.push(watcher);
    watcher();
  }

  set(changes: Partial<RigSettings>): void {
    localStorage.setItem(KEY, JSON.stringify({ ...loadRig(), ...changes }));
    // The browser tells only the other windows.
    dispatchEvent(new StorageEvent("storage", { key: KEY }));
  }
}
