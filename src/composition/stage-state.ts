import type { Composition } from "./composition.ts";

/** Where a performance stands. A scene leaves this out, but a reload or a recovery must not lose it. */
export interface StageState {
  readonly blackout: boolean;
  readonly freeze: boolean;
  /** The cue that it last went to. */
  readonly cue?: number;
}

export const stageStateOf = ({ globals, lastCue }: Composition): StageState => ({
  blackout: globals.blackout === true,
  freeze: globals.freeze === true,
  cue: lastCue,
});

export function restoreStageState(composition: Composition, { blackout, freeze, cue }: StageState): void {
  composition.set({ blackout, freeze });
  composition.lastCue = cue;
}
