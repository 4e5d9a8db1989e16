import { expect, test } from "vitest";
import { checkSketch } from "../../src/sketch/check-sketch.ts";
import { reviseRun } from "../../src/live/hot-reload/revise.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { param } from "../../src/index.ts";
import { library } from "../helpers/library.js";

const range = { min: 0, max: 10 };
const first = {
  title: "First",
  defaults: { source: "camera" },
  params: {
    a: param.number(1, range),
    b: param.number(1, range),
    c: param.choice("x", ["x", "y"]),
    side: param.int(3, { ...range, restart: true }),
  },
  setup: ({ params, createSom }) => ({
    som: createSom({ width: params.side, height: 3, dimensions: 2 }),
    inner: { count: 0, constant: 1 },
    trail: [],
    sizes: new Float32Array(2),
  }),
  step(state, { random }) {
    state.som.step([random.next(), random.next()], { rate: 0.1, radius: 1 });
    state.trail.push(++state.inner.count);
    state.sizes[0]++;
    state.late = true;
  },
  draw() {},
};

function edit(changes, settings = {}) {
  const sketches = new Map([["it", first]]);
  const run = new Run(createScene(sketches, { piece: "it" }), sketches, library);
  run.set(settings);
  run.seek(30);
  sketches.set("it", { ...first, ...changes });
  return { run, next: reviseRun(run, sketches) };
}
const stateOf = (run) => run.moment().state;

test("an edit to the drawing changes nothing in the state", () => {
  const { run, next } = edit({ draw: () => 1 }, { a: 2 });
  for (const each of [run, next]) each.seek(60);
  expect(next.hash()).toBe(run.hash());
});

test("the map outlasts added, removed and reshaped fields, even ones that use up random numbers first", () => {
  const { run, next } = edit({
    setup: (context) => ({
      jitter: context.random.next(),
      som: first.setup(context).som,
      inner: { count: 0, constant: 2, added: "new" },
      sizes: new Float32Array(3),
    }),
  });
  expect(next.tick).toBe(30);
  expect(stateOf(next).som.weights()).toEqual(stateOf(run).som.weights());
  expect({ ...stateOf(next), som: 0 }).toEqual({
    jitter: expect.any(Number),
    som: 0,
    inner: { count: 30, constant: 2, added: "new" },
    sizes: new Float32Array(3),
    late: true,
  });
});

test("moved controls stay, within their new ranges, and the rest take their new defaults", () => {
  const params = {
    ...first.params,
    a: param.number(2, { min: 0, max: 4 }),
    b: param.number(5, range),
    c: param.choice("z", ["z"]),
    d: param.boolean(true),
  };
  const { next } = edit({ params }, { a: 9, c: "y" });
  expect(next.values).toMatchObject({ a: 4, b: 5, c: "z", d: true });
  expect(stateOf(next).trail).toHaveLength(30);
});

test.each([
  [
    "a map of another shape",
    { setup: ({ createSom }) => ({ som: createSom({ width: 3, height: 3, dimensions: 4 }) }) },
  ],
  [
    "a new default that setup reads",
    { params: { ...first.params, side: param.int(5, { ...range, restart: true }) } },
  ],
])("%s starts the piece again", (_name, changes) => {
  expect(edit(changes).next.tick).toBe(0);
});

test("state that could not be saved is refused at once", () => {
  expect(() => edit({ setup: () => ({ seen: new Set() }) })).toThrow("holds a Set");
});

test.each([
  [{ draw: undefined }, "needs `draw`"],
  [{ params: { a: 3 } }, "Declare a with param"],
  [{ params: { a: param.number(3) } }, "a needs a min"],
  [{ params: { a: param.number(30, range) } }, "a must be a number from 0 to 10"],
  [{ params: { a: param.number(1, { ...range, scale: "log" }) } }, "a needs a min above 0"],
  [{ params: { seed: param.number(1, range) } }, 'cannot name a parameter "seed"'],
  [{ presets: { calm: { gone: 1 } } }, 'calm sets "gone"'],
])("a mistake in a declaration is named: %#", (changes, message) => {
  expect(() => checkSketch({ ...first, ...changes })).toThrow(message);
});
