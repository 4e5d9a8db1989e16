import {
  alphasAt,
  cellTriangles,
  clamp,
  colorsAt,
  columnPaths,
  columns,
  cornerAlpha,
  defineSketch,
  follow,
  gridWeights,
  hem,
  latticeFor,
  lerp,
  lie,
  logLerp,
  param,
  refit,
  rowPaths,
  smoothstep,
  toLab,
  withFineForm,
} from "somscape";
import fine from "./weave/fine.ts";

// Each node is x, y and an OKLab color. The more the color counts, the more the cloth folds along edges.
const DIMENSIONS = 5;
/** The picture under the cloth is read in this many bands, one a tick. */
const BANDS = 12;

const coarse = defineSketch({
  title: "Weave",
  about: "A lattice learns position and color together, and crumples into cloth along the picture's edges.",
  params: {
    fold: param.number(0.2, {
      min: 0.02,
      max: 1.5,
      scale: "log",
      featured: true,
      help: "How much color counts beside position: low keeps the picture, high crumples it.",
    }),
    radius: param.number(1.2, {
      min: 0.6,
      max: 8,
      scale: "log",
      featured: true,
      help: "The cloth's stiffness when cold, in nodes.",
    }),
    yarn: param.number(0.54, {
      min: 0.04,
      max: 1.1,
      featured: true,
      help: "A thread's width, as a share of the gap to the next.",
    }),
    cloth: param.choice("woven", ["woven", "weft", "cells"], {
      help: "Threads both ways, one way, or filled cells.",
    }),
    likeness: param.number(0.65, {
      min: 0,
      max: 1,
      help: "How much cold threads take the picture's color where they lie.",
    }),
    relief: param.number(0.6, { min: 0, max: 1, help: "How strongly the folds are lit." }),
    side: param.int(112, {
      min: 16,
      max: 256,
      scale: "log",
      restart: true,
      help: "Threads across a square picture.",
    }),
    ground: param.color("#0b0a0e", { help: "The color behind the cloth." }),
  },
  defaults: { "sample.by": "edges", "sample.floor": 0.45, "sample.contrast": 1 },
  presets: {
    tapestry: {},
    silk: { cloth: "weft", side: 170, yarn: 0.6, fold: 0.35, radius: 2, likeness: 0.3, relief: 0.8 },
    satin: { cloth: "cells", side: 140, fold: 0.7, radius: 1.6, relief: 0.9, likeness: 0, yarn: 0.1 },
    burlap: { side: 44, yarn: 0.78, fold: 0.22, radius: 0.8, relief: 0.3 },
    lace: {
      side: 130,
      yarn: 0.2,
      fold: 0.45,
      radius: 1.5,
      relief: 0,
      ground: "#f3eee3",
      "frame.fit": "fit",
      "frame.margin": 0.08,
    },
  },

  setup({ params, source, createSom }) {
    const lattice = latticeFor(source.bounds, params.side);
    const weights = gridWeights(lattice, source.bounds, [0.6 * params.fold, 0, 0]);
    const som = createSom({ ...lattice, dimensions: DIMENSIONS, weights });
    return {
      som,
      bounds: source.bounds,
      fold: params.fold,
      under: { colors: new Float32Array(3 * som.size), alphas: new Float32Array(som.size).fill(1) },
      hemmed: cornerAlpha(source),
      opacities: new Float32Array(som.size).fill(1),
      points: columns(weights, DIMENSIONS, 0, 2),
      colors: columns(weights, DIMENSIONS, 2, 3, 1 / params.fold),
    };
  },

  step(state, { params, source, random, heat, tick }) {
    const { som, under } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    // Hot cloth is stiff and folds deeply; as it cools it settles into the picture.
    const radius = logLerp(params.radius, params.side / 16, heat);
    const fold = logLerp(params.fold, Math.max(params.fold, 0.75), heat * heat * heat);
    if (Math.abs(fold / state.fold - 1) > 0.01) {
      // Rescale the colors already learned, or they would flash.
      const [rescaled, ratio] = [som.weights(), fold / state.fold];
      for (let at = 0; at < rescaled.length; at += DIMENSIONS) {
        for (let i = 2; i < DIMENSIONS; i++) rescaled[at + i] *= ratio;
      }
      som.setWeights(rescaled);
      state.fold = fold;
    }
    const count = Math.ceil(som.size / logLerp(15, 50, heat));
    const rows = source.samples(random, count, { position: 1, color: state.fold });
    const error = som.train(rows, { mode: "online", epochs: 1, radius, rate: 0.07 });

    const first = Math.floor((som.size * (tick % BANDS)) / BANDS);
    const band = state.points.subarray(2 * first, 2 * (first + Math.ceil(som.size / BANDS)));
    under.colors.set(colorsAt(source, band), 3 * first);
    under.alphas.set(alphasAt(source, band), first);

    const weights = som.weights();
    follow(state.points, columns(weights, DIMENSIONS, 0, 2), 0.07);
    const colors = columns(weights, DIMENSIONS, 2, 3, 1 / state.fold);
    follow(colors, under.colors, params.likeness * smoothstep(0.7, 0, heat));
    follow(state.colors, colors, 0.07);
    // Threads fade where they cross clear pixels, and a cut-out keeps its own outline.
    follow(state.opacities, under.alphas, 0.07);
    state.hemmed = lerp(state.hemmed, cornerAlpha(source), 0.07);
    return error;
  },

  draw(_p, state, { params, paint, view }) {
    const { som } = state;
    const points = state.points.slice();
    hem(points, som, view.stage, state.hemmed);
    const opacity = state.opacities;
    // Light colors stand proud of dark ones.
    const heights = columns(state.colors, 3, 0, 1, 0.15);
    const { rowGap, columnGap, light } = lie(points, heights, som);
    // Threads are never dyed so like the ground that they vanish.
    const [darkest, lightest] = toLab(params.ground)[0] < 0.5 ? [0.1, 1] : [0.08, 0.74];
    const { yarn, relief } = params;
    const woven = params.cloth === "woven";
    const gap = view.stage.width / som.width;

    /** One set of threads, passing over the other at every second node. */
    const threads = (gaps: Float32Array, parity: number) => {
      const color = state.colors.slice();
      const width = new Float32Array(som.size);
      const depths = new Float32Array(som.size);
      for (let row = 0, node = 0; row < som.height; row++) {
        for (let column = 0, end = som.width; column < end; column++, node++) {
          const beneath = woven ? (column + row + parity) & 1 : 0;
          const shade = 1 + 0.3 * relief * light[node] - 0.2 * yarn * beneath;
          color[3 * node] = lerp(darkest, lightest, color[3 * node]) * shade;
          color[3 * node + 1] *= shade;
          color[3 * node + 2] *= shade;
          width[node] = yarn * clamp(gaps[node], 0.45 * gap, 1.1 * gap);
          depths[node] = 0.5 - heights[node] + 0.01 * beneath;
        }
      }
      return { points, color, opacity, width, depths, smooth: true, round: Math.min(1, 1.2 * yarn) };
    };

    paint.background(params.ground);
    const weft = threads(rowGap, 0);
    if (params.cloth === "cells") return paint.mesh({ ...weft, triangles: cellTriangles(som), pen: "cells" });
    paint.lines({ ...weft, paths: rowPaths(som), pen: "weft" });
    if (woven) paint.lines({ ...threads(columnGap, 1), paths: columnPaths(som), pen: "warp" });
  },
});

export default withFineForm(coarse, fine);
