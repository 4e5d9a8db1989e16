import { expect, test } from "vitest";
import { decays, influence, NEIGHBORHOODS, Som } from "somscape/som";
import { largestGap, randomRows, sameBytes } from "./data.js";
import { h } from "./oracle.js";

const chain = (weights, options) =>
  new Som({ width: weights.length, height: 1, dimensions: weights[0].length, weights, ...options });
const distance = (metric, row, node) => chain([node], { metric }).quantizationError([row]);

test("the BMU is the nearest of three nodes", () => {
  const row = [0.5, 0.3, 0.7];
  const nodes = [
    [5, 13, 20],
    [14, 7, 3],
    [2, 12, 30],
  ];
  const distances = nodes.map((node) => distance("euclidean", row, node));
  expect(largestGap(distances, [23.5378, 15.2457, 31.5853])).toBeLessThan(1e-4);
  expect(chain(nodes).bmu(row)).toBe(1);
});

test("cosine distance compares directions", () => {
  const [a, b, c] = [
    [0.1, 0.2, 0.3],
    [0.6, 0.7, 0.8],
    [0.8, 0.7, 0.6],
  ];
  expect(distance("cosine", a, b)).toBeCloseTo(0.0366247, 6);
  expect(distance("cosine", b, c)).toBeCloseTo(0.0268456, 6);
  expect(distance("euclidean", a, b)).toBeCloseTo(0.866025, 5);
  expect(distance("euclidean", b, c)).toBeCloseTo(0.282843, 5);
});

test("a zero vector is at right angles to all but another zero vector", () => {
  const som = chain(randomRows(50, 3), { metric: "cosine" });
  const black = Array.from({ length: 900 }, (_, i) => [0, 0, i % 2 ? NaN : 0]);
  expect(new Set(som.map(black))).toEqual(new Set([0]));
  expect(som.quantizationError(black)).toBe(1);
  expect(distance("cosine", [1, 0], [0, 0])).toBe(1);
  expect(distance("cosine", [0, 0], [0, 0])).toBe(0);
});

test("informational distance is the variation of information, in bits", () => {
  const p = Array.from({ length: 10 }, (_, i) => 0.05 + i / 10);
  expect(distance("informational", p, p.toReversed())).toBe(0);
  expect(
    distance(
      "informational",
      p,
      p.map(() => 0.5),
    ),
  ).toBeCloseTo(2.321928, 6);
  expect(
    distance(
      "informational",
      p,
      p.map((_, i) => (i % 2 ? 0.9 : 0.1)),
    ),
  ).toBeCloseTo(3.321928, 6);
  expect(distance("informational", [0.1, 0.3, 0.5, 0.7], [0.1, 0.1, 0.9, 0.9])).toBe(1);
});

test("informational ties go to the Euclidean nearest, so rows spread over the map", () => {
  expect(
    chain(
      [
        [0.1, 0.9],
        [0.9, 0.1],
      ],
      { metric: "informational" },
    ).bmu([0.8, 0.3]),
  ).toBe(1);
  const som = new Som({ width: 6, height: 6, dimensions: 3, metric: "informational" });
  som.train(randomRows(300, 3));
  expect(new Set(som.map(randomRows(300, 3))).size).toBeGreaterThan(25);
});

test("the valley's radius falls exponentially from 100 to 1", () => {
  const radii = [0, 1, 2, 3].map((t) => decays.exponential(100, 1, t, 4));
  expect(largestGap(radii, [100, 31.62277660168379, 10, 3.1622776601683786])).toBeLessThan(1e-12);
});

test("the color map's schedule is an exponential decay", () => {
  const fall = Math.exp(-100 / 143.0676558073393);
  expect(decays.exponential(0.1, 0.1 * fall, 1, 100)).toBeCloseTo(0.09930346710946143, 14);
  expect(decays.exponential(5, 5 * fall, 1, 100)).toBeCloseTo(4.9651733554730715, 13);
});

test.each([
  ["exponential", [8, 8 / Math.SQRT2, 4, 4 / Math.SQRT2]],
  ["linear", [8, 6.5, 5, 3.5]],
  ["inverse", [8, 32 / 7, 3.2, 32 / 13]],
  [(from, to, t) => (t < 2 ? from : to), [8, 8, 2, 2]],
])("training follows the decay %s", (decay, values) => {
  const rows = randomRows(4, 2);
  const [trained, stepped] = [0, 1].map(() => new Som({ width: 12, height: 9, dimensions: 2 }));
  trained.train(rows, { epochs: 1, shuffle: false, rate: [0.8, 0.2], radius: [8, 2], decay });
  rows.forEach((row, t) => stepped.step(row, { rate: values[t] / 10, radius: values[t] }));
  expect(largestGap(trained.weights(), stepped.weights())).toBeLessThan(1e-6);
});

test.each(NEIGHBORHOODS)("influence is the %s neighborhood", (kind) => {
  for (const radius of [0, 0.5, 2, 30]) {
    const distances = [0, 0.5, 1, 2, 2.5, 7, 30, 100, 1e4];
    const found = distances.map((d) => influence(kind, d, radius));
    expect(
      largestGap(
        found,
        distances.map((d) => h(kind, d, radius)),
      ),
    ).toBeLessThan(1e-4);
    expect(found[0]).toBe(1);
  }
});

// Faults that other libraries have shipped.

test("the quantization error is a distance, not its square", () => {
  expect(distance("euclidean", [1, 2, 3, 4], [5, 6, 7, 8])).toBe(8);
});

test("every call that finds a BMU uses the map's metric", () => {
  const som = chain(
    [
      [10, 0],
      [0.5, 0.5],
    ],
    { metric: "cosine" },
  );
  const rows = [[1, 0]];
  expect([som.bmu(rows[0]), som.map(rows)[0], som.clone().step(rows[0])]).toEqual([0, 0, 0]);
  expect(Array.from(som.hits(rows))).toEqual([1, 0]);
  expect(som.quantizationError(rows)).toBe(0);
  som.label(
    [
      [3, 0],
      [2, 2],
    ],
    ["along", "across"],
  );
  expect(som.classify(rows)).toEqual(["along"]);
  for (const options of [{ mode: "online", rate: 1 }, { mode: "batch" }]) {
    const trained = som.clone();
    trained.train(rows, { ...options, epochs: 1, radius: 0 });
    expect(Array.from(trained.weights())).toEqual([1, 0, 0.5, 0.5]);
  }
});

test("the last two nodes of a hex map are neighbors", () => {
  const weights = Array.from({ length: 77 }, (_, node) => [node]);
  const som = new Som({ width: 11, height: 7, dimensions: 1, topology: "hex", weights });
  expect(som.topographicError([[75.9]])).toBe(0);
});

test("a PCA start spans the columns that vary, around their mean", () => {
  const som = new Som({ width: 3, height: 3, dimensions: 3 });
  som.initialize("pca", [
    [0, 0, 5],
    [10, 0, 5],
    [0, 2, 5],
    [10, 2, 5],
  ]);
  const expected = [0, 1, 2].flatMap((y) => [0, 5, 10].map((x) => [x, y, 5]));
  expect(largestGap(som.weights(), expected)).toBeLessThan(1e-5);
});

test("a missing value is left out of the distance and the update", () => {
  const som = chain([
    [0, 0],
    [1, 100],
  ]);
  expect(som.step([0.75, NaN], { rate: 1, radius: 0 })).toBe(1);
  expect(som.step([NaN, NaN], { rate: 1, radius: 9 })).toBe(0);
  expect(Array.from(som.weights())).toEqual([0, 0, 0.75, 100]);
});

test("Infinity is refused before any weight changes", () => {
  const som = chain([
    [0, 0],
    [1, 1],
  ]);
  const before = som.save();
  expect(() =>
    som.train([
      [0, 1],
      [1, Infinity],
    ]),
  ).toThrow(/Infinity at row 1, column 1/);
  expect(() => som.train(Float32Array.of(-Infinity, 0))).toThrow(/-Infinity at row 0, column 0/);
  expect(() => som.step([Infinity, 0])).toThrow(/Infinity/);
  expect(sameBytes(som.save(), before)).toBe(true);
});

test.each([{}, { mode: "batch" }])("the seed alone decides the map, with %o", (options) => {
  const [a, b, again] = [1, 2, 1].map((seed) => {
    const som = new Som({ width: 5, height: 5, dimensions: 3, seed });
    som.train(randomRows(200, 3), options);
    return som;
  });
  expect(sameBytes(a.save(), again.save())).toBe(true);
  expect(largestGap(a.weights(), b.weights())).toBeGreaterThan(0.01);
});

test.each([{}, { mode: "batch" }])("black and white get different nodes, with %o", (options) => {
  for (const [black, white] of [
    [0, 1],
    [0, 255],
    [200, 255],
    [0.001, 0.002],
  ]) {
    const rows = [black, white].map((value) => [value, value, value]);
    const som = new Som({ width: 10, height: 10, dimensions: 3 });
    som.train(rows, options);
    expect(new Set(som.map(rows)).size).toBe(2);
    expect(som.quantizationError(rows)).toBeLessThan((white - black) / 100);
  }
});
