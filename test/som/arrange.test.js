import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "somscape";
import { addToArrangement, arrange, startArrangement, stepArrangement } from "somscape/som";
import { randomRows } from "./data.js";
import { distance, neighborDistance } from "./oracle.js";

const check = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 7, numRuns });
const upTo = (max) => fc.noBias(fc.integer({ min: 1, max }));
const mean = (values) => values.reduce((a, b) => a + b) / values.length;
const range = (length) => Array.from({ length }, (_, i) => i);

function shuffled(list, random) {
  return list
    .map((item) => [random.next(), item])
    .sort(([a], [b]) => a - b)
    .map(([, item]) => item);
}

/** Grids of any shape, full or not, with any of the mask, pins and targets. */
const cases = fc
  .record({
    shape: fc.oneof(fc.tuple(upTo(20), upTo(20)), fc.tuple(upTo(90), upTo(2)), fc.tuple(upTo(2), upTo(90))),
    dimensions: fc.constantFrom(1, 2, 3, 4, 5, 9, 33),
    wrap: fc.boolean(),
    seed: fc.nat(),
    fill: fc.constantFrom(1, 1, 0.9, 0.3),
    masked: fc.constantFrom(false, false, true),
    pinned: fc.constantFrom(0, 0, 3),
    targeted: fc.constantFrom(false, false, true),
  })
  .map(({ shape: [width, height], fill, masked, pinned, targeted, ...rest }) => {
    const random = new Random(rest.seed);
    const mask = masked ? range(width * height).map(() => random.next() < 0.8) : undefined;
    const open = shuffled(
      range(width * height).filter((node) => mask?.[node] ?? true),
      random,
    );
    const rows = randomRows(Math.floor(fill * open.length), rest.dimensions, rest.seed + 1);
    const pins = range(Math.min(pinned, rows.length)).map((row) => [row, open[row]]);
    const targets = targeted ? randomRows(width * height, rest.dimensions, rest.seed + 2) : undefined;
    return { rows, options: { ...rest, width, height, mask, pins, targets } };
  });

function expectValid(nodes, count, { width, height, mask, pins }) {
  expect(nodes).toBeInstanceOf(Uint32Array);
  expect([nodes.length, new Set(nodes).size]).toEqual([count, count]);
  expect(nodes.every((node) => node < width * height && (mask?.[node] ?? true))).toBe(true);
  expect(pins.map(([row]) => [row, nodes[row]])).toEqual(pins);
}

test("every row gets a node of its own, within the mask and on its pin, and the rows end in better order", () => {
  check(150, cases, ({ rows, options }) => {
    const nodes = arrange(rows, options);
    expectValid(nodes, rows.length, options);
    if (rows.length < 60) return;
    const cost = (some) =>
      options.targets
        ? mean(rows.map((row, i) => distance({}, row, options.targets[some[i]])))
        : neighborDistance(options, rows, some);
    expect(cost(nodes)).toBeLessThan(0.97 * cost(startArrangement(rows, options).nodes));
  });
});

test("steps, cut and copied anywhere and with other grids between them, end as one call does", () => {
  check(60, cases, upTo(9), ({ rows, options }, stride) => {
    let arrangement = startArrangement(rows, options);
    while (stepArrangement(arrangement, stride)) {
      expectValid(arrangement.nodes, rows.length, options);
      arrangement = structuredClone(arrangement);
      arrange(randomRows(30, 5, stride), { width: 7, height: 5, dimensions: 5, steps: 1 });
    }
    expect(arrangement.nodes).toEqual(arrange(rows, options));
  });
});

test("a new row gets a free node at any step, and moves only one line of the others", () => {
  check(60, cases, fc.nat(30), ({ rows, options }, steps) => {
    const first = Math.max(options.pins.length, rows.length - 4);
    const arrangement = startArrangement(rows.slice(0, first), options);
    stepArrangement(arrangement, steps);
    for (const row of rows.slice(first)) {
      const before = arrangement.nodes.slice();
      expect(addToArrangement(arrangement, row)).toBe(arrangement.nodes[before.length]);
      expectValid(arrangement.nodes, before.length + 1, options);
      const moved = before.filter((node, i) => node !== arrangement.nodes[i]);
      expect(moved.length).toBeLessThan(Math.max(options.width, options.height));
    }
    stepArrangement(arrangement, 1000);
    expectValid(arrangement.nodes, rows.length, options);
  });
});

test("rows added one by one lie among their like, until the grid is full", () => {
  const [rows, grid] = [randomRows(400, 3), { width: 20, height: 20, dimensions: 3 }];
  const arrangement = startArrangement(rows.slice(0, 380), grid);
  stepArrangement(arrangement, arrangement.steps);
  for (const row of rows.slice(380)) addToArrangement(arrangement, row);
  const sorted = neighborDistance(grid, rows, arrange(rows, grid));
  expect(neighborDistance(grid, rows, arrangement.nodes)).toBeLessThan(1.2 * sorted);
  const before = structuredClone(arrangement);
  expect(() => addToArrangement(arrangement, [0, 0, 0])).toThrow(/full with 400 rows/);
  expect(() => addToArrangement(arrangement, [0, Infinity, 0])).toThrow(/Infinity at row 0, column 1/);
  expect(arrangement).toEqual(before);
});

// The figures are those of FLAS's C++ with its defaults.
test.each([
  [256, 3, 0.0343],
  [100, 48, 2.433],
])("a grid of %i² uniform rows of %i is as smooth as FLAS makes it", (side, dimensions, flas) => {
  const [rows, grid] = [randomRows(side * side, dimensions), { width: side, height: side, dimensions }];
  expect(neighborDistance(grid, rows, arrange(rows, grid))).toBeLessThan(flas);
});

test.each([
  [200, 1],
  [1, 200],
])("numbers on a %i×%i grid are sorted, whatever their units", (width, height) => {
  for (const [scale, offset] of [
    [1, 0],
    [1e-12, 0],
    [1e12, -1e14],
    [1, 100_000],
  ]) {
    const order = shuffled(range(200), new Random(3));
    const values = order.map((value) => value * scale + offset);
    const nodes = [...arrange(values, { width, height, dimensions: 1 })];
    expect(nodes[0] === order[0] ? nodes : nodes.map((node) => 199 - node)).toEqual(order);
  }
});

test("a wrapped grid has no seam", () => {
  const [rows, grid] = [randomRows(1200, 3), { width: 40, height: 30, dimensions: 3 }];
  const torus = { ...grid, wrap: true };
  const nodes = arrange(rows, torus);
  expect(neighborDistance(torus, rows, nodes)).toBeLessThan(1.01 * neighborDistance(grid, rows, nodes));
  const open = arrange(rows, grid);
  expect(neighborDistance(torus, rows, open)).toBeGreaterThan(1.05 * neighborDistance(grid, rows, open));
});

test("fewer rows than nodes fill the middle of the grid", () => {
  const nodes = arrange(randomRows(9, 2), { width: 5, height: 5, dimensions: 2 });
  expect([...nodes.sort()]).toEqual([6, 7, 8, 11, 12, 13, 16, 17, 18]);
});

test.each([1, 2, 3, 4])("like rows gather around a pin, with seed %i", (seed) => {
  const rows = [[1, 0, 0], [0, 0, 1], ...randomRows(1022, 3)];
  const pins = new Map([
    [0, 0],
    [1, 31],
  ]);
  const nodes = arrange(rows, { width: 32, height: 32, dimensions: 3, pins, seed });
  for (const [pin, at] of pins) {
    const near = rows.filter((_, i) => Math.abs((nodes[i] % 32) - at) < 8 && nodes[i] < 8 * 32);
    // A random color is 0.96 from a corner of the cube.
    expect(mean(near.map((row) => distance({}, row, rows[pin])))).toBeLessThan(0.55);
  }
});

test("rows come near the targets that they were shuffled from", () => {
  const targets = randomRows(400, 3);
  const rows = shuffled(targets, new Random(5));
  const nodes = arrange(rows, { width: 20, height: 20, dimensions: 3, targets, likeness: 1 });
  // Two random colors are 0.66 apart.
  expect(mean(rows.map((row, i) => distance({}, row, targets[nodes[i]])))).toBeLessThan(0.1);
});

test("a few rows go to the targets that they resemble, and a target may be missing", () => {
  const grid = { width: 16, height: 16, dimensions: 1 };
  const corner = (node) => node % 16 < 5 && node < 5 * 16;
  const targets = range(256).map((node) => Number(corner(node)));
  expect(arrange(Array(25).fill(1), { ...grid, targets }).every(corner)).toBe(true);

  const rows = randomRows(256, 1);
  const nodes = arrange(rows, { ...grid, targets: targets.map((target) => target || NaN) });
  expect(mean(rows.filter((_, i) => corner(nodes[i])).flat())).toBeGreaterThan(0.9);
  expect(neighborDistance(grid, rows, nodes)).toBeLessThan(0.07);
});

test("an arrangement can go on from another, and a small radius keeps rows near their nodes", () => {
  const [rows, grid] = [randomRows(1600, 3), { width: 40, height: 40, dimensions: 3 }];
  const from = arrange(rows, grid);
  expect(arrange(rows, { ...grid, from, steps: 0, seed: 2 })).toEqual(from);
  const nodes = arrange(rows, { ...grid, from, radius: 2 });
  const place = (node) => [node % 40, Math.floor(node / 40)];
  expect(mean(rows.map((_, i) => distance({}, place(nodes[i]), place(from[i]))))).toBeLessThan(2);
});

test("a missing value counts as its column's mean, and identical rows or none are no trouble", () => {
  const grid = { width: 5, height: 1, dimensions: 1 };
  expect(arrange([0, 4, NaN, 1, 3], grid)[2]).toBe(2);
  expect(new Set(arrange([7, 7, 7, 7, 7], grid)).size).toBe(5);
  expect(arrange([], grid)).toEqual(new Uint32Array());
});

test("a seed gives these nodes on every machine, and another seed gives others", () => {
  const rows = randomRows(500, 6);
  const hashOf = (options) =>
    createHash("sha256")
      .update(arrange(rows, { width: 25, height: 20, dimensions: 6, ...options }))
      .digest("hex")
      .slice(0, 16);
  const busy = { width: 27, wrap: true, pins: [[3, 9]], targets: randomRows(540, 6, 2) };
  expect([hashOf({}), hashOf(busy)]).toEqual(["879941687c48fbdb", "ce3f28f7ff753f9f"]);
  expect(hashOf({ seed: 2 })).not.toBe(hashOf({}));
});

test.each([
  [[[0, 1], [2]], {}, /Row 1 of data has 1 values/],
  [[[0, Infinity]], {}, /Infinity at row 0, column 1/],
  [[[0, "1"]], {}, /"1" at row 0, column 1/],
  [[0, 1.7e9, 1, 1.7e9 + 9], {}, /Column 1 .* Subtract 1700000000/],
  [randomRows(5, 2), {}, /5 rows do not fit on 4 nodes/],
  [randomRows(3, 2), { mask: [1, 1, 0, 0] }, /3 rows do not fit on 2 nodes/],
  [[], { mask: [1] }, /each of the 4 nodes, not 1/],
  [[], { width: 1e5, height: 1e5 }, /past the limit/],
  [[], { metric: "cosine" }, /no option "metric"/],
  [[], { targets: [[0, 0]] }, /targets holds 1 rows, but the grid has 4/],
  [[], { likeness: 2 }, /likeness must be a number from 0 to 1/],
  [[0, 0], { pins: [0] }, /\[row, node\] pairs/],
  [[0, 0], { pins: { 0: 1 } }, /\[row, node\] pairs/],
  [[0, 0], { pins: [[1, 0]] }, /pinned row must be a whole number from 0 to 0/],
  [[0, 0], { pins: [[0, 1]], mask: [1, 0, 1, 1] }, /Row 0 cannot be pinned to node 1/],
  [[0, 0], { from: [4] }, /node in from must be a whole number from 0 to 3/],
  [[0, 0], { from: [0, 1] }, /at most 1 rows/],
])("%j with %j is refused", (data, options, message) => {
  expect(() => arrange(data, { width: 2, height: 2, dimensions: 2, ...options })).toThrow(message);
});
