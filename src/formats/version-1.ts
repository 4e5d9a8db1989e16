import type { Values } from "../sketch/params/param.ts";

/**
 * Parameters that version 1 did not have, each with the value that makes its piece play as it did then.
 * A parameter whose default already does so needs no entry.
 */
export const ADDED_SINCE_1: Readonly<Record<string, Values>> = {
  alphabet: {},

  drape: {},

  glass: {},

  lesson: {},

  palette: {},

  stain: {},

  table: {},

  thread: {},

  tidy: {},

  valley: {},

  veil: {},

  weave: {},
};
