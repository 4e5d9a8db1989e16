import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Som } from "somscape/som";

// Made with MiniSom 2.3.6, given a corrected Chebyshev distance and a disc-shaped bubble, and checked with numpy.
// A step is [rate, radius, ...sample].
const runs = readFileSync("test/fixtures/som-steps.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(runs)("follows MiniSom step for step: $name", (run) => {
  const { width, height, dimensions, topology, metric, neighborhood, weights } = run;
  const som = new Som({ width, height, dimensions, topology, metric, neighborhood, weights });
  expect(run.steps.map(([rate, radius, ...sample]) => som.step(sample, { rate, radius }))).toEqual(run.bmus);
  expect(Math.max(...som.weights().map((w, i) => Math.abs(w - run.final[i])))).toBeLessThan(1e-4);
  expect(Array.from(som.map(run.probe))).toEqual(run.probeBmus);
  expect(som.quantizationError(run.probe)).toBeCloseTo(run.quantizationError, 4);
  expect(som.topographicError(run.probe)).toBeCloseTo(run.topographicError, 9);
});
