// Some changes show only as the piece steps: a new photo must be learned, and a button is read by the next step.
// After one of those, a paused player runs ahead as fast as it can until the change shows. These are ordinary ticks,
// so a take replays them.

import type { Composition } from "../../composition/composition.ts";
import { TICK_RATE } from "../../sketch/clock.ts";
import type { Values } from "../../sketch/params/param.ts";
import { paramsOf } from "../../sketch/params/settings.ts";
import type { Run } from "../../sketch/run/run.ts";
import { nameSource } from "../../sketch/run/world.ts";
import { sourceParams } from "../../sketch/source/source-params.ts";
import { NO_PIECE, splitLayerKey } from "../../sketch/params/layers.ts";
import { SWAP } from "../../sketch/run/plan.ts";

/** The ticks that a click or a button takes to show, and the most that a map is given to cool. */
const [REACTION, LONGEST_COOLING] = [TICK_RATE, 30 * TICK_RATE];

/** What a change needs in order to show: a second of ticks, or a map that has finished training. */
export type Need = "reaction" | "training";

/** How far a paused run has to go, in its own ticks. */
export interface CatchUp {
  readonly run: Run;
  until: number;
  /** When the training began, if it must be finished. */
  readonly trainingSince?: number;
}

/** What some settings will need once they are set, or nothing if the next drawing shows them. */
export function needOf(composition: Composition, settings: Values): Need | undefined {
  const { piece, sketch, values } = composition.run;
  const { scene, changes } = composition.plan(settings);
  const changed = Object.keys(changes).filter((key) => changes[key] !== values[key]);
  // A camera sends no frames while paused, so there would be nothing to learn.
  if ((changes.source ?? values.source) === "live") return undefined;
  if (nameSource({ ...values, ...changes }) !== nameSource(values)) return "training";
  if (changed.some((key) => /^layer\.\d\.(piece|source)$/.test(key) && changes[key] !== NO_PIECE))
    return "training";
  if (SWAP in settings) return undefined;
  if (scene) {
    const isNewLook = scene.piece !== piece || Object.keys(settings).some((key) => /^cue$|preset$/.test(key));
    // Restart, a new seed or a setting that restarts the piece shows as tick 0, from which the artist can step.
    return isNewLook || (sketch.isTraining && changed.length > 0) ? "training" : undefined;
  }
  const actsInSteps = (key: string): boolean =>
    splitLayerKey(key)[1] in sourceParams ||
    /(heat\.level|clip\.from)$/.test(key) ||
    paramsOf(sketch)[key].kind === "trigger" ||
    ((sketch.press ?? sketch.plain) !== undefined && key in sketch.params);
  return changed.some(actsInSteps) ? "reaction" : undefined;
}

/** The catch-up for a change that has just been made, which includes what is left of the `last` one. */
export function startCatchUp(run: Run, need: Need, last?: CatchUp): CatchUp {
  const unfinished = last?.run === run ? last.trainingSince : undefined;
  return { run, until: run.tick + REACTION, trainingSince: need === "training" ? run.tick : unfinished };
}

function isTraining({ sketch, state, world }: Run, ticks: number): boolean {
  if (sketch.isTraining) return sketch.isTraining(state);
  return sketch.usesSource !== false && world.heat.level > 0 && ticks < LONGEST_COOLING;
}

/** Whether a composition has further to go. Call it once for each step. */
export function isBehind(catchUp: CatchUp, { run, globals }: Composition): boolean {
  if (run !== catchUp.run || globals.freeze) return false;
  const since = catchUp.trainingSince;
  if (since !== undefined && [run, ...run.layers.values()].some((each) => isTraining(each, run.tick - since)))
    catchUp.until = run.tick + REACTION;
  return run.tick < catchUp.until;
}
