import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { mixMoments } from "../../src/sketch/run/moment.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { ringStrides } from "../../src/toolkit/geometry/ring.ts";
import { library as bundled, paintPicture } from "../helpers/library.js";

const pictures = [
  paintPicture("dot", 1, 1, () => [200, 30, 30]),
  paintPicture("clear", 8, 8, () => [0, 0, 0, 0]),
  paintPicture("speck", 40, 40, (x, y) => [0, 0, 0, x === 3 && y === 3 ? 255 : 0]),
  paintPicture("strip", 300, 1, (x) => [x % 256, 0, 0]),
  paintPicture("halves", 40, 40, (x) => (x < 20 ? [0, 0, 0] : [255, 255, 255])),
  paintPicture("tall", 20, 60, () => [90, 90, 90]),
];
const library = new Map([...bundled, ...pictures.map((picture) => [picture.id, picture])]);
const SMALL = {
  thread: { nodes: 1500 },
  weave: { side: 24 },
  veil: { side: 24 },
  drape: { side: 24 },
  glass: { side: 12 },
};

function play(piece, settings, ticks) {
  const scene = createScene(sketches, { piece, "heat.cooling": 1, ...SMALL[piece], ...settings });
  const run = new Run(scene, sketches, library);
  run.seek(ticks);
  return run;
}

function marksOf(run) {
  const { sketch, state, values, source, heat, time, stage } = run.moment();
  const marks = [];
  const keep = (mark) => marks.push(mark);
  const paint = { background() {}, field() {}, dots() {}, lines: keep, mesh: keep };
  const view = createView(16 / 9, stage, values);
  sketch.draw(null, state, { params: values, source, heat, time, view, paint, cycle: () => 0 });
  return marks;
}

const isFinite = (run) =>
  marksOf(run)
    .flatMap(Object.values)
    .filter((value) => value instanceof Float32Array || typeof value === "number")
    .every((value) => (typeof value === "number" ? [value] : value).every(Number.isFinite));

describe.each(Object.keys(SMALL))("%s", (piece) => {
  test.each(["dot", "clear", "speck", "strip"])("draws finite marks on the picture %s", (source) => {
    expect(isFinite(play(piece, { source, "source.crop": "none" }, 150))).toBe(true);
  });

  test("draws finite marks at both ends of every slider", () => {
    for (const [key, { min, max, restart }] of Object.entries(sketches.get(piece).params)) {
      for (const value of min === undefined ? [] : [min, max]) {
        const run = play(piece, { source: "halves", [key]: value }, restart && value === max ? 1 : 80);
        expect(isFinite(run), `${key}=${value}`).toBe(true);
      }
    }
  });

  test("leaves no node behind when the source changes proportions", () => {
    const run = play(
      piece,
      { source: "halves", "source.crop": "none", ...(piece !== "thread" && { opening: "grid" }) },
      90,
    );
    run.set({ source: "tall" });
    run.seek(300);
    const { som, ring } = run.moment().state;
    // The tall picture runs from x = 1/3 to 2/3, and a veil's pins stand a little outside it.
    expect((som ?? ring).plane(0).every((x) => x > 0.31 && x < 0.69)).toBe(true);
  });
});

test("thread is one closed line, with most of its nodes and its widest strokes in the dark", () => {
  const [{ points, paths, width }, ...others] = marksOf(
    play("thread", { source: "halves", "heat.cooling": 10 }, 660),
  );
  expect([others.length, paths.length, paths[0].at(-1)]).toEqual([0, 1, paths[0][0]]);
  const dark = width.filter((_, i) => points[2 * i] < 0.5);
  const light = width.filter((_, i) => points[2 * i] >= 0.5);
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  expect(dark.length).toBeGreaterThan(1.3 * light.length);
  expect(mean(dark)).toBeGreaterThan(3 * mean(light));
});

test("veil gathers on the dark half and keeps its corners pinned", () => {
  const [{ points }] = marksOf(play("veil", { source: "halves", "sample.by": "darkness", pins: 4 }, 400));
  expect(points.filter((x, i) => i % 2 === 0 && x < 0.5).length).toBeGreaterThan(0.6 * 24 * 24);
  expect(points[0]).toBeLessThan(0);
  expect(points.at(-2)).toBeGreaterThan(1);
});

test("thread keeps its tone while a loop mixes a finished line with a young one", () => {
  const settings = { nodes: 8000, "heat.cooling": 4 };
  const [cold, hot] = [360, 70].map((ticks) => play("thread", settings, ticks).moment());
  const inkAt = (share) => {
    const [{ points, width }] = marksOf({ moment: () => mixMoments(cold, hot, share) });
    return ringStrides(points).reduce((sum, stride, i) => sum + stride * width[i], 0);
  };
  const ends = [inkAt(0), inkAt(1)];
  for (const share of [0.1, 0.25, 0.5, 0.75, 0.9]) {
    expect(inkAt(share)).toBeLessThan(1.1 * Math.max(...ends));
    expect(inkAt(share)).toBeGreaterThan(0.6 * Math.min(...ends));
  }
});
