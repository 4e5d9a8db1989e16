import fc from "fast-check";
import { encode } from "fast-png";
import { afterEach, expect, test } from "vitest";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { MODULATORS } from "../../src/composition/modulators/index.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { Composition } from "../../src/composition/composition.ts";
import { sketches, start } from "../helpers/sketches.js";
import { reopen, resume } from "../helpers/scenes.js";

const begin = (settings) => new Composition(start({ source: "live", ...settings }));
const cue = (settings, seconds) =>
  writeCue(sketches, start({ source: "live", ...settings }).scene(), { name: "A cue", seconds });
const frame = (level) => encode({ width: 4, height: 3, channels: 1, data: new Uint8Array(12).fill(level) });

function play(composition, ticks) {
  for (let i = 0; i < ticks; i++) composition.step();
  return composition;
}

function listen(composition) {
  const log = [];
  composition.onEvents = (events) => log.push(...events);
  return log;
}

afterEach(() => delete MODULATORS.ramp);

test("any performance replays from its log, and from a snapshot on the way, to the same hashes", () => {
  const moves = [
    ...[0, 1, 7.5].map((speed) => (composition) => composition.set({ speed })),
    ...[1, 2, 3].map((number) => (composition) => composition.set({ cue: number })),
    ...[true, false].flatMap((on) => [
      (composition) => composition.set({ freeze: on }),
      (composition) => composition.set({ blackout: on }),
    ]),
    ...[10, 200].map((level) => (composition) => composition.frame(frame(level))),
    (composition) => composition.set({ piece: "other", crossfade: 0.1 }),
    (composition) => composition.set({ speed: 4, ink: "#ff0000", crossfade: 0.1 }),
    (composition) => composition.set({ side: 6, speed: 2 }),
    (composition) => composition.set({ preset: "fast" }),
    (composition) => composition.set({ scatter: true }),
    (composition) => composition.set({ tempo: 90, beat: 4 }),
    (composition) => reopen(composition),
  ];
  const globals = {
    "cue.1": cue({ speed: 9 }, 0.1),
    "cue.2": cue({ piece: "other" }, 0.1),
    "cue.3": cue({ seed: 5 }, 0),
  };
  const ticks = fc.array(fc.array(fc.constantFrom(...moves), { maxLength: 4 }), {
    minLength: 4,
    maxLength: 14,
  });
  fc.assert(
    fc.property(ticks, (script) => {
      const live = new Composition(start({ source: "live" }), globals);
      const log = listen(live);
      const stops = [live.snapshot()];
      const hashes = script.map((tick) => {
        for (const move of tick) move(live);
        live.moment();
        stops.push(play(live, 1).snapshot());
        return live.hash();
      });
      for (const from of [0, 2]) {
        const again = Composition.restore(stops[from], sketches, new Map());
        while (again.tick < script.length) {
          for (const event of log) if (event.tick === again.tick) again.apply(event);
          expect(play(again, 1).hash()).toBe(hashes[again.tick - 1]);
        }
      }
    }),
    { seed: 6, numRuns: 60 },
  );
});

test("many messages to one key within a tick log one event", () => {
  const composition = begin();
  const log = listen(composition);
  for (let i = 1; i <= 5000; i++) composition.set({ speed: i / 1000 });
  composition.step();
  expect(log).toEqual([{ tick: 0, key: "speed", value: 5 }]);
});

test("a refused change alters nothing and logs nothing", () => {
  const composition = begin();
  const [log, hash] = [listen(composition), composition.hash()];
  expect(() => composition.set({ tempo: 60, speed: "fast" })).toThrow("speed must be");
  expect(() => composition.set({ speed: 3, tempo: "fast" })).toThrow("tempo must be");
  expect(() => composition.set({ cue: 4 })).toThrow("Cue 4 is empty");
  expect(() => composition.set({ bin: 1 })).toThrow("no picture 1");
  expect(() => composition.set({ "cue.1": "{" })).toThrow("A cue needs");
  expect(() => composition.frame(new Uint8Array(3))).toThrow("damaged or cut short");
  composition.flush();
  expect([log, composition.hash()]).toEqual([[], hash]);
});

test("a cue morphs numbers and colors in its time, leaves the master alone, and yields a key to the hand", () => {
  const composition = begin({ speed: 0, ink: "#000000", master: 0.5 });
  composition.set({ "cue.1": cue({ speed: 10, ink: "#ffffff", look: "lines" }, 1) });
  composition.set({ cue: 1 });
  expect(play(composition, 30).moment().values).toMatchObject({
    speed: 5,
    ink: "#636363",
    look: "lines",
    master: 0.5,
  });
  composition.set({ speed: 2 });
  expect(composition.moment().values.speed).toBe(2);
  expect(play(composition, 30).moment().values).toMatchObject({ speed: 2, ink: "#ffffff" });
  expect(composition.run.tick).toBe(60);
});

test.each([20, 40])("a third piece %i ticks into a crossfade starts from the picture as it was", (ticks) => {
  const sharesIn = ({ seed, fade }, all = 1) =>
    fade ? { ...sharesIn(fade.from, all * (1 - fade.share)), [seed]: all * fade.share } : { [seed]: all };
  const composition = begin();
  composition.set({ seed: 2, crossfade: 1 });
  let last = sharesIn(play(composition, ticks).moment());
  composition.set({ seed: 3, crossfade: 2 });
  for (let tick = 0; tick <= 120; tick++, composition.step()) {
    if (tick === 5) reopen(composition);
    const shares = sharesIn(composition.moment());
    for (const seed of [1, 2, 3])
      expect(Math.abs((shares[seed] ?? 0) - (last[seed] ?? 0))).toBeLessThan(0.02);
    expect(composition.runs).toHaveLength(tick < 30 ? 3 : tick < 120 ? 2 : 1);
    last = shares;
  }
});

test("both pieces play through a crossfade, while the composition's tick keeps rising", () => {
  const composition = play(begin(), 10);
  composition.set({ piece: "other", crossfade: 1 });
  const { sketch, state, fade } = play(composition, 30).moment();
  expect([sketch.title, state.total, fade.from.state.total, fade.share]).toEqual(["Other", 30, 40, 0.5]);
  expect(play(composition, 30).moment().fade).toBeUndefined();
  expect([composition.tick, composition.runs.length]).toEqual([70, 1]);
});

test("freeze holds the piece, blackout only hides it, and the beat follows the tempo", () => {
  const composition = begin();
  composition.set({ freeze: true, blackout: true, tempo: 90 });
  expect(play(composition, 120).moment()).toMatchObject({ state: { total: 0 }, values: { master: 0 } });
  expect(composition.beat).toBeCloseTo(3);
  composition.set({ freeze: false });
  expect([play(composition, 5).moment().state.total, composition.run.values.master]).toEqual([5, 1]);
});

test("scatter disorders a map", () => {
  const composition = play(begin({ side: 16 }), 300);
  const roughness = () =>
    composition
      .moment()
      .state.som.uMatrix()
      .reduce((sum, gap) => sum + gap);
  const before = roughness();
  composition.set({ scatter: true });
  composition.step();
  expect(roughness()).toBeGreaterThan(1.3 * before);
});

test("the live source shows the last frame, which a snapshot can leave out", () => {
  const composition = begin();
  composition.frame(frame(255));
  const height = (options) =>
    Composition.restore(composition.snapshot(options), sketches, new Map())
      .moment()
      .source.heightAt(0.5, 0.5);
  expect(height()).toBeCloseTo(1);
  expect(height({ feed: null })).toBeCloseTo(0.5);
});

test("a modulator drives values within their range and logs nothing", () => {
  MODULATORS.ramp = {
    params: {},
    start: () => ({ ticks: 0 }),
    step: (state) => void state.ticks++,
    drive: ({ ticks }, { speed }) => ({ speed: speed + ticks, side: 9, absent: 1 }),
  };
  const composition = begin();
  const log = listen(composition);
  expect(play(composition, 3).moment()).toMatchObject({ state: { total: 6 }, values: { speed: 4, side: 4 } });
  expect(play(composition, 30).moment().values.speed).toBe(10);
  expect([log, composition.run.values.speed]).toEqual([[], 1]);
});

test("a scene file keeps the cues and the tempo, and opening one does not lift a blackout", () => {
  const composition = begin();
  composition.set({ "cue.2": cue({ speed: 3 }, 2), tempo: 99, freeze: true });
  const other = begin();
  other.set({ blackout: true, "cue.1": cue({}, 0) });
  other.open(resume(readSceneFile(writeSceneFile(captureScene(composition)), "set.scene"), sketches));
  expect(other.globals).toEqual({ ...composition.globals, freeze: false, blackout: true });
});
