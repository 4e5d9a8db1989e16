import {
  columnPaths,
  createDye,
  defineSketch,
  easing,
  follow,
  gridWeights,
  latticeFor,
  lerp,
  logLerp,
  openingWeights,
  paintSparks,
  param,
  pleat,
  refit,
  rowPaths,
  shownPoints,
  smoothstep,
  soak,
  startUnfolding,
  stir,
  tack,
  TAU,
  tighten,
  unfold,
  UNFOLDING_DEFAULTS,
  unfoldingParams,
  type Values,
  withFineForm,
  withWeights,
} from "somscape";
import fine from "./veil/fine.ts";
import { presets } from "./veil/presets.ts";
import { spin } from "./veil/threads.ts";

const share = { min: 0, max: 1 };

const coarse = defineSketch({
  title: "Veil",
  about:
    "A tangle of hairlines unravels into a net, which gathers on the subject and thins over empty ground.",
  params: {
    ...unfoldingParams({ opening: "tangle", twist: 0.2, drift: 0.12, strikes: 0.5 }),
    ink: param.number(1, {
      min: 0.2,
      max: 5,
      scale: "log",
      featured: true,
      help: "How heavy the threads are.",
    }),
    tension: param.number(0.05, {
      min: 0.001,
      max: 0.5,
      scale: "log",
      help: "How hard the net pulls back against the picture.",
    }),
    dye: param.number(1, { ...share, help: "How much of the picture's color the net takes." }),
    swell: param.number(0.8, { ...share, help: "From even threads to ones that thicken on the subject." }),
    light: param.number(1, {
      ...share,
      help: "Threads swell where samples fall (0), or with the picture's light (1).",
    }),
    breeze: param.number(0.3, { ...share, help: "How much the net stirs where nothing holds it." }),
    folds: param.number(0.5, { ...share, help: "How deeply the net hangs in folds." }),
    pins: param.int(0, { min: 0, max: 24, help: "Pins along each edge. With none the net hangs free." }),
    net: param.choice("both", ["both", "rows", "columns"], { help: "Which threads are drawn." }),
    side: param.int(112, {
      min: 16,
      max: 320,
      scale: "log",
      restart: true,
      help: "Threads across a square picture.",
    }),
    color: param.color("#fff8ec", { help: "The undyed thread." }),
    ground: param.color("#06070c", { help: "The color behind the net. On a dark one the threads glow." }),
  },
  defaults: {
    source: "kingfisher",
    "sample.by": "edges",
    "sample.floor": 0.02,
    "sample.contrast": 2,
    ...UNFOLDING_DEFAULTS,
    "frame.margin": 0.05,
  },
  grounds: { pale: { ground: "#f4efe4", color: "#16131c", ink: 1.4 }, gray: { ground: "#06081a" } },
  presets,

  setup(context) {
    const { params, source, createSom } = context;
    const lattice = latticeFor(source.bounds, params.side);
    const points = openingWeights(context, lattice);
    return {
      som: createSom({ ...lattice, dimensions: 2, weights: points }),
      bounds: source.bounds,
      points,
      // The net is dyed while it lies flat, so that a tangle holds the picture's colors.
      dye: createDye(source, gridWeights(lattice, source.bounds)),
      unfolding: startUnfolding(context, lattice),
    };
  },

  step(state, context) {
    const { params, source, heat, tick } = context;
    const { som, points, dye, unfolding } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const error = unfold(unfolding, som, context, {
      count: Math.ceil(som.size / logLerp(12, 120, heat)),
      radius: logLerp(1.1, Math.max(2, params.side / 16), heat),
      rate: logLerp(0.1, 0.05, heat),
    });

    // The pins catch the net, and the picture soaks into it, only once it has opened.
    const open = unfolding.tumbled < 1 ? 0 : smoothstep(0.62, 0.2, unfolding.loose);
    withWeights(som, (weights) => {
      if (params.pins > 0) tack(weights, som, source.bounds, params.pins, open * open * open);
      tighten(weights, som, source.bounds, params.tension + 0.03 * heat);
      som.setWeights(weights);
      follow(points, weights, easing(source, 0.06));
    });
    if (open > 0) soak(dye, source, points, tick, params.dye > 0 || params.light > 0);
    return error;
  },

  draw(_p, state, { params, paint, view, heat, cycle }) {
    const { som, unfolding } = state;
    const points = shownPoints(state.points, unfolding, params);
    stir(points, som, 0.04 * params.side * params.breeze, TAU * cycle(11));
    pleat(
      points,
      som,
      params.folds *
        lerp(0.06, 0.42, smoothstep(0.1, 0.5, unfolding.loose) * smoothstep(1.3, 0.5, unfolding.loose)),
      TAU * cycle(19),
    );
    // Visitors wear the net, whatever the color of their clothes, and the room fades behind them.
    const light = params.light * ((params as Values)["sample.by"] === "presence" ? 0.2 : 1);
    const threads = { points, ...spin(state, view.stage, heat, { ...params, light }), smooth: true };
    paint.background(params.ground);
    if (params.net !== "columns") paint.lines({ ...threads, paths: rowPaths(som), pen: "rows" });
    if (params.net !== "rows") paint.lines({ ...threads, paths: columnPaths(som), pen: "columns" });
    paintSparks(paint, unfolding, params);
  },
});

export default withFineForm(coarse, fine);
