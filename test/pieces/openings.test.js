import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { paramsOf } from "../../src/sketch/params/settings.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { createView } from "../../src/sketch/view.ts";
import { paintPicture } from "../helpers/library.js";

const pictures = [
  paintPicture("halves", 40, 40, (x) => (x < 20 ? [200, 40, 30] : [40, 90, 230])),
  paintPicture("green", 40, 40, () => [40, 200, 60]),
  paintPicture("sliver", 1600, 1, (x) => [x % 256, 200, 80]),
];
const library = new Map(pictures.map((picture) => [picture.id, picture]));
const SIDE = 24;

function play(piece, settings, seconds) {
  const usual = { piece, source: "halves", side: SIDE, "sample.by": "even", "heat.peak": 0 };
  const run = new Run(createScene(sketches, { ...usual, ...settings }), sketches, library);
  run.seek(60 * seconds);
  return run;
}

function marksOf(run) {
  const { sketch, state, values, source, heat, time, stage } = run.moment();
  const marks = { lines: [], mesh: [], dots: [] };
  const keep = (kind) => (mark) => marks[kind].push(mark);
  const paint = { background() {}, field() {}, lines: keep("lines"), mesh: keep("mesh"), dots: keep("dots") };
  const view = createView(16 / 9, stage, values);
  sketch.draw(null, state, { params: values, source, heat, time, view, paint, cycle: () => 0 });
  return marks;
}

const placesOf = (run) => [0, 1].map((axis) => run.state.som.plane(axis));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The share of the picture's 8 by 8 squares that hold a node. */
function cover(run) {
  const [xs, ys] = placesOf(run);
  return new Set(xs.map((x, node) => 8 * Math.floor(8 * ys[node]) + Math.floor(8 * x))).size / 64;
}

/** The share of the lattice's cells that lie face down. */
function flipped(run) {
  const [xs, ys] = placesOf(run);
  const cells = [...xs.keys()].filter((node) => node % SIDE < SIDE - 1 && node < SIDE * (SIDE - 1));
  const area = (n) =>
    (xs[n + 1] - xs[n]) * (ys[n + SIDE] - ys[n]) - (ys[n + 1] - ys[n]) * (xs[n + SIDE] - xs[n]);
  return mean(cells.map((node) => Number(area(node) < 0)));
}

/** How far nodes lie from where they did, on average. */
const apart = ([xs, ys], [us, vs]) =>
  mean(xs.map((x, node) => Math.hypot(x - us[node], ys[node] - vs[node])));

test.each([
  ["weave", "knot", { source: "green" }],
  ["weave", "edge", { scatter: true }],
  ["veil", "tangle", { reheat: true }],
  ["glass", "spiral", { source: "green" }],
  ["drape", "knot", { reheat: true }],
])(
  "%s takes its time to open from its %s, and tumbles and settles again after %o",
  (piece, opening, event) => {
    const run = play(piece, { opening }, 5);
    expect(cover(run)).toBeLessThan(0.7);
    run.seek(60 * 23);
    expect(cover(run)).toBeGreaterThan(0.9);
    const before = placesOf(run);
    run.set(event);
    run.seek(60 * 27);
    expect(apart(placesOf(run), before)).toBeGreaterThan(0.2);
    run.seek(60 * 46);
    expect(cover(run)).toBeGreaterThan(0.9);
  },
);

test.each(["weave", "veil", "glass", "drape"])(
  "%s features at most five controls, in any preset",
  (piece) => {
    const sketch = sketches.get(piece);
    const featured = Object.values(paramsOf(sketch)).filter((each) => each.featured);
    for (const preset of Object.keys(sketch.presets)) {
      const { values } = createScene(sketches, { piece, preset });
      expect(featured.filter(({ when }) => when?.(values) ?? true).length, preset).toBeLessThanOrEqual(5);
    }
  },
);

test("twist decides whether twists survive, and with them seeds make different works", () => {
  const settled = (twist) => [1, 2, 3].map((seed) => play("veil", { twist, seed, strikes: 0 }, 19));
  const [flat, twisted] = [settled(0), settled(1)];
  expect(Math.max(...flat.map(flipped))).toBeLessThan(0.03);
  expect(mean(twisted.map(flipped))).toBeGreaterThan(0.2);
  for (const run of twisted.slice(1))
    expect(apart(placesOf(run), placesOf(twisted[0]))).toBeGreaterThan(0.15);
});

test("no two of a piece's own cycles pass through the same shape", () => {
  const run = play("veil", { "heat.peak": 0.8, "heat.hold": 1, "heat.cooling": 6 }, 0);
  const shapes = [];
  for (let was = 1; shapes.length < 4 && run.tick < 60 * 120; was = run.state.unfolding.tumbled) {
    run.step();
    if (was < 1 && run.state.unfolding.tumbled === 1) shapes.push(placesOf(run));
  }
  expect(shapes).toHaveLength(4);
  for (let i = 1; i < 4; i++) expect(apart(shapes[i], shapes[i - 1])).toBeGreaterThan(0.1);
});

test("a cold cloth migrates by its drift", () => {
  const [still, drifting] = [0, 1].map((drift) => {
    const run = play(
      "weave",
      { drift, opening: "grid", side: 48, radius: 0.8, luster: 0, "heat.cooling": 1 },
      4,
    );
    const before = placesOf(run);
    run.seek(60 * 10);
    return apart(placesOf(run), before);
  });
  expect(drifting).toBeGreaterThan(2 * still);
});

test("strikes show as sparks and ripples, and change nothing that the map learns", () => {
  const [calm, struck] = [0, 1].map((strikes) => play("weave", { strikes }, 3));
  expect(struck.state.som.weights()).toEqual(calm.state.som.weights());
  const [without, shown] = [calm, struck].map(marksOf);
  expect(without.dots).toEqual([]);
  expect(Math.max(...shown.dots[0].opacity)).toBeGreaterThan(0.5);
  const moved = shown.lines[0].points.map((each, i) => Math.abs(each - without.lines[0].points[i]));
  expect(Math.max(...moved)).toBeGreaterThan(0.002);
});

test("a tumbling cloth carries the old picture, and ends in the new one", () => {
  const run = play("weave", { "source.auto": 0 }, 23);
  // In OKLab, green has an a of about -0.18, and this red and blue are both above -0.05.
  const redness = () => mean(marksOf(run).lines[0].color.filter((_, i) => i % 3 === 1));
  run.set({ source: "green" });
  run.seek(60 * 25);
  expect(redness()).toBeGreaterThan(0);
  run.seek(60 * 44);
  expect(redness()).toBeLessThan(-0.12);
});

test("glass has small panes along an edge and large ones beside it, or one for each node", () => {
  const panesOf = (merge) => {
    const [{ points, triangles }] = marksOf(
      play("glass", { merge, side: 48, opening: "grid", "heat.cooling": 1 }, 6),
    ).mesh;
    return [...new Set(triangles.filter((_, i) => i % 3 === 0))].map((middle) => points[2 * middle]);
  };
  const merged = panesOf(0.8);
  const near = (x) => merged.filter((each) => Math.abs(each - x) < 0.05).length;
  expect(near(0.5)).toBeGreaterThan(2 * near(0.2));
  expect(panesOf(0).length).toBeGreaterThan(0.98 * 48 * 48);
});

test.each(["lantern", "window"])("glass's %s has panes to see on a picture one pixel high", (preset) => {
  const [{ points }] = marksOf(play("glass", { preset, source: "sliver" }, 2)).mesh;
  const ys = points.filter((_, i) => i % 2 === 1);
  expect(Math.max(...ys) - Math.min(...ys)).toBeGreaterThan(0.03);
});
