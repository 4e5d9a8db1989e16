import { expect, test } from "vitest";
import { keepMoment, mixMoments } from "../../src/sketch/run/moment.ts";
import { Composition } from "../../src/composition/composition.ts";
import { encodeState } from "../../src/sketch/run/state.ts";
import { createView } from "../../src/sketch/view.ts";
import { start } from "../helpers/sketches.js";

test("a change counts from its tick on, and a button for one tick", () => {
  const run = start();
  run.seek(3);
  run.set({ speed: 10, kick: true });
  run.seek(5);
  expect(run.moment().state).toMatchObject({ total: 23, kicks: 1 });
});

test("restarting repeats a seed, and another seed differs", () => {
  const hashes = [{}, {}, { seed: 2 }].map((settings) => {
    const composition = new Composition(start(settings));
    composition.run.seek(9);
    composition.set({ seed: composition.run.seed });
    const { run } = composition;
    run.seek(4);
    return run.hash();
  });
  expect(hashes[0]).toBe(hashes[1]);
  expect(hashes[0]).not.toBe(hashes[2]);
});

test("a live value is held to its range, and a refused change changes nothing", () => {
  const run = start();
  run.set({ speed: 99 });
  expect(run.values.speed).toBe(10);
  const before = run.hash();
  expect(() => run.set({ speed: 3, look: "plaid" })).toThrow('look must be one of dots, lines, not "plaid"');
  expect(() => run.set({ source: "nowhere" })).toThrow("nowhere");
  const composition = new Composition(run);
  expect(() => composition.set({ side: 3, source: "nowhere" })).toThrow("nowhere");
  expect(composition.run).toBe(run);
  expect(run.hash()).toBe(before);
});

test("framing follows the artist to the next piece, and tuning does not", () => {
  const composition = new Composition(start({ "frame.margin": 0.2, "heat.cooling": 3, speed: 5 }));
  composition.set({ piece: "other" });
  expect(composition.run.values).toMatchObject({ "frame.margin": 0.2, "heat.cooling": 12, speed: 1 });
});

test("heat falls, rests, rises by itself, and answers reheat", () => {
  const run = start({ "heat.cooling": 1, "heat.hold": 1, "heat.peak": 0.5 });
  const heatAt = (seconds) => (run.seek(seconds * 60), run.moment().heat);
  expect(heatAt(0.5)).toBeCloseTo(0.5);
  expect(heatAt(1.5)).toBe(0);
  expect(heatAt(5)).toBeCloseTo(0.5, 1);
  expect(heatAt(6)).toBe(0);
  run.set({ reheat: true });
  expect(heatAt(7)).toBeCloseTo(1, 1);
});

test("a moment between two ticks mixes numbers, arrays and weights", () => {
  const run = start({ speed: 4 });
  const before = keepMoment(run.moment());
  run.step();
  const after = run.moment();
  const { state, time } = mixMoments(before, after, 0.25);
  expect([state.total, state.marks[0], time * 60]).toEqual([1, 1, 0.25]);
  const [from, to] = [before, after].map((moment) => moment.state.som.weights()[0]);
  expect(from).not.toBe(to);
  expect(state.som.weights()[0]).toBeCloseTo(0.75 * from + 0.25 * to, 6);
});

test("state that would not survive a snapshot is refused by name", () => {
  expect(() => encodeState({ seen: new Set() })).toThrow("holds a Set");
});

test("a view never stretches: a square fits a wide frame, and 3:2 fills it", () => {
  const values = { "frame.fit": "auto", "frame.margin": 0.05 };
  const square = createView(16 / 9, { left: 0, top: 0, width: 1, height: 1 }, values);
  expect([square.y(0), square.y(1), square.x(1) - square.x(0)].map(Math.round)).toEqual([50, 950, 900]);
  const wide = createView(16 / 9, { left: 0, top: 1 / 6, width: 1, height: 2 / 3 }, values);
  expect([wide.x(0), wide.x(1), wide.y(0.5)].map(Math.round)).toEqual([0, 1778, 500]);
});
