import {
  coldParam,
  cos,
  defineSketch,
  finenessParam,
  growSheet,
  param,
  sin,
  type StepContext,
  TAU,
  trainSheet,
  weightsOf,
} from "somscape";
import { SORTED } from "./presets.ts";
import { STONE } from "./stone.ts";

/** The radius when hot, as a share of the fineness. */
const HOT = 1 / 70;
/** How far a node goes toward its samples in a tick. */
const SHARE = 0.022;

/** Each row is x, y and a color. The place strays from where the color was, so each patch has many to sort. */
function sampler(
  { source, random }: Pick<StepContext, "source" | "random">,
  { pull, stray }: { pull: number; stray: number },
) {
  return (count: number) => {
    const rows = source.samples(random, count, { position: 1, color: pull });
    const { left, top, width, height } = source.bounds;
    const strayed = (place: number, from: number, span: number): number => {
      const share = (place - from + stray * (random.next() - random.next())) / span;
      return from + span * (1 - Math.abs(1 - (Math.abs(share) % 2)));
    };
    for (let at = 0; at < rows.length; at += 5) {
      rows[at] = strayed(rows[at], left, width);
      rows[at + 1] = strayed(rows[at + 1], top, height);
    }
    return rows;
  };
}

export default defineSketch({
  title: "Palette",
  params: {
    fineness: finenessParam,
    vein: coldParam(6, "The tightest turn of a band when cold, in nodes."),
    gold: param.number(0.6, { min: 0, max: 1, help: "How heavy the gilt seams between the bands are." }),
    stray: param.number(0.1, {
      min: 0,
      max: 1,
      featured: true,
      help: "How far colors stray from their place in the picture before they sort themselves.",
    }),
    grain: param.number(4, {
      min: 0,
      max: 12,
      featured: true,
      help: "At 0 bands close into eyes. Higher, they run across the stone.",
    }),
    pull: param.number(0.4, {
      min: 0.05,
      max: 2,
      scale: "log",
      restart: true,
      help: "How strongly like colors gather: the size of the eyes.",
    }),
    // The rest are shared with the coarse form, which describes them.
    contours: param.number(18, { min: 3, max: 80 }),
    strata: param.number(0.1, { min: 0, max: 0.5 }),
    relief: param.number(0.8, { min: 0, max: 1 }),
    ground: param.color("#111014"),
  },
  presets: {
    marble: { ...SORTED, contours: 32, grain: 3, stray: 0.14, strata: 0.2, "sample.floor": 0.3 },
    jasper: { ...SORTED, grain: 0.5, stray: 0.22, pull: 0.2, vein: 4.5, contours: 26, strata: 0.14 },
  },

  setup: (context) => growSheet(context, HOT, sampler(context, context.params)),

  step(sheet, context) {
    const temper = { cold: context.params.vein, hot: HOT, share: SHARE };
    return trainSheet(sheet, context, temper, sampler(context, context.params));
  },

  draw(
    _p,
    { som },
    { params: { pull, grain, gold, contours, strata, relief, ground }, paint, view, heat, cycle },
  ) {
    const angle = TAU * (0.64 + 0.1 * sin(TAU * cycle(40)));
    // The stone covers the stage without being stretched.
    const node = Math.max(view.stage.width / som.width, view.stage.height / som.height);
    paint.background(ground);
    paint.field({
      shader: STONE,
      inputs: {
        nodes: weightsOf(som, 1, 4),
        extent: [node * som.width, node * som.height],
        sun: [cos(angle), sin(angle)],
        pull,
        grain,
        gold,
        // Bands flow in and multiply as the stone cools.
        contours: contours * (1 - 0.45 * heat * heat),
        strata,
        relief,
      },
    });
  },
});
