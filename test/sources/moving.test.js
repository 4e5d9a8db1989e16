import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { toLab } from "../../src/math/color.ts";
import { Random } from "../../src/math/random.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { decodeWorld } from "../../src/sketch/run/world.ts";
import { movingRaster } from "../../src/sources/picture.ts";
import { library, paintPicture } from "../helpers/library.js";
import { roomFrame } from "../helpers/room.js";
import { openTake, recordTake, replay } from "../helpers/takes.js";

const SMALL = {
  weave: { side: 16 },
  veil: { side: 24 },
  glass: { side: 12 },
  thread: { nodes: 500 },
  stain: {},
};
const start = (piece, settings, files = library) =>
  new Run(createScene(sketches, { piece, source: "live", ...SMALL[piece], ...settings }), sketches, files);

/** Plays for some seconds, with 15 frames in each. `frameAt` is given the share of the time that has gone by. */
function watch(run, seconds, frameAt, eachSecond = () => {}) {
  for (let tick = 0; tick < 60 * seconds; tick++) {
    if (tick % 4 === 0) run.drive({}, frameAt(tick / (60 * seconds), run.tick + 1));
    run.step();
    if (tick % 60 === 59) eachSecond();
  }
}

const room = (settings) => (_, noise) => roomFrame({ ...settings, noise });
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const shareOf = (points, isIn) =>
  mean(Array.from({ length: points.length / 2 }, (_, i) => Number(isIn(points[2 * i], points[2 * i + 1]))));
const onFigure = (figure) => (x, y) => Math.abs(x - figure) < 0.1 && y > 0.31;
const densityAt = (run, x) => run.moment().source.densityAt(x, 0.55);

describe("presence", () => {
  const PRESENCE = { "sample.by": "presence" };

  test("holds a figure that walks in and stands for 30 seconds, while the light fades, and then lets go", () => {
    const run = start("veil", PRESENCE);
    const held = () => shareOf(run.state.points, onFigure(0.6));
    watch(run, 2, room());
    const empty = held();
    watch(run, 2, (t, noise) => roomFrame({ figure: -0.1 + 0.7 * t, noise }));
    watch(
      run,
      30,
      (t, noise) => roomFrame({ figure: 0.6, light: 1 - 0.35 * t, noise }),
      () => {
        expect(densityAt(run, 0.6)).toBeGreaterThan(0.95);
        expect(densityAt(run, 0.25)).toBeLessThan(0.03);
        expect(held()).toBeGreaterThan(1.8 * empty);
      },
    );
    watch(run, 3, room({ light: 0.65 }));
    expect(densityAt(run, 0.6)).toBeLessThan(0.03);
    expect(held()).toBeLessThan(1.3 * empty);
  });

  test("takes neither a jump in exposure nor a slow patch of sun for a visitor", () => {
    const run = start("weave", { ...PRESENCE, "sample.floor": 0.02 });
    const isEmpty = () =>
      expect(Math.max(...[0.05, 0.5, 0.9].map((x) => densityAt(run, x)))).toBeLessThan(0.03);
    watch(run, 1, room());
    watch(run, 1, room({ light: 0.6 }), isEmpty);
    watch(run, 15, (t, noise) => roomFrame({ light: 0.6, patch: 0.3 * t, noise }), isEmpty);
  });

  test("learns the room from a camera that starts black", () => {
    const run = start("veil", PRESENCE);
    watch(run, 1, (t) => roomFrame({ figure: 0.3, light: t }));
    watch(run, 0.2, room({ figure: 0.3 }));
    expect(densityAt(run, 0.3)).toBeLessThan(0.03);
  });

  test("forgets someone who was there as it began, and learns the room anew at the button", () => {
    const run = start("veil", PRESENCE);
    watch(run, 1, room({ figure: 0.3 }));
    watch(run, 3, room({ figure: 0.7 }));
    expect(densityAt(run, 0.3)).toBeLessThan(0.03);
    expect(densityAt(run, 0.7)).toBeGreaterThan(0.95);
    run.set({ "sample.relearn": true });
    watch(run, 0.1, room({ figure: 0.7 }));
    expect(densityAt(run, 0.7)).toBeLessThan(0.03);
  });

  test("is left out of what is stored without the camera", () => {
    const run = start("veil", PRESENCE);
    watch(run, 0.2, room());
    expect(decodeWorld(run.snapshot()).trackings[0].room).toBeDefined();
    expect(decodeWorld(run.snapshot(false)).trackings).toEqual([null, null, null]);
  });
});

describe("keeping up", () => {
  const flat = (color) =>
    movingRaster({ width: 32, height: 18, rgba: new Uint8Array(4 * 32 * 18).map((_, i) => color[i % 4]) });
  const [red, blue] = [flat([200, 40, 40, 255]), flat([40, 60, 220, 255])];
  const [from, to] = [toLab("#c82828")[2], toLab("#283cdc")[2]];

  /** How much of the way from red to blue a piece's colors have gone, so long after a cut. */
  function afterCut(piece, seconds, settings) {
    const run = start(piece, { "source.auto": 0, ...settings });
    watch(run, 0.4, () => red);
    watch(run, seconds, () => blue);
    const { stitches, dye, colors, nodes } = run.state;
    const shown = stitches ?? dye?.colors ?? colors;
    const blues = shown.filter((_, i) => i % 3 === 2 && (!nodes || nodes.colors[i] !== 0));
    return (mean(blues) - from) / (to - from);
  }

  test.each(Object.keys(SMALL))("%s is on the new shot within 0.3 seconds of a cut", (piece) => {
    expect(afterCut(piece, 0.3)).toBeGreaterThan(0.9);
  });

  test("a long lag trails by seconds", () => {
    expect(afterCut("veil", 1, { "source.lag": 8 })).toBeLessThan(0.7);
  });

  test("the opening is skipped, and the piece never lets go by itself", () => {
    const run = start("weave", { "heat.hold": 0.1 });
    watch(run, 1, room(), () => expect([run.moment().heat, run.state.unfolding.loose]).toEqual([0, 0]));
  });

  test.each([1, -1])("threads travel with a walker in direction %d", (way) => {
    const run = start("veil", { "sample.by": "even" });
    watch(run, 1, () => roomFrame({ figure: 0.5, width: 160 }));
    const before = run.state.points.slice();
    watch(run, 0.8, (t) => roomFrame({ figure: 0.5 + 0.12 * way * t, width: 160 }));
    const moved = (isIn) =>
      mean(
        [...before.keys()]
          .filter((i) => i % 2 === 0 && isIn(before[i], before[i + 1]))
          .map((i) => run.state.points[i] - before[i]),
      );
    expect(way * moved((x, y) => Math.abs(x - 0.5) < 0.06 && y > 0.4)).toBeGreaterThan(0.04);
    expect(Math.abs(moved((x) => Math.abs(x - 0.5) > 0.4))).toBeLessThan(0.015);
  });
});

test("a take of the camera's JPEG frames replays to the same state", async () => {
  const frames = [0, 0.3, 0.6].map((second) =>
    execFileSync(
      "ffmpeg",
      `-v error -f lavfi -i testsrc=640x360 -ss ${second} -frames:v 1 -f mjpeg -`.split(" "),
    ),
  );
  const composition = new Composition(start("weave", { "sample.by": "presence" }));
  const moves = Object.fromEntries(
    frames.map((frame, i) => [5 + 21 * i, () => composition.frame(new Uint8Array(frame))]),
  );
  const replayed = await replay(await openTake(await recordTake(composition, 62, moves)), sketches);
  expect(replayed.moment().source.layers[0].raster.width).toBe(640);
  expect(replayed.hash()).toBe(composition.hash());

  // The last frame does not outlast the camera.
  const holdsFrame = () => Buffer.from(composition.snapshot()).includes(frames[2]);
  expect(holdsFrame()).toBe(true);
  composition.set({ source: "fractal" });
  composition.step();
  expect(holdsFrame()).toBe(false);
});

test.each(["live", "plain"])("a mask keeps the samples of the %s source to its light part", (source) => {
  const mask = paintPicture("mask", 32, 18, (x) => (x < 8 ? [255, 255, 255] : [0, 0, 0]));
  const files = new Map(
    [mask, paintPicture("plain", 64, 36, () => [90, 90, 90])].map((file) => [file.id, file]),
  );
  const run = start("veil", { source, "source.mask": "mask", "sample.by": "even" }, files);
  watch(run, 0.2, room());
  const points = run.moment().source.samples(new Random(1), 500, { position: 1 });
  expect(shareOf(points, (x) => x < 0.26)).toBe(1);
  expect(shareOf(points, (x) => x < 0.125)).toBeCloseTo(0.5, 1);
});
