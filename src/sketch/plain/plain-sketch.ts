import type { Params } from "../params/param.ts";
import type { Sketch } from "../sketch.ts";
import { readControls } from "./controls.ts";
import { addInput, addTick, type Journal, startJournal } from "./journal.ts";
import type { PlainDeclarations, PlainProgram } from "./program.ts";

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
