import type { Values } from "../sketch/params/param.ts";

/**
 * Parameters that version 1 did not have, each with the value that makes its piece play as it did then.
 * A parameter whose default already does so needs no entry.
 */
export const ADDED_SINCE_1: Readonly<Record<string, Values>> = {
  alphabet: { opening: "ordered", strikes: 0 },

  drape: { opening: "grid", drift: 0, strikes: 0, upright: 0, silk: 0, "source.auto": 0, "source.toning": 0 },

  glass: {
    "frame.texture": 0,
    opening: "grid",
    drift: 0,
    strikes: 0,
    merge: 0,
    gaps: 0,
    backlight: 0,
    "source.auto": 0,
    "source.toning": 0,
  },

  lesson: { layout: "wide" },

  palette: { confetti: 0, strikes: 0, vivid: 0 },

  stain: { growth: 0, strikes: 0, veins: 0, runs: 0 },

  table: { layout: "wide", learnIds: true },

  thread: { "frame.texture": 0, opening: "circle", linger: 0, strikes: 0, vivid: 0 },

  tidy: { relay: 0, fringe: 0, flurry: 0, strikes: 0 },

  valley: { opening: "spread", herd: 0, broad: 0, glow: 0, strikes: 0 },

  veil: { opening: "grid", drift: 0, strikes: 0, light: 0, folds: 0, "source.auto": 0, "source.toning": 0 },

  weave: {
    "frame.texture": 0,
    opening: "grid",
    drift: 0,
    strikes: 0,
    luster: 0,
    hem: 1,
    "source.auto": 0,
    "source.toning": 0,
  },
};
