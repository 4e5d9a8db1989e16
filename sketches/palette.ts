import {
  columns,
  cos,
  defineSketch,
  evenOut,
  follow,
  latticeFor,
  logLerp,
  param,
  sin,
  slopes,
  TAU,
  withFineForm,
} from "somscape";
import { colorsOf, startRun, stepRun } from "./palette/classic.ts";
import fine from "./palette/fine.ts";
import { FINISHES } from "./palette/finishes.ts";

const MOST_COLORS = 600;
const STANDARD = { classic: true, side: 10, finish: "tiles", "frame.margin": 0.1 } as const;

const coarse = defineSketch({
  title: "Palette",
  about: "The picture's colors sort themselves into a landscape on a torus, cut along its contours and lit.",
  params: {
    radius: param.number(3.8, {
      min: 1.5,
      max: 12,
      scale: "log",
      featured: true,
      when: (values) => !values.classic,
      help: "The size of the hills when cold, in nodes.",
    }),
    contours: param.number(18, {
      min: 3,
      max: 80,
      scale: "log",
      featured: true,
      help: "Steps from the lowest ground to the highest.",
    }),
    canyons: param.number(0.45, {
      min: 0,
      max: 1,
      featured: true,
      help: "At 0 light colors stand highest. At 1 each color is a mesa, with canyons where unlike colors meet.",
    }),
    strata: param.number(0.1, {
      min: 0,
      max: 0.5,
      featured: true,
      help: "How far afield each step takes its color: up, and neighboring colors interleave.",
    }),
    relief: param.number(0.8, { min: 0, max: 1, help: "The depth of the light and shadow." }),
    finish: param.choice("paper", ["paper", "lacquer", "engraving", "tiles"], {
      help: "What the landscape is made of.",
    }),
    colors: param.int(90, {
      min: 4,
      max: MOST_COLORS,
      scale: "log",
      when: (values) => !values.classic,
      help: "How many of the picture's colors the map learns at a time.",
    }),
    repeat: param.number(1, {
      min: 1,
      max: 4,
      when: (values) => !values.classic,
      help: "Steps back to show the torus repeating, like wallpaper.",
    }),
    side: param.int(80, {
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
  defaults: { "sample.by": "edges", "sample.contrast": 1, "sample.floor": 0.1 },
  presets: {
    paper: {},
    agate: { finish: "lacquer", canyons: 0.7, colors: 50, radius: 4.5, contours: 44, strata: 0.16 },
    survey: {
      finish: "engraving",
      contours: 64,
      radius: 4.5,
      canyons: 0.35,
      ground: "#f4efe4",
      "frame.fit": "fit",
      "frame.margin": 0.08,
    },
    wallpaper: { repeat: 2.5, contours: 6, colors: 24, radius: 5, canyons: 0.6, relief: 0.4 },
    "classic-100": STANDARD,
    "classic-200": { ...STANDARD, epochs: 200 },
    "classic-500": { ...STANDARD, epochs: 500 },
    "classic-1000": { ...STANDARD, side: 100, epochs: 1000, finish: "paper", canyons: 1, contours: 9 },
  },
  stage: (params) => (params.classic ? { left: 0, top: 0, width: 1, height: 1 } : undefined),

  setup({ params: { classic, side }, source, random, createSom }) {
    const lattice = classic ? { width: side, height: side } : latticeFor(source.bounds, side);
    const som = createSom({ ...lattice, dimensions: 3, wrap: !classic });
    const swatches = source.samples(random, MOST_COLORS, { color: 1 });
    const run = classic ? startRun(som, random) : null;
    if (!run) som.train(swatches, { start: "sample", epochs: 4, radius: side / 12 });
    return { som, swatches, run, colors: run ? colorsOf(som) : som.weights(), borders: som.uMatrix() };
  },

  step({ som, swatches, run, colors, borders }, { params, source, random, heat }) {
    follow(colors, run ? colorsOf(som) : som.weights(), 0.05);
    follow(borders, som.uMatrix(), 0.05);
    if (run) return stepRun(som, run, params.epochs, heat, random);

    // Old colors give way to new: most of them in a second when hot, in a minute when cold.
    const fresh = Math.floor(MOST_COLORS / logLerp(3600, 40, heat) + random.next());
    for (let i = 0; i < fresh; i++)
      swatches.set(source.samples(random, 1, { color: 1 }), 3 * random.int(MOST_COLORS));
    const radius = logLerp(params.radius, params.side / 12, heat);
    const rate = logLerp(0.04, 0.015, heat);
    return som.train(swatches.subarray(0, 3 * params.colors), { steps: 60, radius, rate });
  },

  draw(_p, { som, colors, borders }, { params, paint, cycle }) {
    const { width, height, wrap } = som;
    const heights = evenOut(columns(colors, 3, 0, 1), 0.01);
    const mesas = evenOut(columns(borders, 1, 0, 1, -1), 0.0005);
    follow(heights, mesas, params.canyons);
    const angle = TAU * (0.64 + 0.1 * sin(TAU * cycle(40)));
    paint.background(params.ground);
    paint.field({
      shader: FINISHES[params.finish],
      inputs: {
        colors: { width, height, wrap, data: colors },
        land: slopes({ width, height, wrap, data: heights }),
        cell: 1 / Math.max(width, height) / (wrap ? params.repeat : 1),
        sun: [cos(angle), sin(angle)],
        contours: params.contours,
        relief: params.relief,
        strata: params.strata,
        ground: params.ground,
      },
    });
  },
});

export default withFineForm(coarse, fine);
