import { lfo } from "./lfo.ts";
import type { Modulator } from "./modulator.ts";
import { sound } from "./sound.ts";
import { timeline } from "./timeline.ts";

/** Every modulator, by the name that its state is stored under. Each starts from the previous one's values. */
export const MODULATORS: Readonly<Record<string, Modulator>> = { timeline, lfo, sound };
