import {
  cellsFor,
  coldParam,
  cos,
  defineSketch,
  finenessParam,
  growSheet,
  param,
  sin,
  smoothstep,
  type StepContext,
  TAU,
  trainSheet,
  toLab,
  weightsOf,
} from "somscape";
import { GAUZE, PLACE } from "./gauze.ts";
import { PLAIN } from "./presets.ts";

/** The radius when hot, as a share of the fineness. */
const HOT = 1 / 36;
/** How far a node goes toward its samples in a tick. */
const SHARE = 0.025;
/** The share of the cloth that is columns, and the share that is rows. */
const WEFTS = { both: [0.5, 0.5], rows: [0, 1], columns: [1, 0] };

/** Each row is x, y and a chance depth. To reach every depth, the gauze has to billow. */
function sampler({ source, random }: Pick<StepContext, "source" | "random">, billow: number) {
  return (count: number) => {
    const rows = source.samples(random, count, { position: 1, height: 1 });
    for (let at = 2; at < rows.length; at += 3) rows[at] = billow * (2 * random.next() - 1);
    return rows;
  };
}

export default defineSketch({
  title: "Veil",
  params: {
    fineness: finenessParam,
    wisp: coldParam(5.5, "The tightest fold when cold, in nodes."),
    billow: param.number(0.036, {
      min: 0,
      max: 0.15,
      featured: true,
      help: "How deep the gauze hangs, and so how much it folds.",
    }),
    lean: param.number(0.2, {
      min: 0,
      max: 1,
      help: "How far from straight on the folds are seen, as the eye circles.",
    }),
    // The rest are shared with the coarse form, which describes them.
    ink: param.number(1, { min: 0.2, max: 5 }),
    dye: param.number(1, { min: 0, max: 1 }),
    breeze: param.number(0.3, { min: 0, max: 1 }),
    swell: param.number(0.8, { min: 0, max: 1 }),
    net: param.choice("both", ["both", "rows", "columns"]),
    color: param.color("#fff8ec"),
    ground: param.color("#06070c"),
  },
  presets: {
    smoke: { ...PLAIN, net: "rows", ink: 1.3, color: "#e4ecff", "sample.floor": 0.012, "frame.margin": 0 },
    sumi: {
      ...PLAIN,
      "sample.floor": 0.004,
      billow: 0.022,
      wisp: 4.5,
      ink: 2,
      dye: 0.7,
      color: "#14121c",
      ground: "#f4efe4",
      "sample.by": "darkness",
      "sample.local": 0.5,
      "frame.margin": 0.04,
    },
  },

  setup: (context) => growSheet(context, HOT, sampler(context, context.params.billow)),

  step(sheet, context) {
    const temper = { cold: context.params.wisp, hot: HOT, share: SHARE };
    return trainSheet(sheet, context, temper, sampler(context, context.params.billow));
  },

  draw(_p, { som }, { paint, params, view, heat, cycle }) {
    const { ink, swell, breeze, color, lean } = params;
    const turn = TAU * cycle(33);
    paint.background(params.ground);
    paint.lattice({
      size: cellsFor(som),
      as: "cells",
      blend: toLab(params.ground)[0] < 0.4 ? "glow" : "smoke",
      place: PLACE,
      shader: GAUZE,
      inputs: {
        nodes: weightsOf(som, 0, 3),
        stage: [view.stage.width, view.stage.height],
        sway: [lean * cos(turn), lean * sin(turn)],
        phase: TAU * cycle(11),
        weft: WEFTS[params.net],
        dye: params.dye * smoothstep(1.4, 0.3, heat),
        ink,
        swell,
        breeze,
        color,
      },
    });
  },
});
