import {
  cellTriangles,
  columnPaths,
  columns,
  defineSketch,
  easing,
  follow,
  hem,
  latticeFor,
  logLerp,
  openingWeights,
  paintSparks,
  param,
  pleat,
  refit,
  rowPaths,
  scratch,
  shownPoints,
  smoothstep,
  startUnfolding,
  TAU,
  unfold,
  UNFOLDING_DEFAULTS,
  unfoldingParams,
  withFineForm,
  withWeights,
} from "somscape";
import { dyeCloth, rescaleColors, startDye } from "./weave/colors.ts";
import fine from "./weave/fine.ts";
import { presets } from "./weave/presets.ts";
import { lining, spin } from "./weave/threads.ts";

// Each node is x, y and an OKLab color. The more the color counts, the more the cloth folds along edges.
const DIMENSIONS = 5;
const share = { min: 0, max: 1 };

const coarse = defineSketch({
  title: "Weave",
  about: "A knot of silk learns position and color together, and opens out into the picture.",
  params: {
    ...unfoldingParams({ opening: "knot", twist: 0.28, drift: 0.4, strikes: 0.5 }),
    fold: param.number(0.07, {
      min: 0.02,
      max: 1.5,
      scale: "log",
      featured: true,
      help: "How much color counts beside position: low keeps the picture, high crumples it.",
    }),
    radius: param.number(1.5, {
      min: 0.6,
      max: 8,
      scale: "log",
      help: "The cloth's stiffness when cold, in nodes.",
    }),
    yarn: param.number(0.54, {
      min: 0.04,
      max: 1.1,
      help: "A thread's width, as a share of the gap to the next.",
    }),
    cloth: param.choice("woven", ["woven", "weft", "cells"], {
      help: "Threads both ways, one way, or filled cells.",
    }),
    likeness: param.number(1, {
      ...share,
      help: "How much cold threads take the picture's color where they lie.",
    }),
    luster: param.number(1, {
      ...share,
      help: "From matte yarn to silk that swells with the picture's light.",
    }),
    relief: param.number(0.6, { ...share, help: "How strongly the folds are lit." }),
    hem: param.number(0, { ...share, help: "From a free fringe to edges stretched on a frame." }),
    side: param.int(80, {
      min: 16,
      max: 256,
      scale: "log",
      restart: true,
      help: "Threads across a square picture.",
    }),
    ground: param.color("#0b0a0e", { help: "The color behind the cloth." }),
  },
  defaults: {
    "sample.by": "edges",
    "sample.floor": 0.16,
    "sample.contrast": 1.5,
    ...UNFOLDING_DEFAULTS,
  },
  grounds: { pale: { ground: "#f3eee3" }, gray: { ground: "#090b1a" } },
  presets,

  setup(context) {
    const { params, source, createSom } = context;
    const lattice = latticeFor(source.bounds, params.side);
    const weights = openingWeights(context, lattice, [0.6 * params.fold, 0, 0], { color: params.fold });
    return {
      som: createSom({ ...lattice, dimensions: DIMENSIONS, weights }),
      bounds: source.bounds,
      fold: params.fold,
      points: columns(weights, DIMENSIONS, 0, 2),
      unfolding: startUnfolding(context, lattice),
      ...startDye(columns(weights, DIMENSIONS, 2, 3, 1 / params.fold), lattice, source),
    };
  },

  step(state, context) {
    const { params, source, heat } = context;
    const { som } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    // Hot cloth is stiff and folds deeply; as it cools it settles into the picture.
    const fold = logLerp(params.fold, Math.max(params.fold, 0.75), heat * heat * heat);
    if (Math.abs(fold / state.fold - 1) > 0.01) {
      rescaleColors(som, fold / state.fold);
      state.fold = fold;
    }
    const count = Math.ceil(som.size / logLerp(15, 50, heat));
    const radius = logLerp(params.radius, params.side / 16, heat);
    const error = unfold(state.unfolding, som, context, { count, radius, rate: 0.07 }, { color: state.fold });

    withWeights(som, (weights) => {
      dyeCloth(state, columns(weights, DIMENSIONS, 2, 3, 1 / state.fold, scratch(3 * som.size)), context);
      follow(
        state.points,
        columns(weights, DIMENSIONS, 0, 2, 1, scratch(2 * som.size)),
        easing(source, 0.07),
      );
    });
    return error;
  },

  draw(_p, state, { params, paint, view, cycle }) {
    const { som, unfolding } = state;
    const points = shownPoints(state.points, unfolding, params);
    hem(points, som, view.stage, params.hem * state.hemmed * smoothstep(0.5, 0.1, unfolding.loose));
    const folds = pleat(points, som, 0.026 * params.luster, TAU * cycle(23));
    const threads = spin({ ...state, points, folds, sun: TAU * cycle(40) }, view.stage, params);
    const weft = threads("weft");

    paint.background(params.ground);
    if (params.cloth === "cells") paint.mesh({ ...weft, triangles: cellTriangles(som), pen: "cells" });
    else {
      if (params.luster > 0) paint.mesh(lining(weft, points, state, params.luster));
      paint.lines({ ...weft, paths: rowPaths(weft.lattice), pen: "weft" });
    }
    if (params.cloth === "woven") paint.lines({ ...threads("warp"), paths: columnPaths(som), pen: "warp" });
    paintSparks(paint, unfolding, params);
  },
});

export default withFineForm(coarse, fine);
