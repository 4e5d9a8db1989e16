import { defineSketch, impactsIn, param, startImpacts, stepImpacts, type Values } from "somscape";
import { sourceHeight, valleyHeight, valleyTerrain, SCENE } from "./valley/classic.ts";
import { createCrowd, leaveFootprints, stepCrowd, strikeCrowd } from "./valley/crowd.ts";
import { broadAt, hillsOf, LAND, landOf } from "./valley/land.ts";
import { inkTrails, lanternLight } from "./valley/light.ts";
import { createParty, paintParty, stepParty } from "./valley/party.ts";
import { presets } from "./valley/presets.ts";
import { paintTrails, TRAIL } from "./valley/trails.ts";

const when = (values: Values): boolean => values.rule === "crowd";
/** On the fractal, the classic rule has its own window and whole-number heights. */
const inValley = (values: Values): boolean => values.rule === "classic" && values.source === "fractal";

export default defineSketch({
  title: "Valley",
  about:
    "Thousands of walkers spread out from a knot, and paint the land with their paths along its contours.",
  params: {
    gather: param.number(0.15, {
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
    trail: param.number(3, {
      min: 0.2,
      max: 8,
      scale: "log",
      featured: true,
      when,
      help: "Seconds that a trail lasts.",
    }),
    strikes: param.number(0.5, {
      min: 0,
      max: 1,
      featured: true,
      when,
      help: "How brightly a ring of light spreads from each sample that strikes the map.",
    }),
    opening: param.choice("knot", ["knot", "spread"], {
      restart: true,
      when,
      help: "Whether the crowd starts in one place or everywhere.",
    }),
    herd: param.number(1, {
      min: 0,
      max: 1,
      when,
      help: "How closely walkers keep to the map while it is hot.",
    }),
    glow: param.number(1, {
      min: 0,
      max: 1,
      when,
      help: "From pale trails on lit land to trails that carry the picture's light.",
    }),
    broad: param.number(0.62, {
      min: 0,
      max: 1,
      when,
      help: "How much the land follows the picture's large shapes, and not its details.",
    }),
    pace: param.number(0.028, {
      min: 0.004,
      max: 0.12,
      scale: "log",
      when,
      help: "Walking speed, in picture widths a second.",
    }),
    walkers: param.int(3200, {
      min: 36,
      max: 20000,
      scale: "log",
      restart: true,
      when,
      help: "About how many there are.",
    }),
    size: param.number(0.003, {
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
    tint: param.number(0.9, {
      min: 0,
      max: 1,
      help: "How much of the source's color the land and the walkers take.",
    }),
    ground: param.color("#05060c", { help: "The lowland, and the margin." }),
    peak: param.color("#34303f", { help: "The highland." }),
    ink: param.color("#fff1d6", { help: "Walkers and contour lines." }),
  },
  defaults: { source: "fractal", "source.auto": 1, "source.toning": 1, "heat.cooling": 22, "heat.hold": 24 },
  presets,
  stage: (params) => (inValley(params) ? SCENE : undefined),

  setup(context) {
    const crowd = context.params.rule === "crowd" ? createCrowd(context, context.params) : null;
    const footprints = new Float32Array(3 * TRAIL * (crowd?.som.size ?? 0));
    return { crowd, party: createParty(), footprints, impacts: startImpacts(3) };
  },

  step({ crowd, party, footprints, impacts }, context) {
    const { params, source, random, heat, tick } = context;
    if (!crowd)
      return stepParty(party, inValley(params) ? valleyHeight : sourceHeight(source), random, heat > 0.3);
    const error = stepCrowd(crowd, context, params);
    if (params.glow > 0) leaveFootprints(crowd, footprints, params.trail);
    if (params.strikes > 0) stepImpacts(impacts, tick, 5, () => strikeCrowd(crowd, context, params.strikes));
    return error;
  },

  draw(_p, { crowd, party, footprints, impacts }, { params, source, paint, heat }) {
    const { ground, peak, ink, tint, contours } = params;
    const terrain = inValley(params) ? valleyTerrain() : landOf(source, params);
    const land = crowd
      ? { broad: broadAt(params.broad, heat), hills: hillsOf(source) }
      : { broad: 0, hills: terrain };
    // Land that no walker lights stays the same from frame to frame, and need not be shaded again.
    const light =
      crowd && params.glow > 0
        ? { glow: params.glow, dawn: 1 - 0.65 * heat * heat, lanterns: lanternLight(crowd, terrain.bounds) }
        : { glow: 0, dawn: 1, lanterns: terrain };
    paint.background(ground);
    paint.field({
      shader: LAND,
      bounds: terrain.bounds,
      inputs: {
        terrain,
        ground,
        peak,
        ink,
        tint,
        contours,
        steepness: params.relief,
        ...land,
        ...light,
      },
    });
    if (!crowd) return paintParty(paint, party, terrain.bounds, ink, ground);
    const inks = inkTrails(crowd, footprints, impactsIn(impacts), params);
    paintTrails(paint, crowd.trails, inks, crowd.presence, params.glow);
  },
});
