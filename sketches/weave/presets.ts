/** The picture as it is, filling the frame, and a short cycle. */
export const PLAIN = {
  "source.auto": 0,
  "source.toning": 0,
  "heat.cooling": 12,
  "heat.hold": 20,
  "frame.fit": "auto",
};

/** A flat, even cloth on a frame, which the picture soaks into. */
const TAPESTRY = {
  opening: "grid",
  drift: 0,
  strikes: 0,
  luster: 0,
  hem: 1,
  side: 112,
  fold: 0.2,
  radius: 1.2,
  yarn: 0.54,
  likeness: 0.65,
  "sample.floor": 0.45,
  "sample.contrast": 1,
  ...PLAIN,
} as const;

export const presets = {
  bloom: {},
  tapestry: TAPESTRY,
  silk: {
    ...TAPESTRY,
    cloth: "weft",
    side: 170,
    yarn: 0.6,
    fold: 0.35,
    radius: 2,
    likeness: 0.3,
    relief: 0.8,
  },
  satin: {
    ...TAPESTRY,
    cloth: "cells",
    side: 140,
    fold: 0.7,
    radius: 1.6,
    relief: 0.9,
    likeness: 0,
    yarn: 0.1,
  },
  burlap: { ...TAPESTRY, side: 44, yarn: 0.78, fold: 0.22, radius: 0.8, relief: 0.3 },
  lace: {
    ...TAPESTRY,
    side: 130,
    yarn: 0.2,
    fold: 0.45,
    radius: 1.5,
    relief: 0,
    ground: "#f3eee3",
    "frame.fit": "fit",
    "frame.margin": 0.08,
  },
  indigo: { "finish.palette": "cyanotype", "finish.grain": 0.25 },
} as const;
