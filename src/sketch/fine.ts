import { type NumberParam, param, type Params, type Values, type ValuesOf } from "./params/param.ts";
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
        return [key, { ...declared, when }];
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
    isFine: (params: ValuesOf<Params>) => params.fine === true,
    stage: (params: ValuesOf<Params>) => formOf(params).stage?.(params),
    setup: (context) => formOf(context.params).setup(context),
    step: (state, context) => formOf(context.params).step(state, context),
    draw: (p, state, context) => formOf(context.params).draw(p, state, context),
  };
}

/** A piece's values as the CPU can play them. */
export function fitToCpu(sketch: Sketch, values: Values): Values {
  const fits = sketch.isFine?.(values) && { fineness: Math.min(Number(values.fineness), CPU_FINENESS) };
  return { ...values, ...fits, backend: "cpu" };
}
