import { defineSketch, lerp, param, toLab, type Values } from "somscape";
import { sourceHeight, valleyHeight, valleyTerrain, SCENE } from "./valley/classic.ts";
import { createCrowd, stepCrowd } from "./valley/crowd.ts";
import { LAND, landOf } from "./valley/land.ts";
import { createParty, paintParty, stepParty } from "./valley/party.ts";
import { paintTrails } from "./valley/trails.ts";

const when = (values: Values): boolean => values.rule === "crowd";
/** On the fractal, the classic rule has its own window and whole-number heights. */
const inValley = (values: Values): boolean => values.rule === "classic" && values.source === "fractal";

export default defineSketch({
  title: "Valley",
  about: "Thousands of walkers gather by height, and wear paths along the contours.",
  params: {
    gather: param.number(0.8, {
      min: 0,
      max: 1,
      featured: true,
      when,
      help: "How hard walkers make for their level.",
    }),
    levels: param.int(18, {
      min: 2,
      max: 48,
      scale: "log",
      featured: true,
      when,
      help: "How many heights they gather at.",
    }),
    trail: param.number(3.5, {
      min: 0.2,
      max: 8,
      scale: "log",
      featured: true,
      when,
      help: "Seconds that a trail lasts.",
    }),
    pace: param.number(0.028, {
      min: 0.004,
      max: 0.12,
      scale: "log",
      when,
      help: "Walking speed, in picture widths a second.",
    }),
    walkers: param.int(2400, {
      min: 36,
      max: 20000,
      scale: "log",
      restart: true,
      when,
      help: "About how many there are.",
    }),
    size: param.number(0.0011, {
      min: 0.0003,
      max: 0.005,
      scale: "log",
      when,
      help: "A trail's width, in picture widths.",
    }),
    rule: param.choice("crowd", ["crowd", "classic"], {
      restart: true,
      help: "Classic is 36 people and 80 picks, one at a time.",
    }),
    relief: param.number(0.14, { min: 0, max: 0.6, help: "How steep the land looks." }),
    smoothing: param.number(0.004, { min: 0.002, max: 0.03, scale: "log", help: "How worn the land is." }),
    contours: param.int(28, { min: 0, max: 100, help: "How many contour lines are drawn." }),
    tint: param.number(0.7, {
      min: 0,
      max: 1,
      help: "How much of the source's color the land and the walkers take.",
    }),
    ground: param.color("#0a0e1a", { help: "The lowland, and the margin." }),
    peak: param.color("#34303f", { help: "The highland." }),
    ink: param.color("#fff1d6", { help: "Walkers and contour lines." }),
  },
  defaults: { source: "fractal", "heat.cooling": 8 },
  presets: {
    night: {},
    classic: {
      rule: "classic",
      tint: 0,
      relief: 0.04,
      contours: 9,
      ground: "#0d1524",
      peak: "#27647a",
      "heat.hold": 14,
    },
    survey: {
      tint: 0,
      ground: "#efe8d8",
      peak: "#f6f0e2",
      ink: "#7a1f17",
      levels: 8,
      gather: 1,
      contours: 48,
      relief: 0.08,
      "frame.fit": "fit",
      "frame.margin": 0.07,
    },
    currents: {
      gather: 0.1,
      trail: 7,
      walkers: 7000,
      size: 0.0006,
      contours: 0,
      tint: 0.9,
      relief: 0.05,
      smoothing: 0.012,
      ground: "#020204",
    },
  },
  stage: (params) => (inValley(params) ? SCENE : undefined),

  setup: (context) => ({
    crowd: context.params.rule === "crowd" ? createCrowd(context, context.params) : null,
    party: createParty(),
  }),

  step({ crowd, party }, context) {
    const { params, source, random, heat } = context;
    if (crowd) return stepCrowd(crowd, context, params);
    return stepParty(party, inValley(params) ? valleyHeight : sourceHeight(source), random, heat > 0.3);
  },

  draw(_p, { crowd, party }, { params, source, paint }) {
    const { ground, peak, ink, tint, contours } = params;
    const terrain = inValley(params) ? valleyTerrain() : landOf(source, params);
    paint.background(ground);
    paint.field({
      shader: LAND,
      bounds: terrain.bounds,
      inputs: { terrain, ground, peak, ink, tint, contours, steepness: params.relief },
    });
    if (!crowd) return paintParty(paint, party, terrain.bounds, ink, ground);

    // Walkers take the hue underfoot, but keep most of the ink's lightness so that they stand out.
    const inked = toLab(ink);
    const colors = crowd.colors.map((channel, i) =>
      i % 3 ? lerp(inked[i % 3], 1.4 * channel, Math.sqrt(tint)) : lerp(inked[0], channel, 0.45 * tint),
    );
    paintTrails(paint, crowd.trails, colors, crowd.presence, params.size);
  },
});
