import type { Som } from "../som/index.ts";
import { clamp, logLerp, TAU } from "../math/scalar.ts";
import { type NumberParam, param, type Params, type Values, type ValuesOf } from "./param.ts";
import type { Sketch } from "./sketch.ts";

/** The most nodes across a square picture that the CPU keeps moving at 60 frames a second. */
const CPU_FINENESS = 160;

/** A fine form declares this as its `fineness`. */
export const finenessParam: NumberParam = param.int(1440, {
  min: 32,
  max: 2000,
  scale: "log",
  restart: true,
  help: "Nodes across a square picture. At 1440 a 16:9 picture has 1920 by 1080.",
});

const fineParams = {
  fine: param.boolean(false, {
    restart: true,
    added: true,
    help: "Runs the piece's fine form, which has a node for every pixel and is made for the GPU.",
  }),
};

/**
 * One piece in two forms, which its `fine` parameter chooses between. The fine form never reads its weights, so
 * they can stay on the GPU. A parameter that both declare is the coarse form's; any other shows only with its own.
 */
export function withFineForm<P extends Params, State, Q extends Params, FineState>(
  coarse: Sketch<P, State>,
  fine: Sketch<Q, FineState>,
): Sketch {
  const forms = [coarse, fine] as unknown as Sketch[];
  const formOf = (values: Values): Sketch => forms[Number(values.fine)];
  const own = (form: Sketch, other: Sketch): Params =>
    Object.fromEntries(
      Object.entries(form.params).map(([key, declared]) => {
        if (Object.hasOwn(other.params, key)) return [key, forms[0].params[key]];
        const when = (values: Values): boolean =>
          formOf(values) === form && (declared.when?.(values) ?? true);
        return [key, { ...declared, when, ...(form === forms[1] && { added: true }) }];
      }),
    );
  const finePresets = Object.entries(fine.presets ?? {}).map(([name, values]) => [
    name,
    { fine: true, backend: "gpu", ...values },
  ]);
  return {
    ...forms[0],
    params: { ...own(forms[0], forms[1]), ...own(forms[1], forms[0]), ...fineParams },
    presets: { ...coarse.presets, ...Object.fromEntries(finePresets) },
    stage: (params: ValuesOf<Params>) => formOf(params).stage?.(params),
    setup: (context) => formOf(context.params).setup(context),
    step: (state, context) => formOf(context.params).step(state, context),
    draw: (p, state, context) => formOf(context.params).draw(p, state, context),
  };
}

/** A piece's values as the CPU can play them. */
export function fitToCpu(values: Values): Values {
  const fits = values.fine === true && { fineness: Math.min(Number(values.fineness), CPU_FINENESS) };
  return { ...values, ...fits, backend: "cpu" };
}

/**
 * The radius in nodes at some heat. `cold` is in nodes at a fineness of 1440, and shrinks less than the map does, so
 * that a coarse one stays smooth. `hot` is a share of the fineness.
 */
export function radiusFor(fineness: number, cold: number, hot: number, heat: number): number {
  const tightest = cold * Math.sqrt(fineness / 1440);
  return logLerp(tightest, Math.max(tightest, hot * fineness), heat);
}

/** How many rows a node hears in a tick, where there are enough to be had. */
const COVER = 1;
const [FEWEST, MOST] = [48, 16_384];

/**
 * The rows to draw for one tick, and the rate to train on them at, for nodes to go about `share` of the way to
 * where those rows pull them. The cost is then the same at any radius, and the look at any size.
 */
export function pace(
  { size }: Pick<Som, "size">,
  radius: number,
  share: number,
): { count: number; rate: number } {
  const neighborhoods = size / (TAU * radius * radius);
  const count = Math.round(clamp(COVER * neighborhoods, FEWEST, Math.max(FEWEST, Math.min(MOST, size / 32))));
  return { count, rate: Math.min(1, (share * neighborhoods) / count) };
}
