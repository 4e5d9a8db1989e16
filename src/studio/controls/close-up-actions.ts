import type { Link, PlayerState } from "../../live/link.ts";
import type { Sketches } from "../../sketch/sketch.ts";
import type { Action } from "./keys.ts";
import { eyeParams } from "../../sketch/eye.ts";
import { defaultsOf } from "../../sketch/params/param.ts";
import { canPan, zoomTarget } from "./pointer.ts";

const CENTER = { x: 0.5, y: 0.5 };
/** Where the middle of the picture goes for the left, right, up and down keys. */
const PANS = [
  { x: 0.55, y: 0.5 },
  { x: 0.45, y: 0.5 },
  { x: 0.5, y: 0.55 },
  { x: 0.5, y: 0.45 },
];

/** The keys that move the eye or a fractal. */
export function closeUpActions(link: Link, sketches: Sketches, toggleBrush: () => void) {
  const pans = (state: PlayerState): boolean => canPan(sketches, state);
  return {
    pan: {
      group: "Close-ups and fractals",
      label: "Pan",
      keys: ["arrowleft", "arrowright", "arrowup", "arrowdown"],
      shown: "← → ↑ ↓",
      repeats: true,
      enabled: pans,
      run: (state, key) =>
        link.send({ type: "pan", moves: zoomTarget(sketches, state), from: CENTER, to: PANS[key], zoom: 1 }),
    },
    zoom: {
      group: "Close-ups and fractals",
      label: "Zoom",
      keys: ["-", "+", "="],
      shown: "+  −",
      repeats: true,
      run: (state, key) =>
        link.send({
          type: "pan",
          moves: zoomTarget(sketches, state),
          from: CENTER,
          to: CENTER,
          zoom: key ? 1.25 : 0.8,
        }),
    },
    whole: {
      group: "Close-ups and fractals",
      label: "Back to the whole picture",
      keys: ["home"],
      shown: "Home",
      run: () => link.send({ type: "set", values: defaultsOf(eyeParams) }),
    },
    brush: {
      group: "Close-ups and fractals",
      label: "Paint instead of panning",
      keys: ["b"],
      icon: "brush",
      enabled: pans,
      run: toggleBrush,
    },
  } satisfies Record<string, Action>;
}
