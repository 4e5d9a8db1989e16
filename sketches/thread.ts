import {
  circleWeights,
  createDye,
  defineSketch,
  follow,
  growRing,
  lerp,
  logLerp,
  param,
  refit,
  ringPath,
  soak,
  tint,
  traceRing,
} from "somscape";
import { penWidths } from "./thread/pen.ts";

/** The nodes that a hot ring has. */
const FEWEST = 48;

// A loop mixes two states. The line's length mixes evenly and its radius does not, so it is the length that is kept.
const strideAt = (reach: number): number => 1 / Math.sqrt(1 + 2 * reach);
const reachAt = (stride: number): number => (1 / (stride * stride) - 1) / 2;

export default defineSketch({
  title: "Thread",
  about: "One closed line of ink lengthens, buckles and swells until it is the picture.",
  params: {
    ink: param.number(1, { min: 0.1, max: 2, featured: true, help: "How heavily the pen is pressed." }),
    swell: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "From an even pen to one that swells with the picture's tones.",
    }),
    curl: param.number(0.8, {
      min: 0.6,
      max: 12,
      scale: "log",
      featured: true,
      help: "How wide the line's turns are when cold, in nodes.",
    }),
    dye: param.number(0, {
      min: 0,
      max: 1,
      featured: true,
      help: "How much of the picture's color the ink takes.",
    }),
    pulse: param.number(0.25, { min: 0, max: 1, help: "How visibly the ink flows along the line." }),
    gloss: param.number(0, { min: 0, max: 1, help: "From flat ink to a round, shining cord." }),
    nodes: param.int(36000, {
      min: 500,
      max: 200000,
      scale: "log",
      restart: true,
      help: "Nodes along the finished line.",
    }),
    color: param.color("#16131c", { help: "The ink." }),
    ground: param.color("#f4efe4", { help: "The paper." }),
  },
  defaults: {
    source: "astronaut",
    "sample.by": "darkness",
    "sample.local": 0.4,
    "sample.floor": 0.07,
    "sample.contrast": 1.5,
    "frame.fit": "fit",
    "frame.margin": 0.06,
  },
  presets: {
    engraving: {},
    floss: {
      dye: 1,
      gloss: 0.8,
      ink: 1.5,
      curl: 1.1,
      color: "#ffffff",
      ground: "#0a090d",
      "sample.by": "light",
      "sample.floor": 0.22,
      "sample.contrast": 1,
      "sample.local": 0.2,
    },
    ballpoint: {
      swell: 0,
      ink: 1.35,
      nodes: 44000,
      curl: 0.6,
      color: "#1a2c9c",
      ground: "#fbfaf5",
      "sample.floor": 0.002,
      "sample.contrast": 3.2,
    },
    brush: { nodes: 12000, curl: 1.5, ink: 1.1, color: "#d0281a", ground: "#f3e6cc", "sample.floor": 0.1 },
  },

  setup({ params, source, createSom }) {
    const weights = circleWeights(FEWEST, source.bounds);
    const points = circleWeights(params.nodes, source.bounds);
    return {
      ring: createSom({ width: FEWEST, height: 1, dimensions: 2, wrap: true, weights }),
      bounds: source.bounds,
      eased: points.slice(),
      points,
      dye: createDye(source, points),
      stride: strideAt(params.nodes / FEWEST),
    };
  },

  step(state, { params, source, random, heat, tick }) {
    state.bounds = refit(state.ring, state.bounds, source.bounds);
    // The radius, in points of the finished line. As it shrinks the ring gains nodes, and has to buckle.
    const reach = logLerp(params.curl, params.nodes / FEWEST, heat * Math.sqrt(heat));
    const ring = (state.ring = growRing(state.ring, (1.2 * params.nodes) / reach, params.nodes));
    const count = Math.ceil(params.nodes / 20);
    const rate = Math.min(0.2, (0.22 * params.nodes) / (reach * count));
    const rows = source.samples(random, count, { position: 1 });
    const error = ring.train(rows, { epochs: 1, radius: (reach * ring.size) / params.nodes, rate });

    // Eased twice over, since a hot ring trembles.
    follow(state.eased, traceRing(ring.weights(), params.nodes), 0.12);
    follow(state.points, state.eased, 0.12);
    soak(state.dye, source, state.points, tick, params.dye > 0);
    state.stride = strideAt(lerp(reachAt(state.stride), reach, 0.1));
    return error;
  },

  draw(_p, { points, dye, stride }, { params, paint, cycle }) {
    const width = penWidths(points, dye.tones, reachAt(stride), cycle(3), params);
    paint.background(params.ground);
    const color = tint(params.color, dye.colors, params.dye);
    paint.lines({
      points,
      paths: [ringPath(width.length)],
      width,
      color,
      smooth: true,
      round: params.gloss,
      pen: "thread",
    });
  },
});
