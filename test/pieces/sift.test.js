import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Random } from "../../src/math/random.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { library, paintPicture } from "../helpers/library.js";
import { paintedBy } from "../helpers/marks.js";

const SIDE = 48;
const random = new Random(1);
const grays = Array.from({ length: SIDE * SIDE }, () => random.int(256));
const pictures = [
  paintPicture("noise", SIDE, SIDE, (x, y) => Array(3).fill(grays[y * SIDE + x])),
  paintPicture("halves", SIDE, SIDE, (x) => Array(3).fill(x < SIDE / 2 ? 0 : 255)),
  paintPicture("wide", 4 * SIDE, SIDE, (x, y) => [x, 5 * y, 0]),
];
const media = new Map([...library, ...pictures.map((picture) => [picture.id, picture])]);

function play(settings) {
  const scene = createScene(sketches, { piece: "sift", source: "noise", side: SIDE, ...settings });
  const run = new Run(scene, sketches, media);
  run.seek(300);
  return run;
}

/** The node that each drawn pixel lands on. */
function goalsOf(run) {
  const [{ size, inputs }] = paintedBy(run).lattice;
  const { data } = inputs.latest;
  return Array.from(
    { length: size.width * size.height },
    (_, i) => data[2 * i] + size.width * data[2 * i + 1],
  );
}

function landed(run) {
  const picture = [];
  goalsOf(run).forEach((node, pixel) => (picture[node] = grays[pixel]));
  return picture;
}

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const roughness = (picture) => mean(picture.slice(SIDE).map((gray, i) => Math.abs(gray - picture[i])));

test.each([{}, { likeness: 1, shape: "halves" }, { reach: 0.05 }])(
  "no pixel is made or lost with %o: each lands on a place of its own, also after the source changes shape",
  (settings) => {
    const run = play(settings);
    const expectEachOnce = () => {
      const goals = goalsOf(run);
      expect(goals.toSorted((a, b) => a - b)).toEqual([...Array(SIDE * SIDE).keys()]);
      expect(goals.filter((node, pixel) => node !== pixel).length).toBeGreaterThan(100);
    };
    expectEachOnce();
    run.set({ source: "wide" });
    run.seek(600);
    expect(paintedBy(run).lattice[0].size).toMatchObject({ width: 2 * SIDE, height: SIDE / 2 });
    expectEachOnce();
  },
);

test("noise lands as a smooth palette", () => {
  expect(roughness(grays)).toBeGreaterThan(70);
  expect(roughness(landed(play({})))).toBeLessThan(8);
});

test("with likeness the dark pixels land where the second picture is dark", () => {
  const picture = landed(play({ likeness: 0.9, shape: "halves" }));
  expect(mean(picture.filter((_, node) => node % SIDE < SIDE / 2))).toBeLessThan(75);
});

test("by default more than 250,000 pixels move", () => {
  const [{ size }] = paintedBy(new Run(createScene(sketches, { piece: "sift" }), sketches, library)).lattice;
  expect(size.width * size.height).toBeGreaterThan(250_000);
});
