// What both back ends must do. The tests run it in Chromium, and the GPU bundle (test/bench/gpu/bundle) in Node.
import assert from "node:assert/strict";
import { largestGap, randomRows } from "./data.js";
import { batch, distance, ranking } from "./oracle.js";

const SHAPES = [
  { width: 1, height: 1, dimensions: 3 },
  { width: 37, height: 23, dimensions: 3 },
  { width: 20, height: 13, dimensions: 5, wrap: true },
  { width: 301, height: 1, dimensions: 2, wrap: true },
  { width: 3, height: 70, dimensions: 1 },
  { width: 9, height: 9, dimensions: 17 },
];
const TRAININGS = {
  batch: { mode: "batch", epochs: 20, start: "pca", radius: [16, 1] },
  online: { epochs: 8, start: "pca", radius: [16, 1], rate: [0.3, 0.02] },
  "wide online": { epochs: 4, start: "pca", radius: [16, 4], rate: [0.1, 0.01] },
};

const startOf = (shape, backend) => ({
  ...shape,
  backend,
  weights: randomRows(shape.width * shape.height, shape.dimensions, 7),
});
const assertBelow = (value, limit, what) => assert(value < limit, `${what} is ${value}, not under ${limit}.`);
const winnersOf = (page, map, rows) =>
  page.evaluate(([map, rows]) => Array.from(new window.somscape.Som(map).map(rows)), [map, rows]);

function assertNearest(map, rows, winners) {
  assert.equal(winners.length, rows.length);
  const excess = rows.map(
    (row, i) =>
      distance(map, row, map.weights[winners[i]]) - distance(map, row, map.weights[ranking(map, row)[0]]),
  );
  assertBelow(Math.max(...excess), 1e-6, "A winner's extra distance");
}

async function findsNearest(page, map, count) {
  const rows = randomRows(count, map.dimensions);
  assertNearest(map, rows, await winnersOf(page, map, rows));
}

async function breaksTies(page, backend) {
  const weights = Array.from({ length: 40 * 40 }, (_, node) => [node < 1234 ? 0 : 1]);
  const map = { width: 40, height: 40, dimensions: 1, weights, backend };
  assert.deepEqual(await winnersOf(page, map, [[0.9], [0.1]]), [1234, 0]);
}

async function matchesBatch(page, map) {
  const rows = map.weights.flatMap((node, i) =>
    randomRows(i % 3, map.dimensions, i + 1).map((row) =>
      row.map((x, d) => Math.fround(node[d] + 0.1 * x - 0.05)),
    ),
  );
  const winners = rows.map((row) => ranking(map, row)[0]);
  for (const radius of [0, 2.5, 80]) {
    const weights = await page.evaluate(
      ([options, rows, radius]) => {
        const som = new window.somscape.Som(options);
        som.train(rows, { mode: "batch", epochs: 1, radius });
        return [...som.weights()];
      },
      [map, rows, radius],
    );
    const means = batch(map, rows, winners, radius).map(({ mean }) => mean);
    assertBelow(largestGap(weights, means), 1e-4, `The largest gap at radius ${radius}`);
  }
}

async function mapsPixels(page, backend) {
  const map = startOf({ width: 24, height: 16, dimensions: 5 }, backend);
  const { rows, winners } = await page.evaluate((options) => {
    const { Random, Som, writeLab } = window.somscape;
    const random = new Random(3);
    const picture = { width: 20, height: 9, rgba: new Uint8Array(4 * 20 * 9).map(() => random.int(256)) };
    const rows = Array.from({ length: 20 * 9 }, (_, i) => {
      const row = [((i % 20) + 0.5) / 20, (Math.floor(i / 20) + 0.5) / 9];
      writeLab(...picture.rgba.subarray(4 * i, 4 * i + 3), row, 2);
      return row;
    });
    return { rows, winners: [...new Som(options).mapPixels({ picture })] };
  }, map);
  assertNearest(map, rows, winners);
}

async function carriesOn(page, backend) {
  const [straight, loaded, reset] = await page.evaluate(
    ([backend, rows]) => {
      const { Som } = window.somscape;
      const train = (som) => (som.train(rows, { epochs: 1, radius: 3, rate: 0.1 }), som);
      const som = train(new Som({ width: 30, height: 20, dimensions: 3, backend }));
      const other = train(som.clone());
      const copy = Som.load(som.save(), backend);
      other.setWeights(som.weights());
      const ordered = (each) => (
        each.train(rows, { epochs: 1, radius: 2, shuffle: false }),
        [...each.weights()]
      );
      return [som, copy, other].map(ordered);
    },
    [backend, randomRows(500, 3)],
  );
  assert.deepEqual(loaded, straight);
  assert.deepEqual(reset, straight);
}

async function trainsAlike(page, options) {
  const rows = randomRows(6000, 3).map(([x, y, z]) => [x, 0.7 * y, 0.3 * x * y + 0.1 * z]);
  const [cpu, gpu] = await page.evaluate(
    ([rows, options]) =>
      ["cpu", "gpu"].map((backend) => {
        const som = new window.somscape.Som({ width: 40, height: 30, dimensions: 3, backend });
        som.train(rows, options);
        return { quantization: som.quantizationError(rows), topographic: som.topographicError(rows) };
      }),
    [rows, options],
  );
  assertBelow(Math.abs(gpu.quantization / cpu.quantization - 1), 0.02, "The gap in quantization error");
  // This one is a share of the rows already.
  assertBelow(Math.abs(gpu.topographic - cpu.topographic), 0.02, "The gap in topographic error");
}

const checksOn = (backend) => [
  ...SHAPES.flatMap((shape) => [
    [
      `the winners are the nearest nodes, but for near-ties: ${JSON.stringify(shape)}`,
      (page) => findsNearest(page, startOf(shape, backend), 200),
    ],
    [
      `one batch epoch is within 1e-4 of the oracle's: ${JSON.stringify(shape)}`,
      (page) => matchesBatch(page, startOf(shape, backend)),
    ],
  ]),
  [
    "the winners are the nearest nodes on a large map in disorder, where a short search runs out",
    (page) => findsNearest(page, startOf({ width: 200, height: 120, dimensions: 4 }, backend), 12),
  ],
  ["a tie goes to the lowest index", (page) => breaksTies(page, backend)],
  ["a frame's pixels map to the nodes nearest their place and color", (page) => mapsPixels(page, backend)],
  ["a map that was saved, or whose weights were set, carries on exactly", (page) => carriesOn(page, backend)],
];

/** Each check's name, and a function that throws if it fails. That takes a page, or anything with its `evaluate`. */
export const CONFORMANCE = [
  ...["cpu", "gpu"].flatMap((backend) =>
    checksOn(backend).map(([name, check]) => [`on the ${backend}, ${name}`, check]),
  ),
  ...Object.entries(TRAININGS).map(([name, options]) => [
    `the final errors of ${name} training are within two in a hundred of the CPU's`,
    (page) => trainsAlike(page, options),
  ]),
];
