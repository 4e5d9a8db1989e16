import fc from "fast-check";
import { expect, test } from "vitest";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { Composition } from "../../src/composition/composition.ts";
import { paintPicture } from "../helpers/library.js";
import { sketches, start } from "../helpers/sketches.js";
import { resume } from "../helpers/scenes.js";

const compositionOf = (globals, settings) =>
  new Composition(start({ "fractal.detail": 240, ...settings }), globals);
function after(composition, ticks) {
  for (let i = 0; i < ticks; i++) composition.step();
  return composition.moment().values;
}
const keys = (tracks) => ({ "timeline.keys": JSON.stringify(tracks) });
const rise = (ease) =>
  keys({
    speed: [
      { at: 1, value: 0, ease },
      { at: 2, value: 8 },
    ],
  });
const SWAY = { "lfo.1.target": "speed", "lfo.1.beats": "2", "lfo.1.depth": 0.2 };

test("an LFO swings about the set value in time with the tempo, inside the range, and logs nothing", () => {
  const composition = compositionOf(SWAY, { speed: 5 });
  const events = [];
  composition.onEvents = (batch) => events.push(...batch);
  expect(after(composition, 15).speed).toBeCloseTo(7);
  expect(after(composition, 30).speed).toBeCloseTo(3);
  expect(events).toEqual([]);
  composition.set({ tempo: 60, speed: 9 });
  expect(after(composition, 60).speed).toBe(10);
  expect(composition.run.values.speed).toBe(9);
});

test("an LFO presses a button once a cycle, though a clock sets the beat back", () => {
  const composition = compositionOf({ "lfo.1.target": "kick", "lfo.1.beats": "1" });
  after(composition, 32);
  composition.set({ beat: 0.95 });
  after(composition, 40);
  expect(composition.moment().state.kicks).toBe(2);
});

test.each([
  ["linear", 2],
  ["smooth", 1.25],
  ["ease in", 0.125],
  ["ease out", 4.625],
  ["hold", 0],
])("a quarter of the way from 0 to 8, %s gives %f", (ease, value) => {
  const composition = compositionOf(rise(ease));
  expect(
    [after(composition, 0), after(composition, 75), after(composition, 100)].map(({ speed }) => speed),
  ).toEqual([0, value, 8]);
});

test("scrubbing shows any time, a control overrides the track until the next scrub, and a loop comes round", () => {
  const composition = compositionOf({ ...rise("linear"), "timeline.length": 2, "timeline.loop": true });
  composition.set({ "timeline.seek": 1.5, "timeline.playing": false });
  expect(after(composition, 10).speed).toBe(4);
  composition.set({ "timeline.seek": 1.25 });
  composition.set({ speed: 7 });
  expect(after(composition, 0).speed).toBe(7);
  composition.set({ "timeline.playing": true });
  expect(after(composition, 120).speed).toBe(2);
});

test("keyframes press buttons and go to cues, and a cue does not take the other tracks away", () => {
  const cue = writeCue(sketches, start({ piece: "other", "fractal.detail": 240 }).scene(), {
    name: "",
    seconds: 0,
  });
  const tracks = {
    cue: [{ at: 0.1, value: 1 }],
    kick: [{ at: 0.2, value: true }],
    speed: [{ at: 0, value: 3 }],
  };
  const composition = compositionOf({
    "cue.1": cue,
    ...keys({ ...tracks, look: [{ at: 0, value: "no such look" }] }),
  });
  expect(after(composition, 30)).toMatchObject({ speed: 3, look: "dots" });
  expect([composition.run.piece, composition.moment().state.kicks]).toEqual(["other", 1]);
});

test("keyframes that are not well formed are refused with how to write them", () => {
  expect(() => compositionOf({ "timeline.keys": '{"speed":[{"at":-1}]}' })).toThrow('"at":SECONDS');
});

test("a scene file carries LFOs and keyframes, and they play on from its moment", () => {
  const composition = compositionOf({ ...SWAY, ...rise("smooth") });
  after(composition, 70);
  const saved = readSceneFile(writeSceneFile(captureScene(composition)), "it");
  const reopened = compositionOf();
  reopened.open(resume(saved, sketches));
  const resumed = resume(saved, sketches);
  for (const each of [composition, reopened, resumed]) after(each, 30);
  expect([reopened.run.hash(), resumed.run.hash()]).toEqual([composition.run.hash(), composition.run.hash()]);
});

test("whatever controls, sound and scrubbing do within a tick, the log replays to the same state", () => {
  const move = fc.oneof(
    fc.constantFrom("step", { kick: true }, { "sound.onset": true }, rise("linear"), { look: "lines" }),
    ...["speed", "sound.low", "timeline.seek", "beat"].map((key) => fc.nat(8).map((n) => ({ [key]: n / 4 }))),
  );
  const origin = compositionOf({ ...SWAY, ...rise("smooth"), "sound.1.target": "speed" });
  const copy = () => Composition.restore(origin.snapshot(), sketches, new Map());
  const replays = fc.property(fc.array(move, { maxLength: 40, size: "max" }), (moves) => {
    const [live, replay, log] = [copy(), copy(), []];
    live.onEvents = (events) => log.push(...events);
    for (const each of [...moves, "step"])
      if (each === "step") live.step();
      else live.set(each);
    while (replay.tick < live.tick) {
      for (const event of log.filter(({ tick }) => tick === replay.tick)) replay.apply(event);
      replay.step();
    }
    expect(replay.hash()).toBe(live.hash());
  });
  fc.assert(replays, { seed: 6, numRuns: 25 });
});

/** A gray room with a pale visitor at its left, `y` pixels down. */
const room = (y, light = 0) =>
  paintPicture("frame", 64, 36, (x, row) =>
    Array(3).fill(light + (x < 12 && Math.abs(row - y) < 4 ? 200 : 60)),
  ).bytes;

test("sampling by motion draws samples to what moves, lets go once it stops, and ignores a change of light", () => {
  const composition = compositionOf({}, { source: "live", "sample.by": "motion" });
  const pull = (...frames) => {
    for (const frame of frames) composition.frame(frame);
    const { source } = composition.moment();
    return source.densityAt(0.08, 0.5) / source.densityAt(0.8, 0.5);
  };
  expect(pull(room(8), room(8, 30))).toBeCloseTo(1, 1);
  expect(pull(room(18, 30))).toBeGreaterThan(20);
  expect(
    Composition.restore(composition.snapshot(), sketches, new Map()).moment().source.densityAt(0.08, 0.5),
  ).toBeGreaterThan(0.4);
  expect(pull(...Array(45).fill(room(18, 30)))).toBeCloseTo(1, 1);
});
