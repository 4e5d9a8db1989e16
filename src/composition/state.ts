import { TICK_RATE } from "../sketch/clock.ts";
import type { Values } from "../sketch/params/param.ts";
import { readValues } from "../sketch/params/settings.ts";
import { leadingClip } from "../sketch/run/playing-clip.ts";
import type { Feed } from "./feed.ts";
import { DEFAULT_GLOBALS, globalParams } from "./globals.ts";
import type { Mixer } from "./mixer.ts";
import { MODULATORS } from "./modulators/index.ts";
import type { ModulationContext } from "./modulators/modulator.ts";

/** All of a composition's state but its mixer. */
export interface CompositionState {
  tick: number;
  beat: number;
  globals: Values;
  feed: Feed | null;
  modulators: Record<string, unknown>;
}

const contextOf = ({ globals, beat }: CompositionState, mixer: Mixer): ModulationContext => ({
  globals,
  params: mixer.params,
  beat,
  clip: leadingClip(mixer.run),
});

/** The state at tick 0. */
export function startState(): CompositionState {
  const modulators = Object.fromEntries(
    Object.entries(MODULATORS).map(([name, { start }]) => [name, start()]),
  );
  return { tick: 0, beat: 0, globals: DEFAULT_GLOBALS, feed: null, modulators };
}

/** Moves the state on by a tick, and returns the settings that its modulators ask for. */
export function stepState(state: CompositionState, mixer: Mixer): Values[] {
  state.beat += Number(state.globals.tempo) / (60 * TICK_RATE);
  state.tick++;
  const asked = Object.entries(MODULATORS).map(([name, { step }]) =>
    step?.(state.modulators[name], contextOf(state, mixer)),
  );
  const pressed = Object.keys(state.globals).filter(
    (key) => globalParams[key].kind === "trigger" && state.globals[key],
  );
  if (pressed.length > 0)
    state.globals = { ...state.globals, ...Object.fromEntries(pressed.map((key) => [key, false])) };
  return asked.filter((settings) => settings !== undefined);
}

/** Tells the modulators which keys have just been set. */
export function notifyModulators(state: CompositionState, keys: readonly string[], mixer: Mixer): void {
  for (const [name, modulator] of Object.entries(MODULATORS))
    for (const key of keys) modulator.onSet?.(state.modulators[name], key, contextOf(state, mixer));
}

/** The values that a mixer's morphs, and then the named modulators, put in place of those that were set. */
export function drivenValues(state: CompositionState, mixer: Mixer, names = Object.keys(MODULATORS)): Values {
  const { params, run } = mixer;
  const context = contextOf(state, mixer);
  let driven = mixer.morphed;
  for (const name of names) {
    const moved = MODULATORS[name].drive(state.modulators[name], { ...run.values, ...driven }, context);
    const usable = Object.entries(moved ?? {}).filter(
      ([key]) => Object.hasOwn(params, key) && !params[key].restart,
    );
    driven = { ...driven, ...readValues(run.sketch, Object.fromEntries(usable), true) };
  }
  return driven;
}
