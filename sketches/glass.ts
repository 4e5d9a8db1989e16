import {
  columns,
  cutPanes,
  defineSketch,
  fanPanes,
  follow,
  gridWeights,
  latticeFor,
  lerp,
  logLerp,
  Outline,
  param,
  refit,
  ringPath,
  TAU,
} from "somscape";
import { leadWidths, scatter } from "./glass/cut.ts";
import { ripples, shine } from "./glass/light.ts";

// Each node is x, y and an OKLab color, which counts for this much: enough to cut panes along the picture's edges.
const DIMENSIONS = 5;
const COLOR = 0.08;

export default defineSketch({
  title: "Glass",
  about: "Each node cuts a pane of stained glass, and the lead thickens where their colors part.",
  params: {
    lead: param.number(1, {
      min: 0,
      max: 3,
      featured: true,
      help: "How heavy the lead is between unlike panes.",
    }),
    jewel: param.number(0.75, {
      min: 0,
      max: 1.5,
      featured: true,
      help: "How deep and how varied the glass's colors are.",
    }),
    shatter: param.number(0.5, {
      min: 0,
      max: 1,
      featured: true,
      help: "From a honeycomb to broken shards.",
    }),
    sun: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      help: "How strongly the sun shines through as it passes.",
    }),
    ripple: param.number(0.65, { min: 0, max: 1, help: "How roughly the glass was rolled." }),
    round: param.number(0, { min: 0, max: 1, help: "From a square window to a round one." }),
    side: param.int(50, {
      min: 8,
      max: 120,
      scale: "log",
      restart: true,
      help: "Panes across a square picture.",
    }),
    ground: param.color("#0b0a0c", { help: "The lead, and the wall." }),
  },
  defaults: { source: "kingfisher", "sample.by": "edges", "sample.floor": 0.05, "sample.contrast": 2 },
  presets: {
    window: {},
    rose: { round: 1, jewel: 1, shatter: 0.2, "source.crop": "1:1", "fractal.zoom": 0.92 },
    slab: { side: 26, lead: 1.9, jewel: 1.1, shatter: 0.9, ripple: 0.9, sun: 1 },
    honeycomb: {
      side: 40,
      shatter: 0,
      lead: 1.3,
      jewel: 0.3,
      sun: 0.1,
      ripple: 0,
      ground: "#f3eee3",
      "sample.floor": 0.6,
      "frame.fit": "fit",
      "frame.margin": 0.07,
    },
  },

  setup({ params, source, random, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const weights = gridWeights(lattice, source.bounds, [0.6 * COLOR, 0, 0]);
    const som = createSom({ ...lattice, topology: "hex", dimensions: DIMENSIONS, weights });
    return {
      som,
      bounds: source.bounds,
      sites: columns(weights, DIMENSIONS, 0, 2),
      colors: columns(weights, DIMENSIONS, 2, 3, 1 / COLOR),
      // No two pieces of glass are alike. Each has four chance numbers of its own.
      quirks: new Float32Array(4 * som.size).map(() => random.range(-1, 1)),
    };
  },

  step(state, { params, source, random, heat }) {
    const { som, sites, colors } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const radius = logLerp(lerp(0.5, 0.15, params.shatter), params.side / 17, heat);
    const rows = source.samples(random, Math.ceil(som.size / logLerp(2, 8, heat)), {
      position: 1,
      color: COLOR,
    });
    const error = som.train(rows, { epochs: 1, radius, rate: 0.04 });
    const weights = som.weights();
    follow(sites, columns(weights, DIMENSIONS, 0, 2), 0.05);
    follow(colors, columns(weights, DIMENSIONS, 2, 3, 1 / COLOR), 0.05);
    return error;
  },

  draw(_p, { som, sites, colors, quirks }, { params, paint, view, cycle }) {
    const { stage } = view;
    const size = Math.sqrt((stage.width * stage.height) / som.size);
    const outline = new Outline(stage, params.round);
    const day = TAU * cycle(40);
    const cut = scatter(sites, som, quirks, size, params.shatter, day);
    const panes = cutPanes(cut, outline);
    const fans = fanPanes(panes);
    const light = shine(fans, colors, quirks, params, stage, day);
    const width = leadWidths(panes, cut, colors, size, params.lead);
    const rim = outline.trace(0.005);

    const color = params.ground;
    paint.background(color);
    paint.mesh({ points: fans.points, triangles: fans.triangles, color: light, pen: "glass" });
    if (params.ripple > 0) paint.field(ripples(params.ripple, stage, outline.radius));
    paint.lines({ points: panes.seams, paths: panes.paths, width, color, pen: "lead" });
    paint.lines({ points: rim, paths: [ringPath(rim.length / 2)], width: 0.004, color, pen: "lead" });
  },
});
