import { afterEach, describe, expect, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { anneal, Som, startAnnealing } from "../../src/index.ts";
import { library, paintPicture } from "../helpers/library.js";

const forms = [...sketches].flatMap(([piece, { presets }]) =>
  Object.keys(presets)
    .filter((preset) => presets[preset].fine)
    .map((preset) => ({ piece, preset })),
);
const start = (settings) =>
  new Run(createScene(sketches, { ...settings, fineness: 64, backend: "cpu" }), sketches, library);

afterEach(() => vi.restoreAllMocks());

test("four pieces have a fine form", () => {
  expect([...new Set(forms.map(({ piece }) => piece))].sort()).toEqual(["palette", "tidy", "veil", "weave"]);
});

describe.each(forms)("$piece $preset", (settings) => {
  test("steps and draws without reading or writing its weights", () => {
    const run = start(settings);
    const calls = ["weights", "setWeights", "plane", "uMatrix", "map", "mapPixels", "bmu", "hits"];
    const spies = calls.map((name) => vi.spyOn(Som.prototype, name));
    run.seek(5);
    const { sketch, state, values, source, heat, time, stage } = run.moment();
    const keep = vi.fn();
    const paint = { background() {}, field: keep, lattice: keep };
    const view = createView(16 / 9, stage, values);
    sketch.draw(undefined, state, { params: values, source, heat, time, view, paint, cycle: () => 0.25 });
    expect(Object.values(keep.mock.calls[0][0].inputs).some(({ som }) => som === state.som)).toBe(true);
    expect(calls.filter((_, i) => spies[i].mock.calls.length > 0)).toEqual([]);
  });
});

test("a tick's rows stay few enough for the GPU at any heat, and move nodes by the same share", () => {
  const size = 1920 * 1080;
  for (const heat of [0, 0.5, 1]) {
    const situation = { params: { fineness: 1440 }, heat };
    const { count, training } = anneal(startAnnealing(situation), { size }, situation, {
      cold: 3,
      hot: 1 / 30,
      share: 0.03,
    });
    const { radius, rate } = training;
    expect(radius).toBeCloseTo(3 * 16 ** heat, 3);
    expect(count).toBeLessThanOrEqual(16_384);
    // A Gaussian neighborhood holds 2πr² nodes.
    expect((count * rate * 2 * Math.PI * radius * radius) / size).toBeCloseTo(0.03, 6);
  }
});

test("a new source leaves no island of the last picture's colors", () => {
  const flat = (id, color) => [id, paintPicture(id, 16, 9, () => color)];
  const pictures = new Map([flat("red", [255, 0, 0]), flat("blue", [0, 0, 255])]);
  const settings = { piece: "palette", preset: "marble", source: "red", fineness: 96, backend: "cpu" };
  const run = new Run(createScene(sketches, settings), sketches, pictures);
  run.seek(5);
  run.set({ source: "blue" });
  run.seek(300);
  // In OKLab, b is 0.13 for red and -0.31 for blue.
  const bluenesses = run.moment().state.som.plane(4);
  expect(Math.max(...bluenesses) / run.values.pull).toBeLessThan(-0.25);
});
