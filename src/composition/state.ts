import { TICK_RATE, ticksOf } from "../sketch/clock.ts";
import type { Params, Values } from "../sketch/params/param.ts";
import type { Run } from "../sketch/run/run.ts";
import type { ShowClock } from "../formats/scene/scene-file.ts";
import { paramsOf, readValues } from "../sketch/params/settings.ts";
import { DEFAULT_DESK, deskParams } from "./globals.ts";
import type { Feed } from "./feed.ts";
import type { ModulationContext } from "./modulators/modulator.ts";
import { MODULATORS } from "./modulators/index.ts";
import { type Morphs, morphedValues, type Progress, stepMorphs } from "./morph.ts";
import type { TimelineState } from "./modulators/timeline.ts";

/** All of a show's state but its runs. */
export interface CompositionState {
  tick: number;
  beat: number;
  desk: Values;
  morphs: Morphs;
  /** The crossfade, and the values that the outgoing piece was driven by as it left. */
  fade: (Progress & { readonly driven: Values }) | null;
  feed: Feed | null;
  modulators: Record<string, unknown>;
}

const contextOf = ({ desk, beat }: CompositionState, params: Params): ModulationContext => ({
  desk,
  params,
  beat,
});

/** The state at tick 0. */
export function startState(): CompositionState {
  const modulators = Object.fromEntries(
    Object.entries(MODULATORS).map(([name, { start }]) => [name, start()]),
  );
  return { tick: 0, beat: 0, desk: DEFAULT_DESK, morphs: {}, fade: null, feed: null, modulators };
}

/** Moves the state on by a tick, and returns the settings that its modulators ask for. */
export function stepState(state: CompositionState, params: Params): Values[] {
  stepMorphs(state.morphs);
  if (state.fade && ++state.fade.done >= state.fade.ticks) state.fade = null;
  state.beat += Number(state.desk.tempo) / (60 * TICK_RATE);
  state.tick++;
  const asked = Object.entries(MODULATORS).map(([name, { step }]) =>
    step?.(state.modulators[name], contextOf(state, params)),
  );
  const pressed = Object.keys(state.desk).filter(
    (key) => deskParams[key].kind === "trigger" && state.desk[key],
  );
  if (pressed.length > 0)
    state.desk = { ...state.desk, ...Object.fromEntries(pressed.map((key) => [key, false])) };
  return asked.filter((settings) => settings !== undefined);
}

/** Tells the modulators which keys the hand has set. */
export function touch(state: CompositionState, keys: readonly string[], params: Params): void {
  for (const [name, modulator] of Object.entries(MODULATORS))
    for (const key of keys) modulator.touch?.(state.modulators[name], key, contextOf(state, params));
}

/** Puts the beat and the timeline where a saved clock has them. */
export function wind(state: CompositionState, clock?: ShowClock): void {
  if (!clock) return;
  state.beat = clock.beat;
  (state.modulators.timeline as TimelineState).position = ticksOf(clock.timeline);
}

/** The values that morphs and modulators lay over those that were set in a run. */
export function drivenValues(state: CompositionState, { sketch, values }: Run): Values {
  const params = paramsOf(sketch);
  const context = contextOf(state, params);
  let driven = morphedValues(state.morphs, params, values);
  for (const [name, { drive }] of Object.entries(MODULATORS)) {
    const moved = Object.entries(drive(state.modulators[name], { ...values, ...driven }, context) ?? {});
    const usable = moved.filter(([key]) => Object.hasOwn(params, key) && !params[key].restart);
    driven = { ...driven, ...readValues(sketch, Object.fromEntries(usable), true) };
  }
  return driven;
}
