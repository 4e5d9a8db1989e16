import * as z from "zod/mini";
import type { Values } from "../sketch/params/param.ts";
import { fittingValues } from "../sketch/params/settings.ts";
import { valueSchema } from "../sketch/params/value-schema.ts";
import { Run } from "../sketch/run/run.ts";
import type { Scene } from "../sketch/run/scene.ts";
import type { Sketches } from "../sketch/sketch.ts";
import type { Library } from "../sources/media.ts";
import { fitScene } from "./fit.ts";
import { Mixer } from "./mixer.ts";
import { type Morphs, morphsSchema, type Progress, progressSchema } from "./morph.ts";
import type { CompositionState } from "./state.ts";

/** A run as plain data: its settings, and its encoded world. */
export interface StoredRun {
  readonly scene: Scene;
  readonly world: Uint8Array;
}

interface Leaving {
  readonly from: StoredRun;
  readonly driven: Values;
}

export interface StoredMixer {
  readonly run: StoredRun;
  readonly morphs: Morphs;
  readonly fade?: Progress & Leaving & { readonly fainter?: Leaving & { readonly share: number } };
}

/** A whole composition as plain data. Encoded, it is a snapshot. */
export interface StoredComposition {
  readonly state: CompositionState;
  readonly mixer: StoredMixer;
}

const [count, values] = [z.int().check(z.nonnegative()), z.record(z.string(), valueSchema)];
export const sceneSchema = z.object({ piece: z.string(), seed: count, tick: count, values });
const storedRun = z.object({ scene: sceneSchema, world: z.instanceof(Uint8Array) });
const leaving = { from: storedRun, driven: values };
const fainterSchema = z.optional(z.object({ ...leaving, share: z.number().check(z.gte(0), z.lte(1)) }));
export const storedMixer = z.object({
  run: storedRun,
  morphs: morphsSchema,
  fade: z.optional(z.extend(progressSchema, { ...leaving, fainter: fainterSchema })),
});

/** A mixer as plain data. Unless it is `whole`, it leaves out the fainter piece, which is only drawn. */
export function storeMixer(
  { run, morphs, fade }: Mixer,
  encode: (run: Run) => Uint8Array,
  whole: boolean,
): StoredMixer {
  const store = (each: Run): StoredRun => ({ scene: each.scene(), world: encode(each) });
  const fainter = whole ? fade?.fainter && { ...fade.fainter, from: store(fade.fainter.from) } : undefined;
  return {
    run: store(run),
    morphs,
    fade: fade && {
      from: store(fade.from),
      driven: fade.driven,
      done: fade.done,
      ticks: fade.ticks,
      fainter,
    },
  };
}

/** A stored mixer's runs, the present one first. */
export const storedRuns = ({ run, fade }: StoredMixer): StoredRun[] =>
  [run, fade?.from, fade?.fainter?.from].filter((each) => each !== undefined);

export const restoreRun = ({ scene, world }: StoredRun, sketches: Sketches, library: Library): Run =>
  new Run(fitScene(sketches, scene), sketches, library, world);

/** A mixer from a stored one that may come from a file, without whatever no longer fits its pieces. */
export function restoreMixer(stored: StoredMixer, restore: (run: StoredRun) => Run): Mixer {
  storedMixer.parse(stored);
  const restoreSide = <Side extends Leaving>(side: Side) => {
    const from = restore(side.from);
    return { ...side, from, driven: fittingValues(from.sketch, side.driven) };
  };
  const { run, morphs, fade } = stored;
  const fainter = fade?.fainter && restoreSide(fade.fainter);
  const mixer = new Mixer(restore(run), {}, fade && { ...restoreSide(fade), fainter });
  mixer.resumeMorphs(morphs);
  return mixer;
}
