import {
  cellTriangles,
  columnPaths,
  columns,
  cornerAlpha,
  defineSketch,
  follow,
  gridWeights,
  hem,
  latticeFor,
  lerp,
  logLerp,
  param,
  refit,
  rowPaths,
  smoothstep,
  withFineForm,
} from "somscape";
import { lookUnder, rescaleColors } from "./weave/colors.ts";
import fine from "./weave/fine.ts";
import { spin } from "./weave/threads.ts";

// Each node is x, y and an OKLab color. The more the color counts, the more the cloth folds along edges.
const DIMENSIONS = 5;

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
      rescaleColors(som, fold / state.fold);
      state.fold = fold;
    }
    const count = Math.ceil(som.size / logLerp(15, 50, heat));
    const rows = source.samples(random, count, { position: 1, color: state.fold });
    const error = som.train(rows, { epochs: 1, radius, rate: 0.07 });

    lookUnder(state.points, source, tick, under);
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

  draw(_p, { som, points: held, colors, opacities, hemmed }, { params, paint, view }) {
    const points = held.slice();
    hem(points, som, view.stage, hemmed);
    const threads = spin({ points, colors, opacities }, som, view.stage, params);
    paint.background(params.ground);
    if (params.cloth === "cells")
      return paint.mesh({ ...threads("weft"), triangles: cellTriangles(som), pen: "cells" });
    paint.lines({ ...threads("weft"), paths: rowPaths(som), pen: "weft" });
    if (params.cloth === "woven") paint.lines({ ...threads("warp"), paths: columnPaths(som), pen: "warp" });
  },
});

export default withFineForm(coarse, fine);
