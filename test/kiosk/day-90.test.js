import { expect, test } from "vitest";
import { sketches as builtIn } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Composition } from "../../src/composition/composition.ts";
import { decodeState, encodeState, hashOf } from "../../src/sketch/run/state.ts";
import { LIGHT } from "../bench/soak/light.js";
import { start } from "../helpers/sketches.js";
import { library } from "../helpers/library.js";

/** Every round of work that a piece spreads over its ticks divides this, and so does a fractal's drift. */
const PERIOD = 3600;
const STEPS = 24;

// A drift is made of sines of the time, with no period of whole ticks, so pieces are given the time within one.
const periodic = (sketch) => ({
  ...sketch,
  step: (state, context) => sketch.step(state, { ...context, time: (context.tick % PERIOD) / 60 }),
});
const sketches = new Map([...builtIn].map(([id, sketch]) => [id, periodic(sketch)]));

/** The state after some steps that begin at a tick, as if the piece had been running that long. */
function stateFrom(settings, tick) {
  const scene = createScene(sketches, settings);
  const world = decodeState(new Run(scene, sketches, library).snapshot());
  const run = new Run(scene, sketches, library, encodeState({ ...world, tick }));
  run.seek(tick + STEPS);
  const after = decodeState(run.snapshot());
  expect(after.tick).toBe(tick + STEPS);
  return hashOf(encodeState(after.state));
}

test.each([...sketches.keys()])(
  "%s steps across 2³¹ and 2³² ticks exactly as it does in its second minute",
  (piece) => {
    const settings = {
      piece,
      ...LIGHT[piece],
      ...(piece === "drape" && { "fractal.drift": 0.5 }),
    };
    for (const tick of [2 ** 31 - STEPS / 2, 2 ** 32 - STEPS / 2])
      expect(stateFrom(settings, tick)).toBe(stateFrom(settings, PERIOD + (tick % PERIOD)));
  },
);

test("a show crossfades across 2³² ticks, and its snapshot keeps the count", () => {
  const run = start();
  const snapshot = new Composition(run).snapshot({ tick: 2 ** 32 - 30 });
  const show = Composition.restore(snapshot, run.sketches, run.library);
  show.open(new Composition(start({ piece: "other" })), 1);
  for (let i = 0; i < 30; i++) show.step();
  expect(show.moment().fade.share).toBe(0.5);
  for (let i = 0; i < 30; i++) show.step();
  const restored = Composition.restore(show.snapshot(), run.sketches, run.library);
  expect([restored.tick, restored.runs.map(({ piece }) => piece)]).toEqual([2 ** 32 + 30, ["other"]]);
});

test("a checkpoint stops growing, though a setting changes every five minutes for 90 days", () => {
  const show = new Composition(start({ "fractal.detail": 240 }));
  const sizes = [];
  for (let change = 1; change <= 90 * 288; change++) {
    show.set({ speed: 1 + (change % 2) });
    show.flush();
    if (change % 2000 === 0) sizes.push(show.snapshot().length);
  }
  expect(sizes.at(-1)).toBe(sizes[0]);
});
