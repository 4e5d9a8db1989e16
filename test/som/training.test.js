import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { METRICS, NEIGHBORHOODS, Som, STARTS, TOPOLOGIES } from "somscape/som";
import { largestGap, nodesOf, randomRows, sameBytes } from "./data.js";

function scaledTable(name) {
  const lines = readFileSync(`test/fixtures/${name}.csv`, "utf8").trim().split("\n").slice(1);
  const rows = lines.map((line) => line.split(",").slice(0, -1).map(Number));
  const [low, high] = [Math.min, Math.max].map((pick) =>
    rows[0].map((_, d) => pick(...rows.map((row) => row[d]))),
  );
  return {
    rows: rows.map((row) => row.map((value, d) => (value - low[d]) / (high[d] - low[d]))),
    labels: lines.map((line) => line.split(",").at(-1)),
  };
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

// The figures are R kohonen 3.0.11's with its defaults.
test.each([
  ["iris", 0.063, 0.033],
  ["wine", 0.284, 0.028],
])("the defaults fit %s as well as R kohonen's", (name, quantization, topographic) => {
  const { rows } = scaledTable(name);
  const maps = [1, 2, 3, 4, 5].map(
    (seed) => new Som({ width: 10, height: 10, dimensions: rows[0].length, seed }),
  );
  for (const som of maps) som.train(rows);
  expect(median(maps.map((som) => som.quantizationError(rows)))).toBeLessThanOrEqual(quantization);
  expect(median(maps.map((som) => som.topographicError(rows)))).toBeLessThanOrEqual(topographic);
});

const PAIRS = NEIGHBORHOODS.flatMap((neighborhood) => METRICS.map((metric) => [neighborhood, metric]));

test.each(PAIRS)("a %s map with the %s metric ends better than it began", (neighborhood, metric) => {
  for (const { rows } of [scaledTable("iris"), scaledTable("wine")]) {
    const options = { width: 10, height: 10, dimensions: rows[0].length };
    const som = new Som({ ...options, neighborhood, metric });
    // In four dimensions, 100 random nodes hold nearly every pattern of bins, so informational distances start at 0.
    const judge = metric === "informational" && options.dimensions === 4 ? "euclidean" : metric;
    const measure = () => ({
      fit: new Som({ ...options, metric: judge, weights: som.weights() }).quantizationError(rows),
      order: som.topographicError(rows),
    });
    const before = measure();
    som.train(rows);
    const after = measure();
    const share = metric === "informational" ? 0.95 : 0.45;
    expect(after.fit).toBeLessThan(share * before.fit);
    expect(after.order).toBeLessThan(share * before.order);
    expect(new Set(som.map(rows)).size).toBeGreaterThan(30);
  }
});

test("rows too far from 0 for float32 are refused, with the number to subtract", () => {
  const near = randomRows(500, 2).map(([a, b]) => [3600 * a, Math.round(3600 * b)]);
  const far = near.map(([a, b]) => [a, 1.7e9 + b]);
  const least = Math.min(...far.map(([, b]) => b));
  const som = new Som({ width: 8, height: 8, dimensions: 2 });
  for (const data of [far, Float64Array.from(far.flat())])
    expect(() => som.train(data)).toThrow(new RegExp(`Column 1 .* Subtract ${least} from it`));
  expect(() => som.train(Float32Array.from(far.flat()), { mode: "batch" })).toThrow(/Column 1/);
  expect(() => som.train([0, 1.7e9, 0, 1.7e9 + 1])).toThrow(/Column 1/);
  expect(sameBytes(som.save(), new Som({ width: 8, height: 8, dimensions: 2 }).save())).toBe(true);

  const blind = new Som({ width: 8, height: 8, dimensions: 2, featureWeights: [1, 0] });
  expect(blind.train(far)).toBeLessThan(100);
  const wide = far.map(([a, b]) => [1000 * a, 1.7e9 + 1000 * (b - 1.7e9)]);
  som.train(wide);
  expect(som.topographicError(wide)).toBeLessThan(0.02);
  expect(som.train([[1e9, 1e9]])).toBeLessThan(1e4);
});

test("the defaults find the clusters of a long, wide table in its own units", () => {
  const centers = randomRows(12, 40, 5);
  const rows = randomRows(6000, 40).map((noise, i) =>
    noise.map((v, d) => 500 + 100 * centers[i % 12][d] + 10 * v),
  );
  const som = new Som({ width: 14, height: 14, dimensions: 40 });
  som.train(rows);
  // The noise alone puts a row about 10 · √(40 / 12) from its center.
  expect(som.quantizationError(rows)).toBeLessThan(10 * Math.sqrt(40 / 12));
  const clusters = rows.map((_, i) => String(i % 12));
  som.label(rows, clusters);
  expect(som.classify(rows)).toEqual(clusters);
});

test("labels from half the irises classify the other half", () => {
  const { rows, labels } = scaledTable("iris");
  const half = (list, which) => list.filter((_, i) => i % 2 === which);
  const som = new Som({ width: 8, height: 8, dimensions: 4 });
  som.train(half(rows, 0));
  som.label(half(rows, 0), half(labels, 0));
  expect(som.labels().map(Boolean)).toEqual(Array.from(som.hits(half(rows, 0)), Boolean));
  const right = som.classify(half(rows, 1)).filter((label, i) => label === half(labels, 1)[i]);
  expect(right.length).toBeGreaterThanOrEqual(68);
});

test("a node takes its most common label, and an unlabeled node defers to the nearest labeled one", () => {
  const som = new Som({ width: 3, height: 1, dimensions: 1, weights: [0, 1, 2] });
  som.label([0, 0, 0, 1, 2], ["a", "b", "b", undefined, "__proto__"]);
  expect(som.labels()).toEqual(["b", undefined, "__proto__"]);
  expect(som.classify([0.9, 1.1])).toEqual(["b", "__proto__"]);
});

test("every combination trains to finite weights or is refused by name", () => {
  const rows = [...randomRows(20, 3), [0, 0, 0], [NaN, 1, NaN], [NaN, NaN, NaN]];
  const rules = [{}, { mode: "batch" }, { conscience: 1 }, { elasticity: 1 }];
  const refusals = new Set();
  const maps = METRICS.flatMap((metric) =>
    NEIGHBORHOODS.flatMap((neighborhood) =>
      TOPOLOGIES.flatMap((topology) =>
        [true, false].map((wrap) => ({ metric, neighborhood, topology, wrap })),
      ),
    ),
  );
  for (const options of maps) {
    for (const run of rules.flatMap((rule) => STARTS.map((start) => ({ ...rule, start, epochs: 8 })))) {
      const som = new Som({ width: 5, height: 4, dimensions: 3, ...options });
      try {
        som.train(rows, run);
      } catch ({ message }) {
        refusals.add(message.match(/"batch".*"mexican-hat"|conscience.*"informational"/)?.[0] ?? message);
      }
      expect([...som.weights(), som.quantizationError(rows), ...som.uMatrix()].every(Number.isFinite)).toBe(
        true,
      );
    }
  }
  expect([...refusals].map((message) => message.split(" ")[0])).toEqual(['"batch"', "conscience"]);
});

test("a Mexican hat pushes its brim away, but never past twice the largest value met", () => {
  const som = new Som({
    width: 4,
    height: 1,
    dimensions: 1,
    neighborhood: "mexican-hat",
    weights: [0.5, 0, 0, 0],
  });
  som.step([1], { rate: 1, radius: 1 });
  expect(som.weights()[3]).toBeCloseTo(-1.25 * Math.exp(-4.5), 5);
  som.train([1], { steps: 5000, rate: 1, radius: 1 });
  expect(som.weights()[3]).toBe(-2);
});

test("an epoch takes every row once, and steps go on into the next", () => {
  const rows = Array.from({ length: 50 }, (_, i) => [i + 0.25]);
  const trained = (options) => {
    const som = new Som({ width: 50, height: 1, dimensions: 1, weights: rows.map((_, i) => i) });
    const error = som.train(rows, { ...options, rate: 0.5, radius: 0 });
    return { error, gaps: Array.from(som.weights(), (w, i) => rows[i][0] - w).sort() };
  };
  expect(trained({ epochs: 2 })).toEqual({ error: 0.125, gaps: Array(50).fill(0.0625) });
  expect(trained({ steps: 60 }).gaps).toEqual([...Array(10).fill(0.0625), ...Array(40).fill(0.125)]);
});

test.each(["online", "batch"])("%s training reports its progress up to the total", (mode) => {
  const calls = [];
  const som = new Som({ width: 4, height: 4, dimensions: 2 });
  som.train(randomRows(5000, 2), { mode, epochs: 3, onProgress: (...call) => calls.push(call) });
  expect(calls.length).toBeGreaterThanOrEqual(3);
  expect(calls.every(([done], i) => done > (calls[i - 1]?.[0] ?? 0))).toBe(true);
  expect(calls.at(-1)).toEqual([15_000, 15_000]);
});

test("a conscience brings dead nodes to life", () => {
  const rows = randomRows(2000, 2).map((row) => row.map((value) => value / 10));
  const [without, withOne] = [0, 1].map((conscience) => {
    const som = new Som({ width: 8, height: 8, dimensions: 2 });
    som.train(rows, { epochs: 10, radius: 0, conscience });
    return som.hits(rows);
  });
  expect(without.filter((hits) => hits === 0).length).toBeGreaterThan(50);
  // An even share is 31.
  expect(Math.min(...withOne)).toBeGreaterThan(10);
});

test("a dynamic map follows data that moves, with no cooling", () => {
  const som = new Som({ width: 8, height: 8, dimensions: 2 });
  for (const corner of [0, 0.5]) {
    const rows = randomRows(2000, 2).map((row) => row.map((value) => corner + value / 2));
    som.train(rows, { epochs: 10, rate: 0.3, elasticity: 5 });
    expect(som.quantizationError(rows)).toBeLessThan(0.04);
    expect(som.topographicError(rows)).toBeLessThan(0.05);
  }
});

test.each([{ mode: "online" }, { mode: "batch", start: "pca" }])(
  "pinned nodes hold still until freed, with %o",
  (options) => {
    const som = new Som({ width: 6, height: 6, dimensions: 2 });
    const movedByTraining = () => {
      const before = nodesOf(som);
      som.train(randomRows(100, 2), { ...options, epochs: 2, radius: 3 });
      return nodesOf(som).flatMap((node, i) => (largestGap(node, before[i]) > 0 ? [i] : []));
    };
    som.pin([0, 7]);
    som.pin(Uint32Array.of(35));
    som.unpin([7]);
    expect(movedByTraining()).toEqual(Array.from({ length: 34 }, (_, i) => i + 1));
    som.unpin();
    expect(movedByTraining()).toEqual(expect.arrayContaining([0, 35]));
  },
);

test("a feature with no weight is learned but never compared", () => {
  const som = new Som({ width: 2, height: 1, dimensions: 2, weights: [0, 0, 1, 9], featureWeights: [1, 0] });
  expect(som.step([0.75, 0], { rate: 1, radius: 0 })).toBe(1);
  expect(Array.from(som.plane(1))).toEqual([0, 0]);
});

test("starts lie within the data, at its rows, or on a grid", () => {
  const rows = [
    [10, -1],
    [20, -3],
    [NaN, -2],
  ];
  const started = (start) => {
    const som = new Som({ width: 3, height: 2, dimensions: 2 });
    som.initialize(start, rows);
    return nodesOf(som);
  };
  expect(started("random").every(([x, y]) => x >= 10 && x <= 20 && y >= -3 && y <= -1)).toBe(true);
  expect(started("sample").sort()).toEqual(
    [
      [10, -1],
      [15, -2],
      [20, -3],
    ].flatMap((row) => [row, row]),
  );
  expect(started("grid")).toEqual([-3, -1].flatMap((y) => [10, 15, 20].map((x) => [x, y])));
  const ring = new Som({ width: 4, height: 1, dimensions: 2, wrap: true, start: "grid" });
  expect(largestGap(ring.weights(), [1, 0.5, 0.5, 1, 0, 0.5, 0.5, 0])).toBeLessThan(1e-7);
});

test("resizing interpolates: a sheet keeps its corners and a ring stays closed", () => {
  const grid = (width, height) => new Som({ width, height, dimensions: 2, start: "grid" });
  expect(largestGap(grid(3, 4).resize(9, 6).weights(), grid(9, 6).weights())).toBeLessThan(1e-6);
  const ring = new Som({ width: 3, height: 1, dimensions: 1, wrap: true, weights: [0, 2, 8] });
  expect(Array.from(ring.resize(6, 1).weights())).toEqual([0, 1, 2, 5, 8, 4]);
  const hex = new Som({ width: 5, height: 4, dimensions: 2, topology: "hex" });
  expect(sameBytes(hex.resize(5, 4).save(), hex.save())).toBe(true);
  expect(hex.position(6)).toEqual([1.5, Math.sqrt(3) / 2]);
});

test("weights drawn toward 0 reach it rather than linger as slow subnormal numbers", () => {
  const som = new Som({ width: 9, height: 9, dimensions: 2 });
  som.train([[0, 1]], { steps: 3000, rate: 0.1, radius: 20 });
  expect(new Set(som.plane(0))).toEqual(new Set([0]));
});
