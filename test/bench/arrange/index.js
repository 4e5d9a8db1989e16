// The quality and speed of `arrange` beside those of FLAS: `npm run bench -- arrange`.
import { createRequire } from "node:module";
import { bestSeconds } from "../som/clock.js";
import { noise, prepare, workloads } from "../som/workloads.js";

// Loaded by Node itself, so that what is timed is the build as it ships.
const { arrange, Som, startArrangement, stepArrangement } = createRequire(import.meta.url)(
  "../../../dist/som.js",
);

// FLAS's C++ (-O3 -march=native, defaults) was timed once, on a machine that ran workload A in 57 ms.
const A_BESIDE_FLAS = 0.057;
const GRIDS = [
  { side: 256, dimensions: 3, runs: 7, flas: { seconds: 0.8, distance: 0.0343 } },
  { side: 100, dimensions: 48, runs: 7, flas: { seconds: 0.26, distance: 2.433 } },
  { side: 1024, dimensions: 3, runs: 2, flas: { seconds: 29, distance: 0.0145 } },
];

/** The mean Euclidean distance between rows that share a side on a full square grid. */
function meanGap(data, nodes, side, dimensions) {
  const grid = new Float32Array(data.length);
  nodes.forEach((node, row) =>
    grid.set(data.subarray(row * dimensions, (row + 1) * dimensions), node * dimensions),
  );
  const gap = (a, b) => {
    let squares = 0;
    for (let d = 0; d < dimensions; d++)
      squares += (grid[a * dimensions + d] - grid[b * dimensions + d]) ** 2;
    return Math.sqrt(squares);
  };
  let sum = 0;
  for (let i = 0; i < side; i++)
    for (let j = 1; j < side; j++)
      sum += gap(i * side + j, i * side + j - 1) + gap(j * side + i, (j - 1) * side + i);
  return sum / (2 * side * (side - 1));
}

const job = workloads(Som).main.A();
const secondsOfA = bestSeconds(() => prepare(Som, job), 9);
console.log(`Workload A takes ${(1000 * secondsOfA).toFixed(0)} ms here.\n`);
console.log(
  "| Grid | Mean neighbor distance | FLAS's | Time | Speed against FLAS |\n| --- | --- | --- | --- | --- |",
);
for (const { side, dimensions, runs, flas } of GRIDS) {
  const data = noise(side * side * dimensions);
  let nodes;
  const seconds = bestSeconds(
    () => () => (nodes = arrange(data, { width: side, height: side, dimensions })),
    runs,
  );
  const speed = flas.seconds / A_BESIDE_FLAS / (seconds / secondsOfA);
  const distance = meanGap(data, nodes, side, dimensions).toPrecision(dimensions > 3 ? 4 : 3);
  console.log(
    `| ${side}²×${dimensions} | ${distance} | ${flas.distance} | ${(1000 * seconds).toFixed(0)} ms | ${speed.toFixed(1)}× |`,
  );
}

console.log();
for (const [width, height, dimensions] of [
  [100, 50, 48],
  [500, 500, 3],
]) {
  const arrangement = startArrangement(noise(width * height * dimensions), { width, height, dimensions });
  const seconds = bestSeconds(
    () => () => {
      for (let i = 0; i < 10; i++) stepArrangement(arrangement);
    },
    4,
  );
  console.log(`A single step of ${width}×${height}×${dimensions} takes ${(100 * seconds).toFixed(1)} ms.`);
}
