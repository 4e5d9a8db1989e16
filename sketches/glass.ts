import {
  brighten,
  clamp,
  columns,
  cutPanes,
  defineSketch,
  easing,
  fanPanes,
  follow,
  latticeFor,
  lerp,
  logLerp,
  lookUnder,
  openingWeights,
  Outline,
  paintSparks,
  param,
  refit,
  ringPath,
  scratch,
  shownPoints,
  smoothstep,
  startUnder,
  startUnfolding,
  TAU,
  unfold,
  UNFOLDING_DEFAULTS,
  unfoldingParams,
  withWeights,
} from "somscape";
import { leadWidths, part, scatter, widen } from "./glass/cut.ts";
import { cutFacets } from "./glass/facets.ts";
import { ripples, shine } from "./glass/light.ts";
import { EDGE, leadOf, paneOf } from "./glass/pane.ts";
import { presets } from "./glass/presets.ts";
import { gather, split, startSplits } from "./glass/splits.ts";

// Each node is x, y and an OKLab color, which counts for this much: enough to cut panes along the picture's edges.
const DIMENSIONS = 5;
const COLOR = 0.08;
const share = { min: 0, max: 1 };

export default defineSketch({
  title: "Glass",
  about: "Shards of glass spread from a cluster, and split wherever the picture has more to show.",
  params: {
    ...unfoldingParams({ opening: "spiral", twist: 0.15, drift: 0.2, strikes: 0.5 }),
    merge: param.number(0.45, {
      ...share,
      featured: true,
      help: "How readily like neighbors stay one pane. At 0 each node has its own.",
    }),
    gaps: param.number(0.52, { ...share, help: "From a leaded window to shards that float apart." }),
    lead: param.number(0.85, { min: 0, max: 3, help: "How heavy the lead is between unlike panes." }),
    jewel: param.number(0.75, { min: 0, max: 1.5, help: "How deep and how varied the glass's colors are." }),
    backlight: param.number(1, {
      ...share,
      help: "From glass of chance tints to the picture's own colors, lit from behind.",
    }),
    shatter: param.number(0.3, { ...share, help: "From a honeycomb to broken shards." }),
    sun: param.number(0.6, { ...share, help: "How strongly the sun shines through as it passes." }),
    ripple: param.number(0.65, {
      ...share,
      help: "How roughly the glass was rolled. It shows where there are no gaps.",
    }),
    round: param.number(0, { ...share, help: "From a square window to a round one." }),
    side: param.int(70, {
      min: 8,
      max: 120,
      scale: "log",
      restart: true,
      help: "Nodes across a square picture.",
    }),
    ground: param.color("#0b0a0c", { help: "The lead, and the wall." }),
  },
  defaults: {
    source: "kingfisher",
    "sample.by": "edges",
    "sample.floor": 0.045,
    "sample.contrast": 2,
    ...UNFOLDING_DEFAULTS,
    "source.toning": 0.3,
  },
  grounds: { gray: { ground: "#0a0b16" } },
  presets,

  setup(context) {
    const { params, source, random, createSom } = context;
    const lattice = latticeFor(source.bounds, params.side);
    const weights = openingWeights(context, lattice, [0.6 * COLOR, 0, 0], { color: COLOR });
    const som = createSom({ ...lattice, topology: "hex", dimensions: DIMENSIONS, weights });
    return {
      som,
      bounds: source.bounds,
      sites: columns(weights, DIMENSIONS, 0, 2),
      colors: columns(weights, DIMENSIONS, 2, 3, 1 / COLOR),
      // No two pieces of glass are alike. Each has four chance numbers of its own.
      quirks: new Float32Array(4 * som.size).map(() => random.range(-1, 1)),
      under: startUnder(som.size),
      splits: startSplits(lattice, source.lag ? 0 : params.merge),
      unfolding: startUnfolding(context, lattice),
    };
  },

  step(state, context) {
    const { params, source, heat, tick } = context;
    const { som, sites, under, unfolding } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    // Merged panes average their nodes, so these can learn from fewer samples.
    const count = Math.ceil(som.size / (logLerp(2, 8, heat) * (1 + 8 * params.merge)));
    const radius = logLerp(lerp(0.5, 0.15, params.shatter) + 0.5 * params.merge, params.side / 17, heat);
    const rate = 0.04 * (1 + 3 * params.merge);
    const error = unfold(unfolding, som, context, { count, radius, rate }, { color: COLOR });

    const warmth = Math.max(heat, unfolding.loose);
    lookUnder(sites, source, tick, under);
    withWeights(som, (weights) => {
      const colors = columns(weights, DIMENSIONS, 2, 3, 1 / COLOR, scratch(3 * som.size));
      follow(colors, under.colors, params.backlight * smoothstep(0.85, 0.15, warmth));
      // Tumbling shards keep the picture that they had.
      if (unfolding.tumbled > 0.8) follow(state.colors, colors, easing(source, 0.05));
      follow(sites, columns(weights, DIMENSIONS, 0, 2, 1, scratch(sites.length)), easing(source, 0.05));
    });
    split(state, params.merge, warmth, easing(source, 0.02, 0.3));
    return error;
  },

  draw(_p, state, { params, paint, view, cycle }) {
    const { som, unfolding } = state;
    const sites = scratch(state.sites);
    const stage = widen(sites, view.stage);
    const shown = shownPoints(sites, unfolding, params);
    const size = Math.sqrt((stage.width * stage.height) / som.size);
    const day = TAU * cycle(40);
    const glass = gather({ ...state, sites: scatter(shown, som, state.quirks, size, params.shatter, day) });
    brighten(glass.colors, 0.35 * params.backlight);
    const outline = new Outline(stage, params.round);
    const panes = cutPanes(glass.sites, outline);
    const fans = fanPanes(panes);
    const gaps = lerp(params.gaps, 1, clamp(2 * unfolding.loose));
    part(fans, glass, size, gaps, day);
    const light = shine(fans, glass, params, stage, day, unfolding.loose);

    const color = params.ground;
    const glints = params.ripple * smoothstep(0.2, 0, gaps);
    const width = leadWidths(panes, glass, size, params.lead * (1 - gaps * gaps));
    const rim = outline.trace(0.005);
    paint.background(color);
    const closeUp = paneOf(fans, glass, { backlight: params.backlight, parted: Math.min(1, 20 * gaps) });
    paint.mesh({ points: fans.points, triangles: fans.triangles, color: light, closeUp, pen: "glass" });
    if (gaps > 0) {
      const { facets, edges } = cutFacets({ fans, panes, glass, light }, day, Math.min(1, 2 * gaps));
      paint.mesh(facets);
      paint.lines({ ...edges, closeUp: EDGE });
    }
    if (glints > 0) paint.field(ripples(glints, stage, outline.radius));
    paint.lines({
      points: panes.seams,
      paths: panes.paths,
      width,
      color,
      closeUp: leadOf(smoothstep(0.2, 0, gaps)),
      pen: "lead",
    });
    paint.lines({
      points: rim,
      paths: [ringPath(rim.length / 2)],
      width: 0.004 * (1 - gaps),
      color,
      pen: "lead",
    });
    paintSparks(paint, unfolding, params);
  },
});
