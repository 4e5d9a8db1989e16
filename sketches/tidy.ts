import {
  defineSketch,
  follow,
  latticeFor,
  logLerp,
  param,
  startImpacts,
  stepImpacts,
  withFineForm,
} from "somscape";
import fine from "./tidy/fine.ts";
import { fly } from "./tidy/flight.ts";
import { FEATURES, look, startGrains } from "./tidy/grains.ts";
import { HEAPS, perches } from "./tidy/heaps.ts";
import { presets } from "./tidy/presets.ts";

/** Ticks until every grain has looked for its BMU once. */
const ROUND = 60;

const coarse = defineSketch({
  title: "Tidy",
  about: "Every pixel flies to the node nearest its color, whirls there with its like, and flies home again.",
  params: {
    away: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "How far the tidying gets: part way, it holds the flock in the air.",
    }),
    swirl: param.number(0.8, {
      min: -1.5,
      max: 1.5,
      featured: true,
      help: "How widely the flights curve, and to which side.",
    }),
    stagger: param.number(0.75, {
      min: 0,
      max: 0.95,
      featured: true,
      help: "At 0 all leave together. Higher, they leave color by color.",
    }),
    relay: param.number(0.36, {
      min: 0,
      max: 1,
      featured: true,
      help: "At 0 the grains all make one trip. Higher, some colors are coming home while others set out.",
    }),
    fringe: param.number(1, {
      min: 0,
      max: 1,
      help: "How much of the picture's edge stays away, in a wreath of heaps around the rest.",
    }),
    flurry: param.number(1, {
      min: 0,
      max: 1,
      help: "How much heat blows the grains away from home, and how unsorted the map starts.",
    }),
    strikes: param.number(0.5, {
      min: 0,
      max: 1,
      help: "How far the ripple from a sample lifts the grains that it passes.",
    }),
    dot: param.number(1.25, {
      min: 0.3,
      max: 2.5,
      help: "A grain's size, as a share of the gap to the next.",
    }),
    heap: param.choice("whirls", HEAPS, { help: "How the grains lie at their node." }),
    trip: param.number(40, { min: 0, max: 120, help: "Seconds out and home again. At 0 they stay away." }),
    side: param.int(5, {
      min: 3,
      max: 48,
      scale: "log",
      restart: true,
      help: "Heaps across a square picture.",
    }),
    grains: param.int(19_000, {
      min: 2000,
      max: 160_000,
      scale: "log",
      restart: true,
      help: "About how many pixels fly.",
    }),
    ground: param.color("#09080d", { help: "The color behind the grains." }),
  },
  defaults: {
    "source.auto": 1,
    "source.toning": 1,
    "heat.cooling": 22,
    "heat.hold": 50,
    "frame.fit": "inset",
    "frame.margin": 0.07,
  },
  presets,

  setup({ params, source, random, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const som = createSom({ width: lattice.width, height: lattice.height, dimensions: 5, topology: "hex" });
    const rows = source.samples(random, 2000, FEATURES);
    if (params.flurry < 1) som.train(rows, { epochs: 3, radius: params.side / 6 });
    else som.initialize("sample", rows);
    const grains = startGrains(params.grains);
    look(grains, som, source, 0, 1);
    const goals = new Float32Array(5 * params.grains);
    perches(params.heap, som, source.bounds, grains, goals);
    const { homes, colors, turns } = structuredClone(grains);
    return {
      som,
      grains,
      goals,
      homes,
      colors,
      turns,
      heaps: goals.slice(),
      lift: 0.999,
      impacts: startImpacts(2),
    };
  },

  step(state, { params, source, random, heat, tick }) {
    const { som, grains, goals, homes, colors, heaps, turns } = state;
    const rows = source.samples(random, 120, FEATURES);
    const [x, y] = [rows[0] / FEATURES.position, rows[1] / FEATURES.position];
    if (params.strikes > 0)
      stepImpacts(state.impacts, tick, 7.5, () => ({ x, y, node: som.bmu(rows.subarray(0, 5)) }));
    const error = som.train(rows, {
      epochs: 1,
      radius: logLerp(0.6, Math.max(1, params.side / 8), heat),
      rate: logLerp(0.001, 0.03, heat) * logLerp(1, 0.001, params.flurry * (0.24 + 0.76 * heat * heat)),
    });
    look(grains, som, source, tick % ROUND, ROUND);
    if (tick % 4 === 0) perches(params.heap, som, source.bounds, grains, goals);
    follow(heaps, goals, 0.07);
    follow(homes, grains.homes, 0.05);
    follow(turns, grains.turns, 0.02);
    follow(colors, grains.colors, 0.05);
    state.lift += 0.025 * (heat - state.lift);
    return error;
  },

  draw(_p, state, { params, paint, view, cycle }) {
    paint.background(params.ground);
    paint.dots(fly(state, params, view, cycle));
  },
});

export default withFineForm(coarse, fine);
