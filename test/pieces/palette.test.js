import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { schedule, startRun, stepRun, trainEpoch } from "../../sketches/palette/classic.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { evenOut, Random, slopes, Som } from "../../src/index.ts";
import { library } from "../helpers/library.js";

const start = (settings) =>
  new Run(createScene(sketches, { piece: "palette", ...settings }), sketches, library);

test("the color-map schedule gives the worked values for 10×10 and 100 epochs", () => {
  const at = (t) => schedule({ width: 10, height: 10 }, 100, t);
  expect(at(0)).toEqual({ rate: 0.1, radius: 5 });
  expect(at(1).rate).toBeCloseTo(0.09930346710946143, 14);
  expect(at(1).radius).toBeCloseTo(4.9651733554730715, 13);
  expect(at(143.0676558073393).rate).toBeCloseTo(0.1 / Math.E, 14);
});

test("a classic epoch moves each node by rate × Gaussian × difference", () => {
  const som = new Som({ width: 10, height: 10, dimensions: 3 });
  const run = { ...startRun(som, new Random(1)), colors: Float32Array.of(1, 0, 0), epoch: 1 };
  const before = som.weights();
  const [x, y] = som.position(som.bmu(run.colors));
  trainEpoch(som, run, 100);
  som.weights().forEach((weight, i) => {
    const [nodeX, nodeY] = som.position(Math.floor(i / 3));
    const pull = Math.exp(-((nodeX - x) ** 2 + (nodeY - y) ** 2) / (2 * 4.9651733554730715 ** 2));
    expect(weight).toBeCloseTo(before[i] + 0.09930346710946143 * pull * (run.colors[i % 3] - before[i]), 5);
  });
});

test.each([
  [100, 10],
  [200, 10],
  [500, 10],
  [1000, 100],
])("the standard run of %i epochs trains a map of side %i on 20 colors, and then stops", (epochs, side) => {
  const run = start({ preset: `classic-${epochs}` });
  const { state, values } = run.moment();
  const play = (ticks) =>
    Array.from({ length: ticks }, () => stepRun(state.som, state.run, values.epochs, 0));
  const tangled = state.som.uMatrix().reduce((sum, border) => sum + border);
  play(600);
  expect(state.som).toMatchObject({ width: side, height: side, wrap: false });
  expect(state.run.colors).toHaveLength(20 * 3);
  expect(state.run.epoch).toBe(epochs);
  const weights = state.som.weights();
  play(3);
  expect(state.som.weights()).toEqual(weights);
  expect(state.som.uMatrix().reduce((sum, border) => sum + border)).toBeLessThan(tangled / 4);
});

test("reheating a finished classic run starts another, on new colors", () => {
  const run = start({ preset: "classic-100" });
  run.seek(601);
  const { colors } = run.moment().state.run;
  run.set({ reheat: true });
  run.seek(610);
  expect(run.moment().state.run.epoch).toBeLessThan(5);
  expect(run.moment().state.run.colors).not.toEqual(colors);
});

test("slopes reach across the seam of a torus", () => {
  const { data } = slopes({ width: 4, height: 1, wrap: true, data: Float32Array.of(0, 1, 4, 9) });
  expect([...data]).toEqual([0, -4, 0, 1, 2, 0, 4, 4, 0, 9, -2, 0]);
});

test("evened heights ignore the scale of their values, and a level map stays level", () => {
  const small = evenOut(Float32Array.of(1, 2, 6), 0);
  evenOut(Float32Array.of(110, 120, 160), 0).forEach((height, i) => expect(height).toBeCloseTo(small[i], 5));
  expect([...evenOut(Float32Array.of(3, 3), 0.01)]).toEqual([0.5, 0.5]);
});
