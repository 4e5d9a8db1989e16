import {
  cbrt,
  cellsFor,
  coldParam,
  cos,
  defineSketch,
  finenessParam,
  growSheet,
  lerp,
  param,
  sin,
  smoothstep,
  type StepContext,
  TAU,
  trainSheet,
  weightsOf,
} from "somscape";
import { PLAIN } from "./presets.ts";
import { PLACE, SILK } from "./silk.ts";

/** The radius when hot, as a share of the fineness. */
const HOT = 1 / 46;
/** How far a node goes toward its samples in a tick. */
const SHARE = 0.03;
/** Cloth buckles once its slack is about this many times its radius, as a share of the fineness. */
const BUCKLING = 1.1;

/** A stiff cloth needs more slack to fold at all, and so does a coarse one. */
const slackFor = ({ slack, fineness }: { slack: number; fineness: number }, stiffness: number): number =>
  Math.max(slack * cbrt(1440 / fineness), BUCKLING * Math.min(stiffness, HOT));

/** Each row is x, y, a chance height and a color. To reach every height, the cloth has to buckle. */
function sampler(
  { source, random }: Pick<StepContext, "source" | "random">,
  { fold, slack }: { fold: number; slack: number },
) {
  return (count: number) => {
    const rows = source.samples(random, count, { position: 1, height: 1, color: fold });
    for (let at = 2; at < rows.length; at += 6) rows[at] = slack * (2 * random.next() - 1);
    return rows;
  };
}

export default defineSketch({
  title: "Weave",
  params: {
    fineness: finenessParam,
    crease: coldParam(4.5, "The tightest fold when cold, in nodes."),
    slack: param.number(0.013, {
      min: 0.004,
      max: 0.06,
      scale: "log",
      featured: true,
      help: "How deep the cloth lies: low is a fine crinkle, high is heavy folds.",
    }),
    ripple: param.number(0.5, { min: 0, max: 1, help: "How much the whole cloth rolls." }),
    // The rest are shared with the coarse form, which describes them.
    fold: param.number(0.2, { min: 0.02, max: 1.5 }),
    likeness: param.number(0.65, { min: 0, max: 1 }),
    relief: param.number(0.6, { min: 0, max: 1 }),
    ground: param.color("#0b0a0e"),
  },
  presets: {
    liquid: { ...PLAIN, fold: 0.14, likeness: 0.4, relief: 1, "sample.floor": 0.025, "sample.contrast": 2 },
    crepe: {
      ...PLAIN,
      "sample.contrast": 1,
      fold: 0.3,
      slack: 0.007,
      crease: 3.5,
      likeness: 0.1,
      relief: 0.9,
      "sample.floor": 0.15,
    },
  },

  setup(context) {
    const depth = { fold: context.params.fold, slack: slackFor(context.params, HOT) };
    return { ...growSheet(context, HOT, sampler(context, depth)), ...depth, stiffness: HOT };
  },

  step(state, context) {
    const { params } = context;
    // The shaders measure the weights against these, so they change no faster than the map can follow.
    state.stiffness = lerp(state.stiffness, state.annealing.radius, SHARE);
    state.slack = lerp(state.slack, slackFor(params, state.stiffness), SHARE);
    state.fold = lerp(state.fold, params.fold, SHARE / 4);
    return trainSheet(
      state,
      context,
      { cold: params.crease, hot: HOT, share: SHARE },
      sampler(context, state),
    );
  },

  draw(_p, { som, fold, slack, stiffness }, { paint, params, view, heat, cycle }) {
    const { left, top, width, height } = view.stage;
    const angle = TAU * (0.62 + 0.06 * sin(TAU * cycle(24)));
    paint.background(params.ground);
    paint.lattice({
      size: cellsFor(som),
      as: "cells",
      place: PLACE,
      shader: SILK,
      inputs: {
        places: weightsOf(som, 0, 3),
        colors: weightsOf(som, 2, 4),
        stage: [left, top, width, height],
        reach: 0.004 + stiffness,
        sun: [cos(angle), sin(angle)],
        phase: TAU * cycle(18),
        likeness: params.likeness * smoothstep(1.2, 0, heat),
        // Stiff cloth has few folds of its own, and rolls the more.
        ripple: params.ripple * (1 + 2.5 * smoothstep(0.3 * HOT, HOT, stiffness)),
        relief: params.relief,
        fold,
        slack,
      },
    });
  },
});
