/** The picture as it is, and a short cycle. */
export const PLAIN = { "source.auto": 0, "source.toning": 0, "heat.cooling": 12, "heat.hold": 20 };

/** A net that starts flat and pinned, and gathers on the picture's edges. */
const GOSSAMER = {
  opening: "grid",
  drift: 0,
  strikes: 0,
  light: 0,
  folds: 0,
  pins: 4,
  tension: 0.01,
  side: 130,
  "sample.floor": 0.004,
  "frame.margin": 0.08,
  ...PLAIN,
} as const;

export const presets = {
  apparition: {},
  gossamer: GOSSAMER,
  etching: {
    ...GOSSAMER,
    "sample.by": "darkness",
    "sample.local": 0.4,
    color: "#16131c",
    ground: "#f4efe4",
    dye: 0.5,
    ink: 0.9,
    pins: 9,
  },
  strands: {
    ...GOSSAMER,
    net: "rows",
    ink: 1.7,
    dye: 0,
    side: 150,
    pins: 24,
    "sample.by": "darkness",
    "sample.local": 0.5,
    "sample.floor": 0.03,
    color: "#14306e",
    ground: "#f1ede6",
  },
  fishnet: {
    ...GOSSAMER,
    side: 56,
    pins: 0,
    ink: 0.85,
    swell: 0.6,
    dye: 0,
    color: "#fff1dc",
    ground: "#b3261c",
    breeze: 0.6,
  },
  neon: { side: 80, "finish.palette": "neon", "finish.exposure": -1.2, "finish.bloom": 0.6 },
} as const;
