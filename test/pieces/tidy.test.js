import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { FEATURES, look } from "../../sketches/tidy/grains.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { heapUp } from "../../src/index.ts";
import { library } from "../helpers/library.js";
import { paintedBy } from "../helpers/marks.js";

test("the top of a heap fills the gap that a leaver makes, and nobody else moves", () => {
  const nodes = Int32Array.of(0, 0, 0, 1, -1, 0);
  const places = new Int32Array(6).fill(-1);
  expect([...heapUp(nodes, places, 3)]).toEqual([4, 1, 0]);
  expect([...places]).toEqual([0, 1, 2, 0, -1, 3]);
  [nodes[1], places[1]] = [1, -1];
  expect([...heapUp(nodes, places, 3)]).toEqual([3, 2, 0]);
  expect([...places]).toEqual([0, 1, 2, 0, -1, 1]);
});

const run = new Run(
  createScene(sketches, { piece: "tidy", preset: "heaps", grains: 2000 }),
  sketches,
  library,
);
const { state, source } = run.moment();

test("each grain goes to its BMU", () => {
  const { grains, som } = state;
  look(grains, som, source, 3, 7);
  for (let grain = 3; grain < 1900; grain += 7) {
    const place = grains.homes.subarray(3 * grain, 3 * grain + 2).map((x) => x * FEATURES.position);
    expect(grains.nodes[grain]).toBe(
      som.bmu([...place, ...grains.colors.subarray(3 * grain, 3 * grain + 3)]),
    );
  }
});

test("a trip starts and ends at home, and halfway every grain is in its heap", () => {
  const pointsAt = (phase) => paintedBy(run, () => phase).dots[0].points;
  const [start, half, end] = [0, 0.5, 0.999].map(pointsAt);
  end.forEach((place, i) => expect(place).toBeCloseTo(start[i], 3));
  for (let grain = 0; grain < 2000; grain += 37) {
    expect(start[2 * grain]).toBeCloseTo(state.homes[3 * grain], 6);
    expect(half[2 * grain]).toBeCloseTo(state.heaps[5 * grain] + state.heaps[5 * grain + 2], 6);
  }
});
