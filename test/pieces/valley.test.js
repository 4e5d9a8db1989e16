import { expect, test } from "vitest";
import { createTerrain, groundAt } from "somscape";
import { sketches } from "../../sketches/index.ts";
import { pickAndWalk, radiusAt, standInGrid, valleyHeight } from "../../sketches/valley/classic.ts";
import { landOf } from "../../sketches/valley/land.ts";
import { TRAIL } from "../../sketches/valley/trails.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";

const start = (settings) =>
  new Run(createScene(sketches, { piece: "valley", ...settings }), sketches, new Map());
const pick = (person) => ({ int: () => person });
const at = (people, person) => [...people.subarray(2 * person, 2 * person + 2)];

test("the 36 people start on the known heights", () => {
  const people = standInGrid();
  expect(Array.from({ length: 36 }, (_, i) => valleyHeight(...at(people, i)))).toEqual(
    [[1, 1, 1, 1, 1, 0], ...[9, 4, 1, 4, 14].map((rim) => [500, 500, 500, 500, rim, 0])].flat(),
  );
});

test("the radius holds for each iteration's 20 picks", () => {
  [100, 100, 31.62277660168379, 10, 3.1622776601683786].forEach((radius, i) =>
    expect(radiusAt([0, 19, 20, 40, 79][i])).toBeCloseTo(radius, 10),
  );
});

test("those closer than the radius walk a tenth of the way to the other person nearest in height", () => {
  // Person 10 stands at (300, 150) on 9. Persons 16 and 28, on 4, and 34, on 14, tie: the lowest index wins.
  const people = standInGrid();
  expect(pickAndWalk(people, 100, valleyHeight, pick(10))).toEqual({ picked: 10, bmu: 16 });
  expect(at(people, 10)).toEqual([300, 155]);
  expect(at(people, 3)).toEqual([255, 110]);
  // Exactly one radius away is not closer.
  expect(at(people, 8)).toEqual([200, 150]);
});

test("at a cliff the BMU may stand far outside the neighborhood", () => {
  const people = standInGrid();
  expect(pickAndWalk(people, 10, valleyHeight, pick(33)).bmu).toBe(6);
  expect(at(people, 33)).toEqual([235, 330]);
});

test("the classic preset makes 80 picks and then stands still", () => {
  const run = start({ preset: "classic" });
  let [moves, before] = [0, String(run.moment().state.party.people)];
  while (run.tick < 20 * 60) {
    run.step();
    const now = String(run.moment().state.party.people);
    if (now !== before) moves++;
    before = now;
  }
  expect(moves).toBe(80);
});

test("a crowd ends up gathered at its levels", () => {
  const run = start({ preset: "night", walkers: 300, levels: 6, gather: 1, "heat.cooling": 0.5 });
  const nearLevel = () => {
    const { state, source, values } = run.moment();
    const ground = new Float32Array(3);
    const near = Array.from(state.crowd.presence, (_, i) => {
      groundAt(landOf(source, values), ...at(state.crowd.trails, i * TRAIL), ground);
      return Math.abs(((ground[0] * 6) % 1) - 0.5) < 0.1;
    });
    return near.filter(Boolean).length / near.length;
  };
  expect(nearLevel()).toBeLessThan(0.3);
  run.seek(12 * 60);
  expect(nearLevel()).toBeGreaterThan(0.55);
});

test("a ramp's terrain has the ramp's height and slope", () => {
  const ramp = Float32Array.from({ length: 100 * 50 }, (_, cell) => ((cell % 100) + 0.5) / 200);
  const ground = new Float32Array(3);
  groundAt(createTerrain(ramp, 100, { left: 0, top: 0.25, width: 1, height: 0.5 }, 0.02), 0.6, 0.5, ground);
  [0.3, 0.5, 0].forEach((value, i) => expect(ground[i]).toBeCloseTo(value, 4));
});
