import type { PlayingClip } from "../../sketch/run/playing-clip.ts";
import type { Param, Params, Values } from "../../sketch/params/param.ts";
import type { Sketches } from "../../sketch/sketch.ts";

/** A parameter of the composition itself, which outlasts any piece. */
export type GlobalParam = Param & {
  /** Scenes and undo leave it out, as they do a sound level or a blackout. */
  readonly transient?: boolean;
  /** Validates structured text of any length, in place of `readValue`. It throws, or returns the text to store. */
  readonly read?: (text: string, sketches: Sketches) => string;
  /** The ids of the files that a value names. */
  readonly mediaIds?: (text: string, sketches: Sketches) => string[];
};

/** What a modulator may look at. */
export interface ModulationContext {
  /** The composition's own parameters, including the modulator's. */
  readonly globals: Values;
  /** The present piece's declarations. */
  readonly params: Params;
  /** Beats gone by at the tempo. */
  readonly beat: number;
  /** The clip that is playing, whose sound can be heard. */
  readonly clip?: PlayingClip;
}

/** Something that moves parameters by itself, tick by tick, and logs nothing. */
export interface Modulator<State = unknown> {
  /** The globals it reads. Whatever it needs from outside, such as a sound level, arrives as one. */
  readonly params: Readonly<Record<string, GlobalParam>>;
  /** Its state: plain data, which snapshots and hashes cover. */
  start(): State;
  /** Called with each key that an event sets by name, a global or the piece's, just after it is set. */
  onSet?(state: State, key: string, context: ModulationContext): void;
  /** Moves on by one tick, after the piece has. It may return settings to apply without logging, such as a cue. */
  step?(state: State, context: ModulationContext): Values | void;
  /**
   * Returns values that override some of `values`, and changes nothing. Numbers are then clamped, and keys that the
   * piece lacks, or that would restart it, are ignored.
   */
  drive(state: State, values: Values, context: ModulationContext): Values | void;
}
