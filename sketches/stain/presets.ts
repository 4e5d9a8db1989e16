/** The first release's painting, whose stains open everywhere at once. */
const WASH = {
  coloring: "watercolor",
  growth: 0,
  strikes: 0,
  veins: 0,
  runs: 0,
  radius: 0.0024,
  loose: 0.07,
  spread: 1.3,
  wet: 0.85,
  "source.auto": 0,
  "source.toning": 0,
  "heat.cooling": 12,
  "frame.margin": 0.07,
} as const;

export const presets = {
  drops: {},
  watercolor: WASH,
  tissue: {
    ...WASH,
    coloring: "flat",
    spread: 1.1,
    opacity: 0.72,
    grain: 0,
    loose: 0.1,
    radius: 0.006,
    paper: "#ffffff",
  },
  lanterns: {
    ...WASH,
    coloring: "gaussian",
    spread: 1.1,
    opacity: 1,
    loose: 0.06,
    radius: 0.0045,
    grain: 0,
    paper: "#08070b",
  },
  ripples: { ...WASH, coloring: "ring", spread: 1, opacity: 1, grain: 0, loose: 0.08, radius: 0.006 },
  classic: { ...WASH, classic: true, coloring: "flat", opacity: 1, picture: 1, grain: 0, paper: "#111014" },
  riso: { "finish.palette": "riso", "finish.saturation": 1.6, "finish.contrast": 1.15, "finish.grain": 0.5 },
} as const;
