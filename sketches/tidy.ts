import { clamp, defineSketch, follow, latticeFor, lerp, logLerp, param, toLab, withFineForm } from "somscape";
import fine from "./tidy/fine.ts";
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

  draw(_p, { homes, colors, heaps, turns }, { params, paint, cycle }) {
    const { stagger, swirl, dot } = params;
    // Out, a rest, and home, where the last grain lands as the first sets out again.
    const phase = params.trip > 0 ? cycle(params.trip) : 0.5;
    const away = params.away * clamp(2.6 * Math.min(phase, 1 - phase));
    const points = new Float32Array(2 * turns.length);
    const color = colors.slice();
    const [ground] = toLab(params.ground);
    const size = new Float32Array(turns.length);
    for (let grain = 0; grain < turns.length; grain++) {
      const [home, heap] = [3 * grain, 5 * grain];
      const t = clamp((away - stagger * turns[grain]) / (1 - stagger));
      const flown = t * t * (3 - 2 * t);
      const left = 1 - flown;
      // A grain soon forgets where it came from, joins its heap's stream, and takes its own place only at the end.
      const homely = left * left * left;
      const settled = flown * flown * flown * flown;
      const aside = 3 * swirl * flown * left * left;
      const [x, y] = [heaps[heap] - 0.5, heaps[heap + 1] - 0.5];
      points[2 * grain] =
        lerp(heaps[heap], homes[home], homely) + settled * heaps[heap + 2] - aside * (1.6 * y + 0.9 * x);
      points[2 * grain + 1] =
        lerp(heaps[heap + 1], homes[home + 1], homely) +
        settled * heaps[heap + 3] +
        aside * (0.7 * x - 0.6 * y);
      size[grain] = dot * lerp(Math.min(heaps[heap + 4], 1.2 * homes[home + 2]), homes[home + 2], homely);
      // Away from home, a grain as light or dark as the ground would be lost on it.
      color[home] +=
        flown * Math.max(0, 0.16 - Math.abs(colors[home] - ground)) * (ground > 0.5 ? -0.45 : 0.6);
    }
    paint.background(params.ground);
    paint.dots({ points, size, color });
  },
});

export default withFineForm(coarse, fine);
