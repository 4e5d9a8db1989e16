import * as z from "zod/mini";
import { mappingSchema } from "../formats/mappings.ts";
import { storedSettings, storeSettings, watchSettings } from "../live/work/settings.ts";

/** A stored file: its name, its media type, its length, and when it was stored. */
const file = z.catch(
  z.optional(
    z.object({ name: z.string(), type: z.optional(z.string()), seconds: z.number(), stored: z.number() }),
  ),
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
  followBeat: z.catch(z.boolean(), false),
  /** When the sound file began to play, in Unix milliseconds, so that any window can take it up. 0 while stopped. */
  soundBegan: z.catch(z.number(), 0),
  /** As `sound`. */
  camera: z.catch(z.string(), "default"),
  mirror: z.catch(z.boolean(), true),
  soundFile: file,
  videoFile: file,
});

export type InputValues = z.infer<typeof schema>;

/** The chosen devices and the MIDI mappings. */
export interface InputSettings {
  readonly values: InputValues;
  /** Calls `watcher` now, and after each change in any window. */
  watch(watcher: () => void): void;
  set(changes: Partial<InputValues>): void;
}

/** Settings that are given, and neither stored nor changed. A device that they do not name is off. */
export const fixedInputSettings = (given: Partial<InputValues>): InputSettings => ({
  values: schema.parse({ camera: "off", ...given }),
  watch: (watcher) => watcher(),
  set() {},
});

let checked: { stored: object; values: InputValues } | undefined;

/** The studio's settings, which the work folder keeps apart from scenes. */
export const storedInputs: InputSettings = {
  get values() {
    const stored = storedSettings("inputs");
    if (checked?.stored !== stored) checked = { stored, values: schema.parse(stored) };
    return checked.values;
  },
  watch: (watcher) => watchSettings("inputs", watcher),
  set: (changes) => void storeSettings("inputs", changes),
};
