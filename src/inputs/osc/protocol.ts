import type { Values } from "../../sketch/params/param.ts";

// What the command's server and the pages say to each other about OSC.

/** The socket's path, and the name of the Server-Timing entry by which a page learns that there is one. */
export const OSC = "osc";

/** One change that was asked for. `faders` go from 0 to 1 over each parameter's travel. */
export interface OscChange {
  readonly values?: Values;
  readonly faders?: Readonly<Record<string, number>>;
}

/** The changes in one packet, or what was wrong with it. */
export interface OscUpdate {
  readonly changes: readonly OscChange[];
  readonly problem?: string;
}
