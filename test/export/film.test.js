import fc from "fast-check";
import { defineSketch } from "somscape";
import { describe, expect, test } from "vitest";
import { orderParts } from "../../src/export/node/part-file.ts";
import { missingRanges } from "../../src/export/node/parts.ts";
import { Film } from "../../src/export/film.ts";
import { FORMATS } from "../../src/export/formats.ts";
import { checkSize, readFps, readSize } from "../../src/render/shot.ts";
import { describeSpeed } from "../../src/math/duration.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Composition } from "../../src/composition/composition.ts";
import { paintClip, steadyTimes } from "../helpers/clips.js";

const seeded = { seed: 1, numRuns: 60 };
const RATES = [24, 25, 30, 50, 60_000 / 1001, 60, 120];

/** Its `clock` counts ticks, and its `wander` depends on every step before. */
const walker = defineSketch({
  title: "Walker",
  params: {},
  defaults: { source: "fractal" },
  setup: () => ({ clock: 0, seconds: 0, wander: new Float32Array(2) }),
  step(state, { random }) {
    state.seconds = ++state.clock / 60;
    state.wander[random.int(2)] += random.int(3) - 1;
  },
  draw() {},
});
const sketches = new Map([["walker", walker]]);
const start = () => new Run(createScene(sketches, { piece: "walker" }), sketches, new Map());
const filmOf = (shot, run = start()) =>
  new Film(new Replay(new Composition(run)), { width: 16, height: 16, ...shot });
const statesOf = (film, from, to) =>
  Array.from({ length: to - from }, (_, i) => structuredClone(film.moment(from + i).state));

describe("a film", () => {
  test.each(RATES)("at %d frames a second shows the piece at each frame's own time", (fps) => {
    for (const [frame, { seconds }] of statesOf(filmOf({ fps, frames: 50, at: 2 }), 0, 50).entries()) {
      expect(seconds).toBeCloseTo(2 + frame / fps, 9);
    }
  });

  test("starts at its run's present tick, and leaves the run there", () => {
    const run = start();
    run.seek(45);
    expect(statesOf(filmOf({ fps: 30, frames: 3 }, run), 0, 3).map(({ clock }) => clock)).toEqual([
      45, 47, 49,
    ]);
    expect(run.tick).toBe(45);
  });

  test("gives any range exactly as in the whole, wound from the start or restored from a checkpoint", () => {
    const cases = [fc.constantFrom(...RATES), fc.boolean(), fc.nat(29), fc.nat(29)];
    const property = fc.property(...cases, (fps, loop, a, b) => {
      const shot = { fps, loop, frames: 30, at: 0.5 };
      const [kept, from] = [Math.min(a, b), Math.max(a, b)];
      const whole = statesOf(filmOf(shot), 0, 30);
      const [wound, restored] = [filmOf(shot), filmOf(shot)];
      Array.from(wound.reach(kept));
      restored.restore(wound.checkpoint(kept));
      expect(statesOf(wound, kept, 30)).toEqual(whole.slice(kept));
      Array.from(restored.reach(from));
      expect(statesOf(restored, from, 30)).toEqual(whole.slice(from));
    });
    fc.assert(property, seeded);
  });

  test("restored from a checkpoint has no ticks left to play", () => {
    const shot = { fps: 30, frames: 300, loop: true };
    const [first, second] = [filmOf(shot), filmOf(shot)];
    expect(Array.from(first.reach(20)).length).toBeGreaterThan(600);
    second.restore(first.checkpoint(20));
    expect(Array.from(second.reach(20))).toEqual([]);
  });

  test.each([1, 10, 35])(
    "looping in %d s opens on a cooled piece, one ordinary step after its last frame",
    (seconds) => {
      const frames = 30 * seconds;
      const film = filmOf({ fps: 30, frames, loop: true });
      Array.from(film.reach(0));
      expect(film.moment(0).heat).toBeLessThan(0.16);
      const clocks = statesOf(film, 0, frames).map(({ clock }) => clock);
      expect(clocks[0] - clocks.at(-1)).toBe(2);
      expect(Math.min(...clocks)).toBeGreaterThan(120);
    },
  );

  test.each([
    [true, 0],
    // It has cooled after 10.2 s, which is in the fifth turn.
    [false, 10],
  ])("looping a clip begins with the clip (keeping up: %s), after %d s of play", (follow, played) => {
    const clip = paintClip("loop", steadyTimes(40, 10), 4, (frame) => [frame, 0, 0]);
    const values = { source: clip.id, "source.follow": follow, "clip.from": 1, "clip.to": 3.5 };
    const library = new Map([[clip.id, clip]]);
    const run = new Run(createScene(sketches, { piece: "walker", ...values }), sketches, library);
    const film = filmOf({ fps: 10, frames: 25, loop: true }, run);
    const shown = Array.from({ length: 25 }, (_, i) => film.moment(i).source.layers[0].raster.rgba[0]);
    expect(shown).toEqual(shown.map((_, i) => 10 + i));
    expect(film.start).toBe(60 * played);
  });
});

describe("a shot", () => {
  test("takes sizes and rates as people type them", () => {
    expect(["1920x1080", " 1920 × 1080 ", "1080P"].map(readSize)).toEqual(
      Array(3).fill({ width: 1920, height: 1080 }),
    );
    expect(["59.94", "60000/1001", "23.976", "25"].map(readFps)).toEqual([
      60_000 / 1001,
      60_000 / 1001,
      24_000 / 1001,
      25,
    ]);
    for (const typed of ["", "big", "0x10", "1920", "1e3x5"])
      expect(() => readSize(typed)).toThrow("1920x1080");
    for (const typed of ["", "0", "29,97", "1/0", "fast"]) expect(() => readFps(typed)).toThrow("frame rate");
  });

  test("is refused at a size that the codec cannot take, with one that it can", () => {
    expect(() => checkSize({ width: 101, height: 75 }, "MP4", FORMATS.x264.sizes)).toThrow(
      /divide by 2.*102x76/,
    );
    expect(() => checkSize({ width: 4096, height: 4096 }, "MP4", FORMATS.h264.sizes)).toThrow(
      /too large.*3072x3072/,
    );
    const side = fc.integer({ min: 1, max: 20_000 });
    const property = fc.property(
      side,
      side,
      fc.constantFrom(FORMATS.x264.sizes, FORMATS.h264.sizes, { multiple: 4 }),
      (width, height, rule) => {
        let size = { width, height };
        try {
          checkSize(size, "It", rule);
        } catch ({ message }) {
          size = readSize(/works is (\w+)/.exec(message)[1]);
        }
        checkSize(size, "It", rule);
        expect((size.width % rule.multiple) + (size.height % rule.multiple)).toBe(0);
        expect(size.width * size.height).toBeLessThanOrEqual(rule.maxPixels ?? 8192 ** 2);
      },
    );
    fc.assert(property, { ...seeded, numRuns: 500 });
  });

  test("reports its speed and the time left", () => {
    expect(describeSpeed(50, 750, 10)).toBe("5.0 frames/s, 2:30 left");
    expect(describeSpeed(1, 2000, 2)).toBe("0.50 frames/s, 1:06:40 left");
  });
});

describe("parts", () => {
  const part = (from, to, work = "one") => ({ path: `${from}.mp4`, from, to, work });

  test("are planned for just the frames that are missing", () => {
    const finished = [
      { from: 10, to: 20 },
      { from: 20, to: 25 },
      { from: 40, to: 50 },
    ];
    const planned = missingRanges({ from: 5, to: 50 }, finished, 6).map(({ from, to }) => `${from}:${to}`);
    expect(planned).toEqual(["5:10", "25:30", "30:35", "35:40"]);
  });

  test("are put in order, and refused with a gap, an overlap or a stranger among them", () => {
    expect(orderParts([part(10, 20), part(0, 10)]).map(({ from }) => from)).toEqual([0, 10]);
    expect(() => orderParts([part(0, 10), part(12, 20)])).toThrow("frames 10:12 are missing");
    expect(() => orderParts([part(0, 10), part(8, 20)])).toThrow("both hold frames 8:10");
    expect(() => orderParts([part(0, 10), part(10, 20, "two")])).toThrow("different scenes");
  });
});
