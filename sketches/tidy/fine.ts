import {
  anneal,
  clamp,
  coldParam,
  defineSketch,
  finenessParam,
  latticeFor,
  param,
  startAnnealing,
  TAU,
  winnersOf,
} from "somscape";
import { FLIGHT, GRAIN } from "./dust.ts";
import { awayAt, phaseOf } from "./trip.ts";
import { CHART } from "./presets.ts";

/** The radius when hot, as a share of the fineness. */
const HOT = 1 / 30;
/** How far a node goes toward its samples in a tick. */
const SHARE = 0.02;
/** A little position spreads a flat color over many nodes. */
const FEATURES = { position: 0.12, color: 1 };
/** However coarse the map, this many grains lie across a square picture. */
const FEWEST_GRAINS = 720;
/** Below this fineness, which is the CPU's, fewer points than nodes look for their BMU. */
const ASK_ALL = 280;

export default defineSketch({
  title: "Tidy",
  params: {
    fineness: finenessParam,
    drift: coldParam(5, "The width of the cracks between drifts of dust when cold, in nodes."),
    // The rest are shared with the coarse form, which describes them.
    away: param.number(1, { min: 0, max: 1 }),
    swirl: param.number(0.8, { min: -1.5, max: 1.5 }),
    stagger: param.number(0.75, { min: 0, max: 0.95 }),
    dot: param.number(1.25, { min: 0.3, max: 2.5 }),
    trip: param.number(32, { min: 0, max: 120 }),
    ground: param.color("#ece6da"),
  },
  presets: {
    nebula: { ...CHART, stagger: 0.55, trip: 44, ground: "#07060a" },
    pigment: { ...CHART, stagger: 0.7, swirl: -1.2, dot: 1.5, trip: 44, ground: "#f6f1e7" },
  },

  setup(context) {
    const { params, source, random, createSom } = context;
    const seed = createSom({ ...latticeFor(source.bounds, 2 / HOT), dimensions: 5 });
    seed.train(source.samples(random, 8000, FEATURES), {
      start: "pca",
      epochs: 2,
      radius: [10, 2],
      rate: [0.2, 0.03],
    });
    const { width, height } = latticeFor(source.bounds, params.fineness);
    return { som: seed.resize(width, height), annealing: startAnnealing(context) };
  },

  step({ som, annealing }, context) {
    const { params, source, random } = context;
    const { count, training } = anneal(annealing, som, context, {
      cold: params.drift,
      hot: HOT,
      share: SHARE,
    });
    return som.train(source.samples(random, count, FEATURES), training);
  },

  draw(_p, { som }, { params, paint, source, view, cycle }) {
    const { left, top, width, height } = view.stage;
    const { stagger, swirl, ground } = params;
    const size = latticeFor(som, Math.max(params.fineness, FEWEST_GRAINS));
    const asked = latticeFor(som, params.fineness * clamp(params.fineness / ASK_ALL, 0.5, 1));
    paint.background(ground);
    paint.lattice({
      size,
      as: "dots",
      blend: "smoke",
      place: FLIGHT,
      shader: GRAIN,
      inputs: {
        winners: winnersOf(som, source, asked, FEATURES.position),
        nodes: [som.width, som.height],
        count: [size.width, size.height],
        stage: [left, top, width, height],
        away: params.away * awayAt(phaseOf(params.trip, cycle)),
        phase: TAU * cycle(44),
        dust: params.dot * params.dot,
        stagger,
        swirl,
        ground,
      },
    });
  },
});
