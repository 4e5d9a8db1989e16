// Brings what version 1 stored up to date. version-1.json holds that version's defaults and presets.

import { decode } from "@msgpack/msgpack";
import { CUE_KEYS, readCue } from "../composition/cue.ts";
import { DEFAULT_GLOBALS } from "../composition/globals.ts";
import { FIRST_DEFAULTS } from "../composition/modulators/sound.ts";
import type { StoredComposition, StoredMixer, StoredRun } from "../composition/snapshot.ts";
import type { CompositionState } from "../composition/state.ts";
import { defaultsOf, type Value, type Values } from "../sketch/params/param.ts";
import { fittingValues, sharedParamsFor } from "../sketch/params/settings.ts";
import type { Scene } from "../sketch/run/scene.ts";
import type { Sketch, Sketches } from "../sketch/sketch.ts";
import released from "./version-1.json";
import { ADDED_SINCE_1 } from "./version-1.ts";

const PIECES = new Map<string, { usesSource: boolean; defaults: Values; presets: Record<string, Values> }>(
  Object.entries(released),
);

/** A version 1 scene kept its starting values and each change since. */
export interface SceneHistory {
  readonly values: Values;
  readonly events: readonly { readonly tick: number; readonly key: string; readonly value: Value }[];
}

/** Fills in each missing value as version 1 had it, so that a built-in piece plays as it did. */
export function upgradeValues(piece: string, values: Values): Values {
  const old = PIECES.get(piece);
  if (!old) return values;
  return { ...defaultsOf(sharedParamsFor(old)), ...old.defaults, ...ADDED_SINCE_1[piece], ...values };
}

/** A scene with the values that it had at its own tick. */
export function upgradeScene({ piece, seed, tick, values, events }: Scene & SceneHistory): {
  scene: Scene;
  history: SceneHistory;
} {
  const history = {
    values: upgradeValues(piece, values),
    events: events.filter((event) => event.tick <= tick),
  };
  const changes = Object.fromEntries(history.events.map(({ key, value }) => [key, value]));
  return { scene: { piece, seed, tick, values: { ...history.values, ...changes } }, history };
}

/** A version 1 cue held only the values that differed from the defaults. */
export function upgradeCues(globals: Values): Values {
  const upgrade = (key: string): [string, string] => {
    const cue = readCue(String(globals[key]));
    return [key, JSON.stringify({ ...cue, values: upgradeValues(cue.piece, cue.values) })];
  };
  return { ...globals, ...Object.fromEntries(CUE_KEYS.filter((key) => globals[key]).map(upgrade)) };
}

/** A scene file leaves out globals that are at their defaults, so it records today's for those that have changed. */
export const CHANGED_DEFAULTS: Values = Object.fromEntries(
  Object.keys(FIRST_DEFAULTS).map((key) => [key, DEFAULT_GLOBALS[key]]),
);

/** A scene file's globals, with each of the defaults that it was saved under that is no longer one. */
export function withOldDefaults(globals: Values | undefined, recorded?: Values): Values | undefined {
  const old = Object.entries(FIRST_DEFAULTS)
    .map(([key, first]) => [key, recorded?.[key] ?? first] as const)
    .filter(([key, value]) => value !== DEFAULT_GLOBALS[key]);
  return old.length > 0 ? { ...Object.fromEntries(old), ...globals } : globals;
}

/** The pieces with their old defaults and presets, for a log whose events name a piece or a preset. */
export function asInVersion1(sketches: Sketches): Sketches {
  const asItWas = ([piece, sketch]: [string, Sketch]): [string, Sketch] => {
    const old = PIECES.get(piece);
    // An artist's own sketch, which has a hash, may have taken a built-in piece's id.
    if (!old || "hash" in sketch) return [piece, sketch];
    const presets = Object.entries(old.presets).map(([name, values]) => [
      name,
      fittingValues(sketch, values),
    ]);
    const defaults = fittingValues(sketch, upgradeValues(piece, {}));
    return [piece, { ...sketch, defaults, presets: Object.fromEntries(presets) }];
  };
  return new Map([...sketches].map(asItWas));
}

/** The values inside a version 1 world. Decoding without our codec skips its maps. */
export const valuesInWorld = (world: Uint8Array): Values | undefined =>
  (decode(world, { maxArrayLength: world.length }) as { values?: Values }).values;

/** Whether a scene's snapshot is a lone world, as version 1 stored it. */
export const isVersion1 = (snapshot: Uint8Array): boolean => valuesInWorld(snapshot) !== undefined;

/** The tick of a composition's snapshot of any version, if it is one. */
export function tickOfSnapshot(snapshot: Uint8Array): unknown {
  try {
    const decoded = decode(snapshot, { maxArrayLength: snapshot.length });
    return (Array.isArray(decoded) ? decoded[0] : (decoded as StoredComposition).state).tick;
  } catch {
    return undefined;
  }
}

type OldState = Omit<CompositionState, "globals"> &
  Pick<StoredMixer, "morphs"> & { desk: Values; fade: Omit<NonNullable<StoredMixer["fade"]>, "from"> | null };

/** A decoded snapshot of a composition. Version 1's was a list: the state, and then each run's scene and world. */
export function upgradeSnapshot(decoded: unknown): StoredComposition {
  if (!Array.isArray(decoded)) return decoded as StoredComposition;
  const [{ tick, beat, desk, feed, modulators, morphs, fade }, ...runs] = decoded as [
    OldState,
    ...[Scene, Uint8Array][],
  ];
  const [run, from] = runs.map(([{ piece, seed, tick: at }, world]): StoredRun => ({
    scene: { piece, seed, tick: at, values: upgradeValues(piece, valuesInWorld(world)!) },
    world,
  }));
  return {
    state: { tick, beat, globals: upgradeCues(desk), feed, modulators },
    mixer: { run, morphs, ...(fade && { fade: { ...fade, from } }) },
  };
}
