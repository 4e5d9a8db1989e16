import {
  cos,
  defineSketch,
  finenessParam,
  growSheet,
  latticeFor,
  lerp,
  logLerp,
  pace,
  param,
  radiusAt,
  type Random,
  refit,
  sin,
  smoothstep,
  type Source,
  TAU,
  weightsOf,
} from "somscape";
import { PLACE, SILK } from "./silk.ts";

/** The radius when hot, as a share of the fineness. */
const HOT = 1 / 48;
/** How far a node goes toward its samples in a tick. */
const SHARE = 0.04;

/** Each row is x, y, a chance height and a color. To reach every height, the cloth has to buckle. */
function sample(
  source: Source,
  random: Random,
  count: number,
  { fold, slack }: { fold: number; slack: number },
) {
  const rows = source.samples(random, count, { position: 1, height: 1, color: fold });
  for (let at = 2; at < rows.length; at += 6) rows[at] = slack * (2 * random.next() - 1);
  return rows;
}

export default defineSketch({
  title: "Weave",
  params: {
    fineness: finenessParam,
    fold: param.number(0.2, { min: 0.02, max: 1.5 }),
    crease: param.number(4, {
      min: 3,
      max: 24,
      scale: "log",
      featured: true,
      help: "The tightest fold when cold, in nodes.",
    }),
    slack: param.number(4, {
      min: 0.5,
      max: 12,
      scale: "log",
      featured: true,
      help: "How much spare cloth there is to fold.",
    }),
    lift: param.number(0.5, { min: 0, max: 2, help: "How high the folds stand." }),
    likeness: param.number(0.65, { min: 0, max: 1 }),
    relief: param.number(0.6, { min: 0, max: 1 }),
    ground: param.color("#0b0a0e"),
  },
  presets: { liquid: { relief: 1, likeness: 0.3, fold: 0.4 } },

  setup(context) {
    const { params, source, random } = context;
    const depth = { fold: params.fold, slack: 0.75 * HOT * params.slack };
    const som = growSheet(context, { fineness: params.fineness, radius: HOT }, (count) =>
      sample(source, random, count, depth),
    );
    return { som, bounds: source.bounds, ...depth, radius: HOT * params.fineness };
  },

  step(state, { params, source, random, heat }) {
    const { som } = state;
    state.bounds = refit(som, state.bounds, source.bounds);
    const radius = logLerp(radiusAt(params.fineness, params.crease), HOT * params.fineness, heat);
    state.radius = lerp(state.radius, radius, SHARE / 2);
    state.slack = lerp(state.slack, (params.slack * radius) / Math.max(som.width, som.height), SHARE);
    state.fold = lerp(state.fold, params.fold, SHARE / 4);
    const { count, rate } = pace(som, radius, SHARE);
    return som.train(sample(source, random, count, state), { epochs: 1, radius, rate });
  },

  draw(_p, { som, fold, slack, radius }, { paint, params, view, heat, cycle }) {
    const { left, top, width, height } = view.stage;
    const angle = TAU * (0.64 + 0.06 * sin(TAU * cycle(24)));
    paint.background(params.ground);
    paint.lattice({
      size: latticeFor(som, Math.min(720, 2 * params.fineness)),
      as: "cells",
      place: PLACE,
      shader: SILK,
      inputs: {
        places: weightsOf(som, 0, 3),
        colors: weightsOf(som, 2, 4),
        stage: [left, top, width, height],
        reach: (2 * radius) / Math.max(som.width, som.height),
        sun: [cos(angle), sin(angle)],
        likeness: params.likeness * smoothstep(0.7, 0, heat),
        fold,
        slack,
        lift: params.lift,
        relief: params.relief,
      },
    });
  },
});
