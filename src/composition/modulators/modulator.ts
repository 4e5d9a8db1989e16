import type { Param, Params, Values } from "../../sketch/params/param.ts";
import type { Sketches } from "../../sketch/sketch.ts";

/** A setting of the show itself, which outlasts any piece. */
export type GlobalParam = Param & {
  /** It belongs to the moment, as a sound level does: scenes leave it out, and it reports no change. */
  readonly passing?: boolean;
  /** Checks structured text, of any length, in place of the usual reading. It throws, or gives the text to keep. */
  readonly read?: (text: string, sketches: Sketches) => string;
  /** The ids of the files that a value names. */
  readonly mediaIds?: (text: string, sketches: Sketches) => string[];
};

/** What a modulator may look at. */
export interface ModulationContext {
  /** The show's own settings, the modulator's among them. */
  readonly globals: Values;
  /** The present piece's declarations. */
  readonly params: Params;
  /** Beats gone by at the tempo. */
  readonly beat: number;
}

/** Something that moves parameters by itself, tick by tick, and logs nothing. */
export interface Modulator<State = unknown> {
  /** The globals it reads. Whatever it needs from outside, such as a sound level, arrives as one. */
  readonly params: Readonly<Record<string, GlobalParam>>;
  /** Its state: plain data, which snapshots and hashes cover. */
  start(): State;
  /** Hears each key that an event sets, the globals or the piece's, just after it is set. */
  touch?(state: State, key: string, context: ModulationContext): void;
  /** Moves on by one tick, after the piece has. What it returns is set as if by hand, but not logged: a cue, say. */
  step?(state: State, context: ModulationContext): Values | void;
  /**
   * The piece's values to use in place of some of `values`, changing nothing. Numbers are held to range; keys
   * that the piece lacks, or that would start it again, are passed over.
   */
  drive(state: State, values: Values, context: ModulationContext): Values | void;
}
