/** The first release's trip: all out to a sorted chart of heaps, and all home again. */
export const CHART = {
  heap: "discs",
  relay: 0,
  fringe: 0,
  flurry: 0,
  strikes: 0,
  trip: 32,
  grains: 40_000,
  side: 15,
  ground: "#ece6da",
  "source.auto": 0,
  "source.toning": 0,
  "heat.cooling": 12,
  "heat.hold": 20,
  "frame.margin": 0.04,
} as const;

export const presets = {
  whirls: {},
  heaps: CHART,
  census: { ...CHART, heap: "bars", side: 11, swirl: 0, stagger: 0.9, ground: "#fbfaf6" },
  murmuration: { ...CHART, heap: "dust", side: 24, swirl: 1.3, stagger: 0.45, trip: 40, ground: "#0b0a0e" },
  sweets: { ...CHART, side: 6, grains: 6000, dot: 1.15, swirl: -0.7, ground: "#f6e7e0" },
} as const;
