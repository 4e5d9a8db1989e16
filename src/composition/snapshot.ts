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

export interface StoredMixer {
  readonly run: StoredRun;
  readonly morphs: Morphs;
  readonly fade?: Progress & { readonly from: StoredRun; readonly driven: Values };
}

/** A whole composition as plain data. Encoded, it is a snapshot. */
export interface StoredComposition {
  readonly state: CompositionState;
  readonly mixer: StoredMixer;
}

export function storeMixer({ run, morphs, fade }: Mixer, encode: (run: Run) => Uint8Array): StoredMixer {
  const store = (each: Run): StoredRun => ({ scene: each.scene(), world: encode(each) });
  return {
    run: store(run),
    morphs,
    fade: fade && { from: store(fade.from), driven: fade.driven, done: fade.done, ticks: fade.ticks },
  };
}

export const restoreMixer = ({ run, morphs, fade }: StoredMixer, restore: (run: StoredRun) => Run): Mixer =>
  new Mixer(restore(run), morphs, fade && { ...fade, from: restore(fade.from) });
