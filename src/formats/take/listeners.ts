import { bytesToHex } from "@noble/hashes/utils";
import type { Composition } from "../../composition/composition.ts";
import { HASH_BYTES } from "../../sketch/run/state.ts";
import type { BmuRecorder } from "../../som/bmu-log.ts";

// A composition may be written to several takes at once: a recording, and one for each view.

/** What a take's writer needs to be told. */
export type Listener = Required<Pick<Composition, "onEvents">> & { readonly bmuRecorder: BmuRecorder };

const listeners = new WeakMap<Composition, Set<Listener>>();
const hashes = new WeakMap<Composition, { readonly tick: number; readonly hash: Promise<string> }>();

/** Adds a listener to a composition, and returns a function that removes it. */
export function listen(composition: Composition, listener: Listener): () => void {
  const all = (listeners.get(composition) ?? new Set()).add(listener);
  listeners.set(composition, all);
  composition.onEvents = (...logged) => all.forEach(({ onEvents }) => onEvents(...logged));
  composition.bmuRecorder = { record: (bmus) => all.forEach(({ bmuRecorder }) => bmuRecorder.record(bmus)) };
  return () => {
    if (!all.delete(listener) || all.size > 0) return;
    composition.flush();
    composition.onEvents = composition.bmuRecorder = undefined;
  };
}

/** The hash of a composition that has just stepped, made once for all its takes. */
export function hashAfterStep(composition: Composition): Promise<string> {
  const { tick } = composition;
  if (hashes.get(composition)?.tick !== tick) {
    // The platform hashes off this thread, where `hashOf` would hold up a frame.
    const digest = crypto.subtle.digest("SHA-256", composition.fingerprint() as BufferSource);
    hashes.set(composition, {
      tick,
      hash: digest.then((sum) => bytesToHex(new Uint8Array(sum, 0, HASH_BYTES))),
    });
  }
  return hashes.get(composition)!.hash;
}
