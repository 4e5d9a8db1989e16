import { expect, test } from "vitest";
import { LIMITS, Som } from "somscape/som";
import { sameBytes } from "./data.js";

const SIZE = { width: 2, height: 2, dimensions: 2 };
const ROWS = [[0, 1]];

test.each([
  [{ width: 0 }, /width must be a whole number/],
  [{ height: 1.5 }, /height must be a whole number/],
  [{ dimensions: undefined }, /dimensions must be/],
  [{ width: 1e5, height: 1e5 }, /past the limit of 4194304 nodes/],
  [{ width: 1000, height: 1000, dimensions: 100 }, /past the limit .* 33554432 weights/],
  [{ metric: "euclid" }, /metric must be one of "euclidean", .* not "euclid"/],
  [{ neighbourhood: "bubble" }, /no option "neighbourhood"/],
  [{ topology: "hex", wrap: true, height: 3 }, /even height/],
  [{ seed: 0.5 }, /seed must be a whole number/],
  [{ weights: [1, 2] }, /holds 1 nodes, but the map has 4/],
  [{ weights: [0, 0, 0, NaN, 0, 0, 0, 0] }, /NaN at index 3/],
  [{ start: "pca" }, /"pca" start needs/],
  [{ featureWeights: [1] }, /needs 2 numbers/],
  [{ featureWeights: [0, 0] }, /above 0/],
  [{ featureWeights: [1, 2], metric: "informational" }, /0 or 1/],
])("a map with %o is refused", (options, message) => {
  expect(() => new Som({ ...SIZE, ...options })).toThrow(message);
});

test.each([
  [(som) => som.train([[0, 1], [2]]), /Row 1 of data has 1 values, but the map has 2/],
  [(som) => som.train([[0, "1"]]), /"1" at row 0, column 1/],
  [(som) => som.train([[0, null]]), /null at row 0, column 1/],
  [(som) => som.train([[0, 1e30]]), /within ±1e\+15/],
  [(som) => som.train(new Float32Array(3)), /3 values, which do not make rows of 2/],
  [(som) => som.train({ length: 2 * LIMITS.values }), /past the limit/],
  [(som) => som.map("0,1"), /array of rows/],
  [(som) => som.train(ROWS, { rate: 2 }), /rate must be a number from 0 to 1, not 2/],
  [(som) => som.train(ROWS, { radius: [3, 0] }), /radius cannot start or end at 0 under "exponential"/],
  [(som) => som.train(ROWS, { epochs: 1, steps: 1 }), /not both/],
  [(som) => som.train(ROWS, { mode: "batch", steps: 5 }), /steps has no meaning in "batch"/],
  [(som) => som.train(ROWS, { iterations: 5 }), /no option "iterations"/],
  [(som) => som.train(ROWS, { elasticity: 1, radius: 2 }), /one or the other/],
  [(som) => som.step([0, 1], { radius: -1 }), /radius must be a number of 0 or more/],
  [(som) => som.step([0, 1, 2]), /has 3 values/],
  [(som) => som.pin([1, 4]), /node must be a whole number from 0 to 3, not 4/],
  [(som) => som.weights(new Float32Array(3)), /must hold 8 numbers/],
  [(som) => som.label(ROWS, []), /one entry for each of the 1 rows/],
  [(som) => som.classify(ROWS), /No node has a label/],
  [(som) => som.resize(0, 2), /width must be/],
])("%s is refused and changes nothing", (call, message) => {
  const som = new Som(SIZE);
  expect(() => call(som)).toThrow(message);
  expect(sameBytes(som.save(), new Som(SIZE).save())).toBe(true);
});

test("a decay that returns no number stops training before it can reach a weight", () => {
  const som = new Som(SIZE);
  expect(() => som.train(ROWS, { decay: () => NaN })).toThrow(/rate must be a number from 0 to 1, not NaN/);
  expect(som.weights()).toEqual(new Som(SIZE).weights());
});

test("no rows train nothing and map to nothing", () => {
  const som = new Som(SIZE);
  expect([som.train([]), som.map([]).length, som.quantizationError([]), som.topographicError([])]).toEqual([
    0, 0, 0, 0,
  ]);
  expect(sameBytes(som.save(), new Som(SIZE).save())).toBe(true);
});
