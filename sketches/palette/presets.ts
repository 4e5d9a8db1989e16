/** The first release's map, which is sorted from the start. */
export const SORTED = {
  confetti: 0,
  strikes: 0,
  vivid: 0,
  colors: 90,
  side: 80,
  radius: 3.8,
  contours: 18,
  strata: 0.1,
  canyons: 0.45,
  "source.auto": 0,
  "source.toning": 0,
  "heat.cooling": 12,
  "heat.peak": 0.8,
  "frame.fit": "auto",
} as const;
const STANDARD = { ...SORTED, classic: true, side: 10, finish: "tiles", "frame.margin": 0.1 } as const;

export const presets = {
  confetti: {},
  paper: SORTED,
  agate: { ...SORTED, finish: "lacquer", canyons: 0.7, colors: 50, radius: 4.5, contours: 44, strata: 0.16 },
  survey: {
    ...SORTED,
    finish: "engraving",
    contours: 64,
    radius: 4.5,
    canyons: 0.35,
    ground: "#f4efe4",
    "frame.fit": "fit",
    "frame.margin": 0.08,
  },
  wallpaper: { ...SORTED, repeat: 2.5, contours: 6, colors: 24, radius: 5, canyons: 0.6, relief: 0.4 },
  "classic-100": STANDARD,
  "classic-200": { ...STANDARD, epochs: 200 },
  "classic-500": { ...STANDARD, epochs: 500 },
  "classic-1000": { ...STANDARD, side: 100, epochs: 1000, finish: "paper", canyons: 1, contours: 9 },
} as const;
