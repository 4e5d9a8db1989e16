import { describe, expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { visiblePaths } from "../../src/render/cull.ts";
import { createFrame } from "../../src/render/frame.ts";
import { traceStrokes } from "../../src/render/svg/strokes.ts";
import { pointAt } from "../../src/sketch/eye.ts";
import { mixMoments, viewOf } from "../../src/sketch/run/moment.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paintPicture } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";

/** Gray, but for a patch of red and white checks about (0.7, 0.25). */
const patch = paintPicture("patch", 200, 200, (x, y) =>
  Math.hypot(x - 140, y - 50) > 14
    ? [120, 120, 120]
    : ((x >> 2) + (y >> 2)) % 2
      ? [220, 0, 0]
      : [255, 255, 255],
);
/** Red rises to the right, and green downward. */
const ramp = paintPicture("ramp", 200, 100, (x, y) => [x, y, 0]);
const library = new Map([patch, ramp].map((picture) => [picture.id, picture]));
const sketch = {
  title: "Still",
  params: {},
  defaults: { source: "patch" },
  setup: () => ({ last: 0 }),
  step: (state, { random }) => void (state.last = random.next()),
  draw() {},
};
const sketches = new Map([["still", sketch]]);
const start = (settings) =>
  new Run(createScene(sketches, { piece: "still", ...settings }), sketches, library);
const eyeIn = ({ values }) => ["zoom", "x", "y"].map((key) => values[`frame.${key}`]);
const close = (numbers, digits = 4) => numbers.map((number) => expect.closeTo(number, digits));
const PAGE = { width: 200, height: 100 };
const frameOf = (settings) =>
  createFrame(viewOf(start({ "frame.fit": "fit", "frame.margin": 0, ...settings }).moment(), 2), PAGE, {
    of: PAGE,
    x: 0,
    y: 0,
  });

test("an SVG's strokes are magnified and turned about the eye's point", () => {
  const frame = frameOf({ "frame.zoom": 4, "frame.x": 0.2, "frame.y": 0.7, "frame.turn": 90 });
  const [[from, to]] = traceStrokes(
    { points: Float32Array.of(0.2, 0.7, 0.3, 0.7), color: "#000000", width: 0.01 },
    frame,
  );
  expect([from[0], from[1], to[0], to[1], to[3]]).toEqual(close([100, 50, 100, 90, 4], 3));
});

test("a stage in units of its own, such as a slide's, is measured as a source is", () => {
  const moment = start({ "frame.zoom": 3, "frame.x": 0.75 }).moment();
  const view = viewOf({ ...moment, stage: { left: 0, top: 0, width: 1600, height: 900 } }, 2);
  expect(Object.values(pointAt(view, { x: 0.5, y: 0.5 }))).toEqual(close([1200, 450]));
});

test("a close-up keeps only the stretch of a ring that shows, even across the ring's start", () => {
  const points = new Float32Array(2000).map(
    (_, i) => 0.5 + 0.4 * (i % 2 ? Math.sin : Math.cos)(((i >> 1) * Math.PI) / 500),
  );
  const ring = { points, width: 0.001, paths: [Array.from({ length: 1001 }, (_, i) => i % 1000)] };
  const paths = visiblePaths(ring, frameOf({ "frame.zoom": 40, "frame.x": 0.9 }));
  expect(paths).toHaveLength(1);
  // The frame is 0.025 high, and the points are 0.0025 apart.
  expect([...paths[0]].join()).toContain("994,995,996,997,998,999,0,1,2,3,4,5,6");
  expect(paths[0].length).toBeLessThan(24);
  expect(visiblePaths(ring, frameOf({ "frame.zoom": 40 }))).toEqual([]);
});

describe("a zoom toward a point", () => {
  const goal = { "frame.zoom": 16, "frame.x": 0.8, "frame.y": 0.35 };
  // Halfway it is 4 times, and the frame has lost 0.75 of the 0.9375 of its width that it will.
  const halfway = close([4, 0.5 + 0.3 * 0.8, 0.5 - 0.15 * 0.8]);
  const track = (key, from) => [
    key,
    [
      { at: 0, value: from, ease: "linear" },
      { at: 1, value: goal[key] },
    ],
  ];
  const keys = JSON.stringify(
    Object.fromEntries([track("frame.zoom", 1), track("frame.x", 0.5), track("frame.y", 0.5)]),
  );

  test.each([
    ["on the timeline", { "timeline.keys": keys }],
    ["in a morph", { ...goal, crossfade: 1 }],
  ])("keeps an even pace and a straight course %s", (_, settings) => {
    const composition = new Composition(start());
    composition.set(settings);
    for (let tick = 0; tick < 30; tick++) composition.step();
    expect(eyeIn(composition.moment())).toEqual(halfway);
  });

  test("does so between two ticks, and in the join of a loop", () => {
    expect(eyeIn(mixMoments(start().moment(), start(goal).moment(), 0.5))).toEqual(halfway);
  });
});

test("a gesture keeps its grip on the picture, zooms out to the whole of it, and is undone at once", async () => {
  const settings = { piece: "still", source: "fractal", "frame.turn": 30 };
  const { player, frames, send } = await startStudio(sketches, { settings });
  const [from, to] = [
    { x: 0.3, y: 0.4 },
    { x: 0.6, y: 0.7 },
  ];
  const gripped = player.pointAt(from);
  const pan = { type: "pan", moves: "eye", gesture: 1 };
  await send({ ...pan, from, to: from, zoom: 3 }, { ...pan, from, to, zoom: 2, turn: 20 });
  await frames(1);
  expect(Object.values(player.pointAt(to))).toEqual(close(Object.values(gripped)));
  expect(player.run.values).toMatchObject({ "frame.zoom": 6, "frame.turn": 50, "fractal.zoom": 1 });
  await send({ ...pan, from, to: from, zoom: 0.1, gesture: 2 });
  expect(eyeIn(player.run)).toEqual([1, 0.5, 0.5]);
  await send("undo", "undo");
  expect(player.run.values).toMatchObject({ "frame.zoom": 1, "frame.turn": 30 });
});

test("the drift glides to the detail, stays on the picture, resumes from a snapshot and leaves the piece alone", () => {
  const [run, plain] = [start({ "frame.drift": 1 }), start()];
  let [before, resumed] = [[1, 0.5, 0.5]];
  const path = {};
  let [fastest, furthest] = [0, 0];
  for (let tick = 1; tick <= 96 * 60; tick++) {
    for (const each of [run, plain, resumed]) each?.step();
    const [zoom, x, y] = eyeIn(run.moment());
    fastest = Math.max(
      fastest,
      Math.abs(Math.log(zoom / before[0])),
      zoom * Math.hypot(x - before[1], y - before[2]),
    );
    furthest = Math.max(furthest, Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) + 0.5 / zoom);
    before = [zoom, x, y];
    path[tick / 60] = [before, resumed && eyeIn(resumed.moment())];
    if (tick === 30 * 60) resumed = new Run(run.scene(), sketches, library, run.snapshot());
  }
  expect(path[24][0]).toEqual(close([7.08, 0.7, 0.25], 1));
  expect(path[60][1]).toEqual(path[60][0]);
  expect(before).toEqual(close([1, 0.5, 0.5]));
  expect(fastest).toBeLessThan(0.01);
  expect(furthest).toBeLessThan(0.500001);
  expect(run.state).toEqual(plain.state);
});

test("a wall and a pillar are filled with the strip through the subject, unless the artist asks to fit", () => {
  const middle = (fit, aspect) => {
    const view = viewOf(start({ "frame.fit": fit }).moment(), aspect);
    return [...Object.values(pointAt(view, { x: 0.5, y: 0.5 })), Math.max(view.seen.width, view.seen.height)];
  };
  expect(middle("inset", 48 / 9)).toEqual(close([0.5, 0.25, 1], 1));
  expect(middle("auto", 1 / 4)).toEqual(close([0.7, 0.5, 1], 1));
  expect(middle("inset", 21 / 9)).toEqual(middle("fit", 21 / 9));
  expect(middle("fit", 48 / 9)[2]).toBeGreaterThan(5);
});

test("a crop takes any shape and position, and stops at the picture's edge", () => {
  const corners = (settings) => {
    const { width, height, rgba } = start({ source: "ramp", ...settings }).moment().source.layers[0].raster;
    return [rgba[0], rgba[1], width, height];
  };
  expect(corners({ "source.crop": "5:1", "source.y": 0.3 })).toEqual([0, 10, 200, 40]);
  expect(corners({ "source.crop": "0.5:1", "source.zoom": 2, "source.x": 1 })).toEqual([175, 25, 25, 50]);
  expect(start({ "source.crop": "48:9" }).moment().source.bounds).toMatchObject({ width: 1, height: 9 / 48 });
  for (const bad of ["0:0", "100:1", "wide", "-1:-1"])
    expect(() => start({ "source.crop": bad })).toThrow(/source.crop must be .* such as 48:9/);
});
