import type { Values } from "../params/param.ts";

/** How long a plain sketch runs for a still, or for a picture that another piece learns from. */
export const STILL_SECONDS = 5;

/** One classic script of a plain sketch. */
export interface PlainScript {
  /** Its path in the artist's folder. */
  readonly file: string;
  readonly code: string;
  /** A source map, if the code was compiled. */
  readonly map?: string;
}

/** A call that makes a control, as the compiler found it: `somscape.control`, or `createSlider` or the like. */
export interface ControlCall {
  readonly call: string;
  readonly given: readonly unknown[];
  /** Its file and line. */
  readonly place: string;
  /** The variable that takes its result. */
  readonly name?: string;
  /** Whether it runs only as the sketch starts. */
  readonly once: boolean;
}

/** One of p5's own controls, whose element follows the parameter `key`. */
export interface PlainWidget extends ControlCall {
  readonly key: string;
}

/** An ordinary p5 sketch, with all that it needs in order to run. Plain data. */
export interface PlainProgram {
  /** The sketch's main file, for errors that have no line. */
  readonly file: string;
  readonly scripts: readonly PlainScript[];
  /** The body of its page, without the scripts. */
  readonly html: string;
  /** A data URL for each file that it loads, by the path that it uses. */
  readonly files: Readonly<Record<string, string>>;
  readonly widgets: readonly PlainWidget[];
  /** What its code mentions: the source, the pointer, the keys, the window's size, and `pixelDensity()`'s value. */
  readonly uses: Readonly<Record<"source" | "pointer" | "keys" | "window" | "density", boolean>>;
}

/** What the compiler reads from a plain sketch's text. */
export interface PlainDeclarations {
  readonly title: string;
  readonly about?: string;
  readonly controls: readonly ControlCall[];
  readonly defaults?: Values;
  readonly presets?: Readonly<Record<string, Values>>;
}
