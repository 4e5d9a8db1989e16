import { defineSketch, follow, logLerp, param, smoothstep, startImpacts, stepImpacts } from "somscape";
import { presets } from "./alphabet/presets.ts";
import { printPage } from "./alphabet/prints.ts";
import { writePage } from "./alphabet/script.ts";
import { deal, startDeal } from "./alphabet/deal.ts";
import { blankSorts, lettersOf, pageOf, scraps, TERMS, typeset } from "./alphabet/type.ts";

/** Ticks until every sort has been set once. */
const ROUND = 60;

export default defineSketch({
  title: "Alphabet",
  about:
    "The map invents an ordered alphabet from scraps of the picture, then sets the picture in its letters.",
  params: {
    detail: param.number(0.62, {
      min: 0,
      max: 1,
      featured: true,
      help: "How readily large letters give way to smaller ones.",
    }),
    bands: param.number(4.5, {
      min: 0.5,
      max: 12,
      scale: "log",
      when: (values) => values.print !== "script",
      help: "How many stripes a letter is drawn with.",
    }),
    curl: param.number(0.8, {
      min: 0,
      max: 3,
      featured: true,
      help: "Low, the map learns plain strokes. High, it learns loops and knots.",
    }),
    key: param.number(1, {
      min: 0,
      max: 1,
      featured: true,
      help: "Shows the map itself under the picture: the whole alphabet, in its order.",
    }),
    strikes: param.number(0.5, {
      min: 0,
      max: 1,
      featured: true,
      when: (values) => values.print === "script",
      help: "How brightly a letter lights up, with its neighbors and its copies, when a scrap strikes it.",
    }),
    opening: param.choice("scribbles", ["scribbles", "ordered"], {
      restart: true,
      help: "Whether the alphabet starts as chance scribbles, or already in order.",
    }),
    glow: param.number(0.92, {
      min: 0,
      max: 1,
      when: (values) => values.print === "script",
      help: "How much of the picture's light shows behind the letters. At 0 the page can be saved as an SVG.",
    }),
    bold: param.number(0.9, {
      min: 0,
      max: 1.5,
      help: "How strongly letters stand out where the picture is plain.",
    }),
    print: param.choice("script", ["script", "color", "ink"], {
      help: "Letters written with a pen, or printed as striped blocks in the picture's colors or in one ink.",
    }),
    ink: param.color("#fbeed2", { help: "The color of the ink, and of the key." }),
    gutter: param.number(0.35, { min: 0, max: 1, help: "The space between letters." }),
    across: param.int(20, {
      min: 4,
      max: 32,
      restart: true,
      help: "Large letters along the picture's long side.",
    }),
    ground: param.color("#0a0910", { help: "The color behind the letters." }),
  },
  defaults: {
    "source.auto": 1,
    "source.toning": 1,
    "sample.by": "edges",
    "sample.floor": 0.1,
    "heat.cooling": 22,
    "heat.peak": 0.9,
    "frame.fit": "inset",
    "frame.margin": 0.04,
  },
  presets,

  setup({ params, source, random, createSom }) {
    const som = createSom({ width: 36, height: 3, dimensions: TERMS });
    if (params.opening === "ordered")
      som.train(scraps(source, random, 400, params), { epochs: 5, radius: 2.2 });
    else som.setWeights(som.weights().map((_, i) => (i % TERMS ? 0.26 * random.normal() : 0)));
    const sorts = blankSorts(params.across);
    typeset(sorts, som, source, { ...params, plain: Infinity }, 0, 1);
    const { width, height } = pageOf(source.bounds, params.across);
    return {
      som,
      sorts,
      shown: sorts.slice(),
      alphabet: lettersOf(som),
      page: Float32Array.of(width, height),
      dealt: startDeal(params.across),
      impacts: startImpacts(3),
    };
  },

  step({ som, sorts, shown, alphabet, page, dealt, impacts }, { params, source, random, heat, tick }) {
    const [radius, rate] = [logLerp(0.75, 2.2, heat), logLerp(0.01, 0.06, heat)];
    // Scribbles learn slowly at first, so that they can be seen to turn into letters.
    const haste = params.opening === "ordered" ? 1 : logLerp(1, 0.03, smoothstep(0.6, 1, heat));
    const rows = scraps(source, random, 16, params);
    const error = som.train(rows, { epochs: 1, radius, rate: haste * rate });
    const written = params.print === "script";
    const plain = (written ? dealt.strictness : 1) * logLerp(0.03, 0.0004, params.detail * (1 - 0.7 * heat));
    typeset(sorts, som, source, { ...params, plain }, tick % ROUND, ROUND, dealt.nodes);
    if (written) deal(dealt, sorts, params, heat);
    if (params.strikes > 0)
      stepImpacts(impacts, tick, 2.5, () => ({ x: 0, y: 0, node: som.bmu(rows.subarray(0, TERMS)) }));

    const { width, height } = pageOf(source.bounds, params.across);
    follow(shown, sorts, 0.045);
    follow(alphabet, lettersOf(som), 0.045);
    follow(page, Float32Array.of(width, height), 0.03);
    return error;
  },

  draw(_p, state, context) {
    context.paint.background(context.params.ground);
    (context.params.print === "script" ? writePage : printPage)(state, context);
  },
});
