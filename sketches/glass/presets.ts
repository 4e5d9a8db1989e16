/** A window that starts in order, with a pane for every node. */
const WINDOW = {
  opening: "grid",
  drift: 0,
  strikes: 0,
  merge: 0,
  backlight: 0,
  side: 50,
  gaps: 0,
  lead: 1,
  shatter: 0.5,
  "frame.fit": "auto",
  "source.auto": 0,
  "source.toning": 0,
  "heat.cooling": 12,
  "heat.hold": 20,
  "sample.floor": 0.05,
} as const;

export const presets = {
  lantern: {},
  window: WINDOW,
  rose: { ...WINDOW, round: 1, jewel: 1, shatter: 0.2, "source.crop": "1:1", "fractal.zoom": 0.92 },
  slab: { ...WINDOW, side: 26, lead: 1.9, jewel: 1.1, shatter: 0.9, ripple: 0.9, sun: 1 },
  honeycomb: {
    ...WINDOW,
    side: 40,
    shatter: 0,
    lead: 1.3,
    jewel: 0.3,
    sun: 0.1,
    ripple: 0,
    ground: "#f3eee3",
    "sample.floor": 0.6,
    "frame.fit": "fit",
    "frame.margin": 0.07,
  },
} as const;
