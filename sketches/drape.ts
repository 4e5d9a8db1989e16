import {
  brighten,
  cellTriangles,
  columnPaths,
  columns,
  defineSketch,
  easing,
  follow,
  latticeFor,
  lerp,
  lightSheet,
  logLerp,
  lookUnder,
  openingWeights,
  paintSparks,
  param,
  project,
  refit,
  rowPaths,
  saturate,
  scratch,
  smoothstep,
  startUnder,
  startUnfolding,
  unfold,
  UNFOLDING_DEFAULTS,
  unfoldingParams,
  withWeights,
} from "somscape";
import { orbitOf } from "./drape/orbit.ts";
import { presets } from "./drape/presets.ts";
import { shade } from "./drape/shade.ts";
import { DIMENSIONS, HEIGHT, onRelief, shapeSheet } from "./drape/sheet.ts";

const share = { min: 0, max: 1 };
const isPicture = (source: unknown): boolean => source !== "fractal" && source !== "text";

export default defineSketch({
  title: "Drape",
  about:
    "A sheet of silk opens in the air, falls over the source's heights and clings to them, under a low sun.",
  params: {
    ...unfoldingParams({ opening: "knot", twist: 0, drift: 0.15, strikes: 0.5 }),
    relief: param.number(0.14, {
      min: -0.3,
      max: 0.4,
      featured: true,
      help: "How high the source stands under the sheet. Below 0 it is a mold.",
    }),
    radius: param.number(0.8, {
      min: 0.5,
      max: 8,
      scale: "log",
      help: "The sheet's stiffness when cold, in nodes.",
    }),
    silk: param.number(1, {
      ...share,
      help: "From plain cloth to silk that lies in folds, and takes the source's full color.",
    }),
    upright: param.number(1, {
      ...share,
      help: "How far a picture leaves the table, to float and face the eye. A fractal or text stays.",
    }),
    tilt: param.number(40, { min: 8, max: 90, help: "The eye's height over the horizon, in degrees." }),
    turn: param.number(0, { min: -180, max: 180, help: "Walks around the table, in degrees." }),
    camera: param.choice("orbit", ["orbit", "sway", "still"], {
      help: "The eye circles the table, sways before it, or stays put.",
    }),
    zoom: param.number(1, { min: 0.5, max: 4, scale: "log", help: "How close the view is." }),
    round: param.number(1, { ...share, help: "From a square table to a round one." }),
    skirt: param.number(0.11, { min: 0, max: 0.3, help: "How much cloth hangs over the table's edge." }),
    threads: param.choice("both", ["both", "rows"], { help: "Which threads are drawn." }),
    cloth: param.number(0.7, { ...share, help: "How much the cloth shows between its threads." }),
    dye: param.number(1, { ...share, help: "How much of the source's color the sheet takes." }),
    side: param.int(100, {
      min: 24,
      max: 300,
      scale: "log",
      restart: true,
      help: "Threads across a square sheet.",
    }),
    color: param.color("#f4ecdc", { help: "The undyed thread." }),
    ground: param.color("#07070b", { help: "The color behind the table." }),
  },
  defaults: { source: "fractal", "source.crop": "1:1", "fractal.zoom": 0.9, ...UNFOLDING_DEFAULTS },
  presets,

  setup(context) {
    const { params, source, createSom } = context;
    const lattice = latticeFor(source.bounds, params.side);
    const weights = openingWeights(context, lattice, [HEIGHT, 0.8, 0, 0], { height: HEIGHT / 3, color: 1 });
    // The color is learned, but has no say in where nodes go.
    const som = createSom({
      ...lattice,
      dimensions: DIMENSIONS,
      weights,
      featureWeights: [1, 1, 1, 0, 0, 0],
    });
    return {
      som,
      bounds: source.bounds,
      nodes: weights,
      under: startUnder(som.size),
      colors: columns(weights, DIMENSIONS, 3, 3),
      pictured: Number(isPicture(params.source)),
      unfolding: startUnfolding(context, lattice),
    };
  },

  step(state, context) {
    const { params, source, heat, tick } = context;
    const { som, nodes, under, unfolding } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const count = Math.ceil(som.size / logLerp(14, 160, heat));
    const radius = logLerp(params.radius, params.side / 18, heat);
    // A picture's height is only its lightness, which reads best as a low relief.
    const height = (isPicture(params.source) ? 0.36 : 1) * HEIGHT;
    const error = unfold(unfolding, som, context, { count, radius, rate: 0.04 }, { height, color: 1 });
    withWeights(som, (weights) => follow(nodes, weights, easing(source, 0.06)));
    state.pictured = lerp(state.pictured, Number(isPicture(params.source)), 0.015);

    // Silk that has landed takes the source's own colors, and keeps them while it tumbles.
    if (params.silk > 0 && unfolding.tumbled > 0.8) {
      const colors = columns(nodes, DIMENSIONS, 3, 3);
      lookUnder(columns(nodes, DIMENSIONS, 0, 2), source, tick, under);
      follow(colors, under.colors, smoothstep(0.8, 0.1, unfolding.loose));
      follow(state.colors, colors, easing(source, 0.08));
    }
    return error;
  },

  draw(_p, state, context) {
    const { params, paint, source } = context;
    const { som, unfolding } = state;
    const upright = params.upright * state.pictured;
    const space = shapeSheet(state, context, upright);
    const orbit = orbitOf(context, upright, unfolding.loose);
    const { points, depths, eye } = project(space, orbit);
    const colors = columns(state.nodes, DIMENSIONS, 3, 3);
    follow(colors, state.colors, params.silk);
    brighten(colors, 0.3 * params.silk);
    saturate(colors, 0.85 * smoothstep(0.2, 0.85, unfolding.loose));
    const { threads, cloth } = shade(colors, lightSheet(space, som, eye), params);

    paint.background(params.ground);
    // The cloth lies a little behind its threads, and hides those on the far side of a fold.
    const behind = scratch(depths);
    for (let node = 0; node < som.size; node++) behind[node] += 0.002;
    paint.mesh({ points, depths: behind, color: cloth, triangles: cellTriangles(som), pen: "cloth" });
    const lines = { points, depths, color: threads, width: (0.15 * orbit.zoom) / params.side };
    paint.lines({ ...lines, paths: rowPaths(som), pen: "rows" });
    if (params.threads === "both") paint.lines({ ...lines, paths: columnPaths(som), pen: "columns" });
    const relief = params.relief * (1 - 0.8 * state.pictured);
    paintSparks(
      paint,
      unfolding,
      params,
      (sparks) => project(onRelief(sparks, source, relief), orbit).points,
    );
  },
});
