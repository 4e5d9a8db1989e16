import { defineSketch, follow, logLerp, param, smoothstep } from "somscape";
import { PRINTS } from "./alphabet/prints.ts";
import {
  COLOR,
  CONTRAST,
  countSorts,
  embolden,
  locate,
  OPEN,
  pageOf,
  plainSorts,
  readLetter,
  SIZES,
  SORT,
  TERMS,
} from "./alphabet/type.ts";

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

  setup({ params, source, createSom }) {
    const som = createSom({ width: 36, height: 3, dimensions: TERMS });
    const count = countSorts(params.across);
    const page = pageOf(source.bounds, params.across);
    return {
      som,
      page: Float32Array.of(page.width, page.height),
      set: new Float32Array(SORT * count),
      shown: new Float32Array(SORT * count),
      alphabet: new Float32Array(TERMS * som.size),
    };
  },

  step({ som, set, shown, alphabet, page: size }, { params, source, random, heat, tick }) {
    const { across, curl } = params;
    const page = pageOf(source.bounds, across);
    const scraps = source.samples(random, tick === 0 ? 400 : 16, { position: 1 });
    const rows = new Float32Array((scraps.length / 2) * TERMS);
    for (let i = 0; i < scraps.length / 2; i++) {
      const side = logLerp(1, 0.25, random.next()) / across;
      rows.set(
        readLetter(source, scraps[2 * i] - side / 2, scraps[2 * i + 1] - side / 2, side, curl).form,
        i * TERMS,
      );
    }
    const radius = logLerp(0.75, 2.2, heat);
    const error = som.train(
      rows,
      tick === 0 ? { epochs: 5, radius } : { epochs: 1, radius, rate: logLerp(0.01, 0.06, heat) },
    );

    const letters = som.weights();
    for (let at = 0; at < letters.length; at += TERMS) embolden(letters.subarray(at, at + TERMS));
    // A sort opens into four where the picture has more contrast than this, for its size.
    const plain = logLerp(0.03, 0.0004, params.detail * (1 - 0.7 * heat));
    for (let sort = tick % ROUND; sort < set.length / SORT; sort += tick === 0 ? 1 : ROUND) {
      const { x, y, side, parent } = locate(sort, across);
      const at = SORT * sort;
      if (x + side / 2 > page.width || y + side / 2 > page.height) continue;
      const busy =
        parent < 0 ||
        (set[SORT * parent + OPEN] > 0 &&
          set[SORT * parent + CONTRAST] * side * Math.sqrt(side * across * 2) > plain / 2);
      set[at + OPEN] = +busy;

      const { form, color, contrast, cover } = readLetter(source, page.left + x, page.top + y, side, curl);
      const node = som.bmu(form);
      set.set(letters.subarray(node * TERMS, (node + 1) * TERMS), at);
      set.set(color, at + COLOR);
      set.set([...contrast, smoothstep(0.2, 0.5, cover)], at + CONTRAST);
    }
    follow(shown, set, tick === 0 ? 1 : 0.045);
    follow(alphabet, letters, tick === 0 ? 1 : 0.045);
    follow(size, Float32Array.of(page.width, page.height), 0.03);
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
