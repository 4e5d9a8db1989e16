// How thread, tidy, valley, palette, stain and alphabet open, and what keeps them moving afterward.

import { impactsIn, startImpacts, stepImpacts, wave } from "somscape";
import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { progress, unsettle } from "../../sketches/tidy/trip.ts";
import { Composition } from "../../src/composition/composition.ts";
import released from "../../src/formats/version-1.json";
import { upgradeValues } from "../../src/formats/migrate.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { library as bundled, paintPicture } from "../helpers/library.js";
import { paintedBy } from "../helpers/marks.js";

const pictures = [
  paintPicture("colors", 64, 48, (x, y) => [4 * x, 5 * y, 255 * (((x >> 3) + (y >> 3)) % 2)]),
  paintPicture("noise", 200, 200, (x, y) => Array(3).fill((x * x * 31 + y * y * 17 + x * y * 7) % 256)),
  paintPicture("dot", 1, 1, () => [200, 30, 30]),
  paintPicture("clear", 8, 8, () => [0, 0, 0, 0]),
  paintPicture("strip", 300, 1, (x) => [x % 256, 0, 0]),
];
const library = new Map([...bundled, ...pictures.map((picture) => [picture.id, picture])]);
const SMALL = {
  thread: { nodes: 1500 },
  tidy: { grains: 2000 },
  valley: { walkers: 300 },
  palette: { side: 40 },
  stain: {},
  alphabet: { across: 6 },
};

function play(piece, ticks, settings) {
  const scene = createScene(sketches, {
    piece,
    source: "colors",
    "heat.cooling": 5,
    ...SMALL[piece],
    ...settings,
  });
  const run = new Run(scene, sketches, library);
  run.seek(ticks);
  return run;
}

const numbersIn = (painted) =>
  Object.values(painted)
    .flat()
    .flatMap((mark) => [...Object.values(mark), ...Object.values(mark.inputs ?? {}).map(({ data }) => data)])
    .filter((value) => value instanceof Float32Array)
    .flatMap((array) => Array.from(array));
const share = (values, holds) => values.filter(holds).length / values.length;
const extent = (values) => Math.max(...values) - Math.min(...values);

describe.each(Object.keys(SMALL))("%s", (piece) => {
  test("has a preset for each look of the first release, with the values that it had", () => {
    for (const [preset, values] of Object.entries(released[piece].presets)) {
      const old = createScene(sketches, { piece, ...upgradeValues(piece, values) });
      const { values: now } = createScene(sketches, { piece, preset });
      // A preset keeps today's way with cues, moving sources and close-ups, and `inset` is `fit` in any usual frame.
      const today = Object.fromEntries(
        ["heat.cues", "source.follow", "frame.texture"].map((key) => [key, now[key]]),
      );
      const fit = now["frame.fit"] === "inset" ? "fit" : now["frame.fit"];
      expect({ ...now, "frame.fit": fit }, preset).toEqual({ ...old.values, ...today });
    }
  });

  test("shows its samples striking only when asked to", () => {
    const run = play(piece, 340, { strikes: 1 });
    // At this point of its trip, most of tidy's picture is at home.
    const drawn = () => numbersIn(paintedBy(run, () => 0.6));
    const struck = drawn();
    run.set({ strikes: 0 });
    expect(drawn().some((number, i) => number !== struck[i])).toBe(true);
  });

  test.each(["dot", "clear", "strip"])("draws finite marks on the picture %s", (source) => {
    const run = play(piece, 100, { source, "heat.cooling": 0.5 });
    expect(numbersIn(paintedBy(run)).every(Number.isFinite)).toBe(true);
  });
});

test("thread starts as a line that crosses itself, in another shape for each seed", () => {
  const [first, second] = [1, 2].map((seed) => play("thread", 0, { seed }).state.ring.weights());
  const at = (i) => [first[(2 * i) % first.length], first[(2 * i + 1) % first.length]];
  const side = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const parts = (i, j) => side(at(i), at(i + 1), at(j)) * side(at(i), at(i + 1), at(j + 1)) < 0;
  const nodes = [...Array(first.length / 2).keys()];
  expect(nodes.some((i) => nodes.some((j) => parts(i, j) && parts(j, i)))).toBe(true);
  expect(Math.max(...first.map((weight, i) => Math.abs(weight - second[i])))).toBeGreaterThan(0.1);
});

test("valley's crowd opens from a knot until it covers the picture", () => {
  const run = play("valley", 1);
  expect(extent(run.state.crowd.som.plane(0))).toBeLessThan(0.1);
  run.seek(400);
  expect(extent(run.state.crowd.som.plane(0))).toBeGreaterThan(0.85);
});

test("palette's land rises out of confetti, and Reheat breaks it up again", () => {
  const run = play("palette", 1);
  const dry = () =>
    share(
      paintedBy(run).field[0].inputs.land.data.filter((_, i) => i % 3 === 0),
      (height) => height > 0,
    );
  expect(dry()).toBeLessThan(0.05);
  run.seek(420);
  expect(dry()).toBeGreaterThan(0.7);
  run.set({ reheat: true });
  run.seek(510);
  expect(dry()).toBeLessThan(0.4);
});

test("stain grows from a patch of a few drops", () => {
  const run = play("stain", 20);
  const across = () => run.state.points.filter((_, i) => i % 2 === 0 && run.state.sizes[i / 2] > 0);
  expect(across().length).toBeLessThan(60);
  expect(extent(across())).toBeLessThan(0.7);
  run.seek(330);
  expect(across().length).toBeGreaterThan(1000);
  expect(extent(across())).toBeGreaterThan(0.9);
});

test("alphabet shows its 108 letters alone, and orders them before they set the picture", () => {
  const run = play("alphabet", 1);
  const letters = () => paintedBy(run).lines[0].paths.length;
  const roughness = () => run.state.som.uMatrix().reduce((sum, border) => sum + border);
  const scribbled = roughness();
  expect(letters()).toBe(108);
  run.seek(420);
  expect(roughness()).toBeLessThan(scribbled / 2);
  expect(letters()).toBeGreaterThan(108 + 30);
});

test("alphabet keeps large letters on a picture that is busy all over", () => {
  const run = play("alphabet", 900, { source: "noise", across: 8 });
  // There are 16 × 8 × 8 places for the smallest letters.
  expect(paintedBy(run).lines[0].paths.length - 108).toBeLessThan(0.6 * 1024);
});

test("tidy starts with no grain at home, brings most of them there, and always has some away", () => {
  const run = play("tidy", 1, { strikes: 0 });
  const atHome = (phase) => {
    const { state, values, stage } = run.moment();
    const shares = progress(state, values, () => phase);
    unsettle(shares, state, values, stage, phase);
    return share(shares, (flown) => flown === 0);
  };
  expect(atHome(0.6)).toBe(0);
  run.seek(480);
  const shares = [0, 0.2, 0.4, 0.6, 0.8].map(atHome);
  expect(Math.max(...shares)).toBeGreaterThan(0.5);
  expect(Math.max(...shares)).toBeLessThan(0.8);
});

test("impacts land in turn, and each has faded out before its place is taken", () => {
  const impacts = startImpacts(2);
  const [landings, showing] = [[], []];
  for (let tick = 0; tick < 121; tick++) {
    stepImpacts(impacts, tick, 1, () => ({ x: tick, y: 0, node: landings.push(tick) }));
    showing.push(impactsIn(impacts).map(({ x }) => x));
  }
  expect(landings).toEqual([0, 30, 60, 90, 120]);
  expect(showing.slice(58, 62)).toEqual([[0, 30], [30], [30], [60, 30]]);
});

test("wave is within 0.002 of a sine", () => {
  for (let turns = -2; turns < 2; turns += 0.01)
    expect(Math.abs(wave(turns) - Math.sin(2 * Math.PI * turns))).toBeLessThan(0.002);
});

test("the loudest bass warms weave by the default route, and it keeps hold of its picture", () => {
  const composition = new Composition(play("weave", 600, { side: 16, "heat.cooling": 2 }));
  let [hottest, loosest] = [0, 0];
  for (let tick = 0; tick < 300; tick++) {
    composition.set({ "sound.low": Number(tick % 60 < 10) });
    composition.step();
    const { heat, state } = composition.moment();
    [hottest, loosest] = [Math.max(hottest, heat), Math.max(loosest, state.unfolding.loose)];
  }
  expect(hottest).toBeGreaterThan(0.2);
  expect(loosest).toBeLessThan(0.25);
});
