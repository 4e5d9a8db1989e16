import type { Params, Values } from "../params/param.ts";
import type { Sketch } from "../sketch.ts";
import { type ControlCall, type PlainWidget, readControls } from "./controls.ts";
import { addInput, addTick, type Journal, startJournal } from "./journal.ts";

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

/**
 * Makes a piece of a compiled plain p5 sketch. The sketch's own variables cannot be saved, so the piece's state is
 * a journal of all that was done to it, and drawing runs the sketch through that journal.
 */
export function plainSketch(
  { controls, ...declared }: PlainDeclarations,
  program: Omit<PlainProgram, "widgets">,
): Sketch<Params, Journal> {
  const { source, pointer, keys } = program.uses;
  const { params: own, widgets } = readControls(controls);
  return {
    ...declared,
    defaults: { "frame.fit": "fit", "frame.margin": 0, ...declared.defaults },
    usesSource: source,
    usesKeys: keys,
    params: own,
    plain: { ...program, widgets },
    setup: ({ params, random }) => startJournal(random.int(0x1_0000_0000), own, params),
    step: (journal, { params }) => addTick(journal, params),
    ...((pointer || keys) && { input: addInput }),
    draw() {},
  };
}
