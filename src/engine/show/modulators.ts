import type { Modulator } from "./modulator.ts";

/** Every modulator, by the name that its state is stored under. Each drives the values that the last one left. */
export const MODULATORS: Readonly<Record<string, Modulator>> = {};
