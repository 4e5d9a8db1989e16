import { defineSketch, follow, latticeFor, logLerp, param, withFineForm } from "somscape";
import fine from "./tidy/fine.ts";
import { awayNow, fly } from "./tidy/flight.ts";
import { FEATURES, look, startGrains } from "./tidy/grains.ts";
import { HEAPS, perches } from "./tidy/heaps.ts";

/** Ticks until every grain has looked for its BMU once. */
const ROUND = 60;

const coarse = defineSketch({
  title: "Tidy",
  about: "Every pixel flies to the node nearest its color, lies there in a neat heap, and flies home again.",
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
    dot: param.number(1.25, {
      min: 0.3,
      max: 2.5,
      featured: true,
      help: "A grain's size, as a share of the gap to the next.",
    }),
    heap: param.choice("discs", HEAPS, { help: "How the grains lie at their node." }),
    trip: param.number(32, { min: 0, max: 120, help: "Seconds out and home again. At 0 they stay away." }),
    side: param.int(15, {
      min: 3,
      max: 48,
      scale: "log",
      restart: true,
      help: "Heaps across a square picture.",
    }),
    grains: param.int(40_000, {
      min: 2000,
      max: 160_000,
      scale: "log",
      restart: true,
      help: "About how many pixels fly.",
    }),
    ground: param.color("#ece6da", { help: "The color behind the grains." }),
  },
  defaults: { "frame.fit": "fit" },
  presets: {
    heaps: {},
    census: {
      heap: "bars",
      side: 11,
      swirl: 0,
      stagger: 0.9,
      ground: "#fbfaf6",
    },
    murmuration: {
      heap: "dust",
      side: 24,
      swirl: 1.3,
      stagger: 0.45,
      trip: 40,
      ground: "#0b0a0e",
    },
    sweets: { side: 6, grains: 6000, dot: 1.15, swirl: -0.7, ground: "#f6e7e0" },
  },

  setup({ params, source, random, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const som = createSom({ width: lattice.width, height: lattice.height, dimensions: 5, topology: "hex" });
    som.train(source.samples(random, 2000, FEATURES), { epochs: 3, radius: params.side / 6 });
    const grains = startGrains(params.grains);
    look(grains, som, source, 0, 1);
    const goals = new Float32Array(5 * params.grains);
    perches(params.heap, som, source.bounds, grains, goals);
    const { homes, colors, turns } = structuredClone(grains);
    return { som, grains, goals, homes, colors, turns, heaps: goals.slice() };
  },

  step({ som, grains, goals, homes, colors, heaps, turns }, { params, source, random, heat, tick }) {
    const error = som.train(source.samples(random, 120, FEATURES), {
      epochs: 1,
      radius: logLerp(0.6, Math.max(1, params.side / 8), heat),
      rate: logLerp(0.001, 0.03, heat),
    });
    look(grains, som, source, tick % ROUND, ROUND);
    if (tick % 4 === 0) perches(params.heap, som, source.bounds, grains, goals);
    follow(heaps, goals, 0.07);
    follow(homes, grains.homes, 0.05);
    follow(turns, grains.turns, 0.02);
    follow(colors, grains.colors, 0.05);
    return error;
  },

  draw(_p, state, { params, paint, cycle }) {
    paint.background(params.ground);
    paint.dots(fly(state, awayNow(params, cycle), params));
  },
});

export default withFineForm(coarse, fine);
