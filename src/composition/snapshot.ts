import type { Values } from "../sketch/params/param.ts";
import type { Run } from "../sketch/run/run.ts";
import type { Scene } from "../sketch/run/scene.ts";
import { Mixer } from "./mixer.ts";
import type { Morphs, Progress } from "./morph.ts";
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

export function restoreMixer({ run, morphs, fade }: StoredMixer, restore: (run: StoredRun) => Run): Mixer {
  const fainter = fade?.fainter && { ...fade.fainter, from: restore(fade.fainter.from) };
  return new Mixer(restore(run), morphs, fade && { ...fade, from: restore(fade.from), fainter });
}
