import {
  columns,
  cos,
  defineSketch,
  evenOut,
  follow,
  impactsIn,
  latticeFor,
  lerp,
  logLerp,
  param,
  sin,
  slopes,
  smoothstep,
  startImpacts,
  stepImpacts,
  TAU,
  type Values,
  withFineForm,
  withWeights,
} from "somscape";
import { colorsOf, startRun, stepRun } from "./palette/classic.ts";
import { confettiDots, rain, sprinkle } from "./palette/confetti.ts";
import fine from "./palette/fine.ts";
import { FINISHES } from "./palette/finishes.ts";
import { presets } from "./palette/presets.ts";
import { flood } from "./palette/sea.ts";
import { pickColors, raiseRipples, strikeMap } from "./palette/strikes.ts";

const MOST_COLORS = 600;
const modern = (values: Values): boolean => !values.classic;

const coarse = defineSketch({
  title: "Palette",
  about: "The picture's colors fall as confetti, and sort themselves into islands on a torus.",
  params: {
    radius: param.number(3.4, {
      min: 1.5,
      max: 12,
      scale: "log",
      featured: true,
      when: modern,
      help: "The size of the hills when cold, in nodes.",
    }),
    contours: param.number(17, {
      min: 3,
      max: 80,
      scale: "log",
      featured: true,
      help: "Steps from the lowest ground to the highest.",
    }),
    canyons: param.number(0.35, {
      min: 0,
      max: 1,
      featured: true,
      help: "At 0 light colors stand highest. At 1 each color is a mesa, with canyons where unlike colors meet.",
    }),
    strata: param.number(0.17, {
      min: 0,
      max: 0.5,
      help: "How far afield each step takes its color: up, and neighboring colors interleave.",
    }),
    strikes: param.number(0.6, {
      min: 0,
      max: 1,
      featured: true,
      when: modern,
      help: "How hard single colors strike the map, and send ripples through its contours.",
    }),
    confetti: param.number(1, {
      min: 0,
      max: 1,
      when: modern,
      help: "How much of the map starts unsorted, and breaks up again when it is heated.",
    }),
    vivid: param.number(0.45, {
      min: 0,
      max: 1,
      when: modern,
      help: "How much the map favors the picture's strongest colors.",
    }),
    relief: param.number(0.8, { min: 0, max: 1, help: "The depth of the light and shadow." }),
    finish: param.choice("paper", ["paper", "lacquer", "engraving", "tiles"], {
      help: "What the landscape is made of.",
    }),
    colors: param.int(40, {
      min: 4,
      max: MOST_COLORS,
      scale: "log",
      when: modern,
      help: "How many of the picture's colors the map learns at a time.",
    }),
    repeat: param.number(1, {
      min: 1,
      max: 4,
      when: modern,
      help: "Steps back to show the torus repeating, like wallpaper.",
    }),
    side: param.int(88, {
      min: 10,
      max: 200,
      scale: "log",
      restart: true,
      help: "Nodes across a square picture.",
    }),
    classic: param.boolean(false, {
      restart: true,
      help: "Runs the textbook color map, on 20 random colors in place of the picture's.",
    }),
    epochs: param.int(100, {
      min: 10,
      max: 5000,
      scale: "log",
      restart: true,
      when: (values) => values.classic === true,
      help: "The length of a classic run.",
    }),
    ground: param.color("#111014", { help: "The color behind the landscape." }),
  },
  defaults: {
    "source.auto": 0.7,
    "source.toning": 1,
    "sample.by": "edges",
    "sample.contrast": 1,
    "sample.floor": 0.1,
    "heat.cooling": 22,
    "heat.peak": 0.9,
    "frame.fit": "fill",
  },
  presets,
  stage: (params) => (params.classic ? { left: 0, top: 0, width: 1, height: 1 } : undefined),

  setup(context) {
    const { params, source, random, createSom } = context;
    const { classic, side } = params;
    const lattice = classic ? { width: side, height: side } : latticeFor(source.bounds, side);
    const som = createSom({ ...lattice, dimensions: 3, wrap: !classic });
    const swatches = pickColors(context, MOST_COLORS);
    const run = classic ? startRun(som, random) : null;
    if (!run && params.confetti < 1) som.train(swatches, { start: "sample", epochs: 4, radius: side / 12 });
    if (!run) sprinkle(som, context, params.confetti);
    const colors = run ? colorsOf(som) : som.weights();
    return { som, swatches, run, colors, borders: som.uMatrix(), impacts: startImpacts(3), heat: 1 };
  },

  step(state, context) {
    const { som, swatches, run, colors, borders, impacts } = state;
    const { params, random, heat, tick } = context;
    withWeights(som, (weights) => follow(colors, run ? colorsOf(som) : weights, 0.05));
    follow(borders, som.uMatrix(), 0.05);
    if (run) return stepRun(som, run, params.epochs, heat, random);

    // Old colors give way to new: most of them in a second when hot, in a minute when cold.
    const fresh = Math.floor(MOST_COLORS / logLerp(3600, 40, heat) + random.next());
    for (let i = 0; i < fresh; i++) swatches.set(pickColors(context, 1), 3 * random.int(MOST_COLORS));
    if (params.strikes > 0) stepImpacts(impacts, tick, 6, () => strikeMap(som, context));

    // Confetti is sorted by a few hard strikes at first, and then by ever more and softer ones.
    const loose = params.confetti * heat;
    const steps = loose > 0 ? rain(state, context) : 60;
    const radius = logLerp(params.radius, params.side / lerp(12, 21, params.confetti), heat);
    const rate = lerp(logLerp(0.04, 0.015, heat), 1, smoothstep(0, 0.5, loose));
    state.heat = heat;
    if (steps > 1) return som.train(swatches.subarray(0, 3 * params.colors), { steps, radius, rate });
    // A lone color strikes again and again, and leaves an island of itself.
    if (steps > 0) return som.train(pickColors(context, 1), { steps: 4, radius, rate });
  },

  draw(_p, { som, colors, borders, impacts }, { params, paint, view, cycle }) {
    const { width, height, wrap } = som;
    const heights = evenOut(columns(colors, 3, 0, 1), 0.01);
    const mesas = evenOut(columns(borders, 1, 0, 1, -1), 0.0005);
    follow(heights, mesas, params.canyons);
    const cell = 1 / Math.max(width, height) / (wrap ? params.repeat : 1);
    const flooded = wrap && params.confetti > 0;
    raiseRipples(heights, som, impactsIn(impacts), params.strikes);
    const land = flooded ? flood(som, heights, colors, borders, params.confetti) : { colors, disorder: 0 };
    const angle = TAU * (0.64 + 0.1 * sin(TAU * cycle(40)));
    paint.background(params.ground);
    paint.field({
      shader: FINISHES[params.finish],
      inputs: {
        colors: { width, height, wrap, data: land.colors },
        land: slopes({ width, height, wrap, data: heights }),
        cell,
        sea: flooded ? 0 : -1,
        chroma: 1.15 + 0.12 * params.vivid,
        sun: [cos(angle), sin(angle)],
        contours: params.contours,
        relief: params.relief,
        strata: params.strata * (1 - 0.85 * land.disorder),
        ground: params.ground,
      },
    });
    if (flooded) paint.dots(confettiDots(som, colors, heights, cell, view.stage, cycle(9)));
  },
});

export default withFineForm(coarse, fine);
