import {
  columnPaths,
  createDye,
  defineSketch,
  follow,
  gridWeights,
  latticeFor,
  lerp,
  logLerp,
  param,
  refit,
  rowPaths,
  smoothstep,
  soak,
  stir,
  tack,
  TAU,
  tighten,
  tint,
  toLab,
  withFineForm,
} from "somscape";
import fine from "./veil/fine.ts";

const coarse = defineSketch({
  title: "Veil",
  about: "A net of hairlines, pinned at its edges, gathers on the subject and thins over empty ground.",
  params: {
    tension: param.number(0.01, {
      min: 0.001,
      max: 0.5,
      scale: "log",
      featured: true,
      help: "How hard the net pulls back against the picture.",
    }),
    ink: param.number(1, {
      min: 0.2,
      max: 5,
      scale: "log",
      featured: true,
      help: "How heavy the threads are.",
    }),
    dye: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "How much of the picture's color the net takes.",
    }),
    breeze: param.number(0.3, {
      min: 0,
      max: 1,
      featured: true,
      help: "How much the net stirs where nothing holds it.",
    }),
    swell: param.number(0.8, {
      min: 0,
      max: 1,
      help: "From even threads to ones that thicken on the subject.",
    }),
    pins: param.int(4, { min: 0, max: 24, help: "Pins along each edge. With none the net hangs free." }),
    net: param.choice("both", ["both", "rows", "columns"], { help: "Which threads are drawn." }),
    side: param.int(130, {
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
    "sample.floor": 0.004,
    "sample.contrast": 2,
    "frame.fit": "fit",
    "frame.margin": 0.08,
  },
  presets: {
    gossamer: {},
    etching: {
      "sample.by": "darkness",
      "sample.local": 0.4,
      color: "#16131c",
      ground: "#f4efe4",
      dye: 0.5,
      ink: 0.9,
      pins: 9,
    },
    strands: {
      net: "rows",
      ink: 1.7,
      dye: 0,
      side: 150,
      pins: 24,
      "sample.by": "darkness",
      "sample.local": 0.5,
      "sample.floor": 0.03,
      color: "#14306e",
      ground: "#f1ede6",
    },
    fishnet: {
      side: 56,
      pins: 0,
      ink: 0.85,
      swell: 0.6,
      dye: 0,
      color: "#fff1dc",
      ground: "#b3261c",
      breeze: 0.6,
    },
  },

  setup({ params, source, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const points = gridWeights(lattice, source.bounds);
    return {
      som: createSom({ ...lattice, dimensions: 2, weights: points }),
      bounds: source.bounds,
      points,
      dye: createDye(source, points),
    };
  },

  step(state, { params, source, random, heat, tick }) {
    const { som, points, dye } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const radius = logLerp(1.1, Math.max(2, params.side / 16), heat);
    const rows = source.samples(random, Math.ceil(som.size / logLerp(12, 120, heat)), { position: 1 });
    const error = som.train(rows, { epochs: 1, radius, rate: logLerp(0.1, 0.05, heat) });

    const weights = som.weights();
    if (params.pins > 0) tack(weights, som, source.bounds, params.pins);
    tighten(weights, som, source.bounds, params.tension + 0.03 * heat);
    som.setWeights(weights);
    follow(points, weights, 0.06);
    soak(dye, source, points, tick, params.dye > 0);
    return error;
  },

  draw(_p, { som, points: held, dye }, { params, paint, view, heat, cycle }) {
    // The picture soaks into the net as it cools.
    const soaked = smoothstep(1.4, 0.3, heat);
    const even = 0.12 * params.ink * Math.sqrt((view.stage.width * view.stage.height) / som.size);
    const swell = params.swell * soaked * soaked;
    const width = dye.tones.slice();
    for (let i = 0; i < width.length; i++) width[i] = even * lerp(1, 0.3 + 2.7 * Math.sqrt(width[i]), swell);

    const points = held.slice();
    stir(points, som, 0.04 * params.side * params.breeze, TAU * cycle(11));
    const color = tint(params.color, dye.colors, params.dye * soaked);
    const blend = toLab(params.ground)[0] < 0.4 ? "glow" : "over";
    const threads = { points, width, color, blend, smooth: true } as const;
    paint.background(params.ground);
    if (params.net !== "columns") paint.lines({ ...threads, paths: rowPaths(som), pen: "rows" });
    if (params.net !== "rows") paint.lines({ ...threads, paths: columnPaths(som), pen: "columns" });
  },
});

export default withFineForm(coarse, fine);
