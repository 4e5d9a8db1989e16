import { defineSketch, follow, logLerp, param } from "somscape";
import { PRINTS } from "./alphabet/prints.ts";
import { blankSorts, lettersOf, pageOf, plainSorts, scraps, SIZES, TERMS, typeset } from "./alphabet/type.ts";

/** Ticks until every sort has been set once. */
const ROUND = 60;

export default defineSketch({
  title: "Alphabet",
  about:
    "The map invents an ordered alphabet from scraps of the picture, then sets the picture in its letters.",
  params: {
    detail: param.number(0.52, {
      min: 0,
      max: 1,
      featured: true,
      help: "How readily large letters give way to smaller ones.",
    }),
    bands: param.number(4.5, {
      min: 0.5,
      max: 12,
      scale: "log",
      featured: true,
      help: "How many stripes a letter is drawn with.",
    }),
    curl: param.number(0.3, {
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
    bold: param.number(0.9, {
      min: 0,
      max: 1.5,
      help: "How strongly letters stand out where the picture is plain.",
    }),
    print: param.choice("color", ["color", "ink"], { help: "In the picture's colors, or in one ink." }),
    ink: param.color("#16130f", { help: "The color of the ink, and of the key." }),
    gutter: param.number(0.35, { min: 0, max: 1, help: "The space between letters." }),
    across: param.int(16, {
      min: 4,
      max: 32,
      restart: true,
      help: "Large letters along the picture's long side.",
    }),
    ground: param.color("#f4efe3", { help: "The color behind the letters." }),
  },
  defaults: { "frame.fit": "fit", "frame.margin": 0.05 },
  presets: {
    quilt: {},
    woodcut: { print: "ink", bands: 8, curl: 0, gutter: 0, detail: 0.55, bold: 0.4 },
    azulejo: {
      print: "ink",
      ink: "#173a9b",
      ground: "#f8f7f2",
      bands: 5,
      curl: 0.8,
      detail: 0.5,
      bold: 0.3,
      gutter: 0.5,
      key: 0,
    },
    cutout: {
      bands: 1.6,
      bold: 1.3,
      curl: 0.2,
      gutter: 0,
      detail: 0.4,
      key: 0,
      ground: "#121014",
      ink: "#f4efe3",
      "frame.fit": "auto",
    },
    "gold-leaf": {
      print: "ink",
      ink: "#ffc56b",
      ground: "#0d0a12",
      bands: 9,
      bold: 0.1,
      curl: 0,
      across: 10,
      detail: 0.6,
      gutter: 0,
    },
  },

  setup({ params, source, random, createSom }) {
    const som = createSom({ width: 36, height: 3, dimensions: TERMS });
    som.train(scraps(source, random, 400, params), { epochs: 5, radius: 2.2 });
    const sorts = blankSorts(params.across);
    typeset(sorts, som, source, { ...params, plain: Infinity }, 0, 1);
    const { width, height } = pageOf(source.bounds, params.across);
    return {
      som,
      sorts,
      shown: sorts.slice(),
      alphabet: lettersOf(som),
      page: Float32Array.of(width, height),
    };
  },

  step({ som, sorts, shown, alphabet, page }, { params, source, random, heat, tick }) {
    const [radius, rate] = [logLerp(0.75, 2.2, heat), logLerp(0.01, 0.06, heat)];
    const error = som.train(scraps(source, random, 16, params), { epochs: 1, radius, rate });
    const plain = logLerp(0.03, 0.0004, params.detail * (1 - 0.7 * heat));
    typeset(sorts, som, source, { ...params, plain }, tick % ROUND, ROUND);

    const { width, height } = pageOf(source.bounds, params.across);
    follow(shown, sorts, 0.045);
    follow(alphabet, lettersOf(som), 0.045);
    follow(page, Float32Array.of(width, height), 0.03);
    return error;
  },

  draw(_p, { som, shown, alphabet, page: [wide, high] }, { params, paint, cycle }) {
    const { across, bands, bold, ground, key } = params;
    const style = { flow: 2 * cycle(16), pen: params.ink, bands, bold, ground };
    // The page shrinks to make room for the key.
    const room = (key * wide * (som.height + 0.8)) / som.width;
    const scale = high / (high + room);
    const [width, height] = [wide * scale, high * scale];
    const [left, top] = [(1 - width) / 2, (1 - high) / 2];
    paint.background(ground);
    paint.field({
      shader: PRINTS[params.print],
      bounds: { left, top, width, height },
      inputs: {
        ...style,
        sorts: { width: 6 * across, height: 21 * across, data: shown },
        page: [wide, high],
        across,
        sizes: SIZES,
        gutter: 0.04 * params.gutter,
      },
    });
    if (key === 0) return;
    const strip = som.height / som.width;
    paint.field({
      shader: PRINTS.ink,
      bounds: { left, top: top + height + (0.8 * width) / som.width, width, height: strip * width },
      inputs: {
        ...style,
        bands: 2.2,
        sorts: { width: 6 * som.width, height: som.height, data: plainSorts(alphabet, key) },
        page: [1, strip],
        across: som.width,
        sizes: 1,
        gutter: 0.11,
      },
    });
  },
});
