import {
  cellTriangles,
  columnPaths,
  columns,
  defineSketch,
  follow,
  gridWeights,
  hem,
  latticeFor,
  lerp,
  lightSheet,
  logLerp,
  Outline,
  param,
  project,
  refit,
  rowPaths,
  sin,
  TAU,
} from "somscape";
import { hang, letOut, lift } from "./drape/hang.ts";
import { shade } from "./drape/shade.ts";

// Each node is x, y, a height and an OKLab color. The color is learned, but has no say in where nodes go.
const DIMENSIONS = 6;
const HEIGHT = 0.18;

export default defineSketch({
  title: "Drape",
  about: "A sheet falls over the source's heights and clings to them, under a low sun and a circling eye.",
  params: {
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
      featured: true,
      help: "The sheet's stiffness when cold, in nodes.",
    }),
    tilt: param.number(40, {
      min: 8,
      max: 90,
      featured: true,
      help: "The eye's height over the horizon, in degrees.",
    }),
    turn: param.number(0, {
      min: -180,
      max: 180,
      featured: true,
      help: "Walks around the table, in degrees.",
    }),
    camera: param.choice("orbit", ["orbit", "sway", "still"], {
      help: "The eye circles the table, sways before it, or stays put.",
    }),
    zoom: param.number(1, { min: 0.5, max: 4, scale: "log", help: "How close the view is." }),
    round: param.number(1, { min: 0, max: 1, help: "From a square table to a round one." }),
    skirt: param.number(0.11, { min: 0, max: 0.3, help: "How much cloth hangs over the table's edge." }),
    threads: param.choice("both", ["both", "rows"], { help: "Which threads are drawn." }),
    cloth: param.number(0.78, { min: 0, max: 1, help: "How much the cloth shows between its threads." }),
    dye: param.number(1, { min: 0, max: 1, help: "How much of the source's color the sheet takes." }),
    side: param.int(128, {
      min: 24,
      max: 300,
      scale: "log",
      restart: true,
      help: "Threads across a square sheet.",
    }),
    color: param.color("#f4ecdc", { help: "The undyed thread." }),
    ground: param.color("#07070b", { help: "The color behind the table." }),
  },
  defaults: { source: "fractal", "source.crop": "1:1", "fractal.zoom": 0.9, "frame.fit": "fit" },
  presets: {
    satin: {},
    marble: { dye: 0, cloth: 1, side: 160, radius: 1.1, color: "#c9c8c6", ground: "#15161b" },
    ridges: {
      threads: "rows",
      cloth: 0,
      dye: 0,
      side: 100,
      relief: 0.18,
      round: 0,
      skirt: 0,
      camera: "sway",
      tilt: 38,
      zoom: 1,
    },
    survey: {
      cloth: 0,
      dye: 0,
      side: 90,
      color: "#1b2340",
      ground: "#f4efe4",
      round: 0.15,
      relief: 0.2,
      zoom: 0.8,
    },
    cameo: {
      relief: 0.1,
      radius: 0.6,
      side: 160,
      cloth: 0.9,
      round: 0.3,
      skirt: 0.06,
      tilt: 64,
      camera: "sway",
      zoom: 0.95,
    },
  },

  setup({ params, source, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const weights = gridWeights(lattice, source.bounds, [HEIGHT, 0.8, 0, 0]);
    const featureWeights = [1, 1, 1, 0, 0, 0];
    return {
      som: createSom({ ...lattice, dimensions: DIMENSIONS, weights, featureWeights }),
      bounds: source.bounds,
      nodes: weights,
    };
  },

  step(state, { params, source, random, heat }) {
    const { som, nodes } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const radius = logLerp(params.radius, params.side / 18, heat);
    // A picture's height is only its lightness, which reads best as a low relief.
    const steep = params.source === "fractal" || params.source === "text" ? 1 : 0.36;
    const features = { position: 1, height: steep * HEIGHT, color: 1 };
    const rows = source.samples(random, Math.ceil(som.size / logLerp(14, 160, heat)), features);
    const error = som.train(rows, { epochs: 1, radius, rate: 0.04 });
    follow(nodes, som.weights(), 0.06);
    return error;
  },

  draw(_p, { som, nodes }, { params, paint, view, heat, cycle }) {
    const flat = columns(nodes, DIMENSIONS, 0, 2);
    hem(flat, som, view.stage);
    letOut(flat, som, params.skirt);
    // Heat is the air under the sheet.
    const breeze = TAU * cycle(9);
    const space = lift(flat, columns(nodes, DIMENSIONS, 2, 1, params.relief / HEIGHT), heat * heat, breeze);
    hang(space, new Outline(view.stage, params.round), 1 - 0.8 * heat * heat, breeze);

    // The orbit lingers in front, where the source is the right way up.
    const lap = 360 * cycle(80) - 42 * sin(TAU * cycle(80));
    const swing = { orbit: lap, sway: 24 * sin(TAU * cycle(30)), still: 0 }[params.camera];
    const { width, height } = view.visible;
    const zoom = params.zoom * Math.min(width / 1.36, height / lerp(0.86, 1.28, params.tilt / 90));
    const orbit = { turn: params.turn + swing, tilt: params.tilt, zoom, distance: 2, height: -0.11 };
    const { points, depths, eye } = project(space, orbit);
    const { threads, cloth } = shade(columns(nodes, DIMENSIONS, 3, 3), lightSheet(space, som, eye), params);

    paint.background(params.ground);
    // The cloth lies a little behind its threads, and hides those on the far side of a fold.
    const behind = depths.slice();
    for (let node = 0; node < som.size; node++) behind[node] += 0.002;
    paint.mesh({ points, depths: behind, color: cloth, triangles: cellTriangles(som), pen: "cloth" });
    const lines = { points, depths, color: threads, width: (0.15 * zoom) / params.side };
    paint.lines({ ...lines, paths: rowPaths(som), pen: "rows" });
    if (params.threads === "both") paint.lines({ ...lines, paths: columnPaths(som), pen: "columns" });
  },
});
