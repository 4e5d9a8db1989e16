import fc from "fast-check";
import { expect, test } from "vitest";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { Composition } from "../../src/composition/composition.ts";
import { paintPicture } from "../helpers/library.js";
import { sketches, start } from "../helpers/sketches.js";
import { resume } from "../helpers/scenes.js";

const showOf = (globals, settings) => new Composition(start({ "fractal.detail": 240, ...settings }), globals);
function after(show, ticks) {
  for (let i = 0; i < ticks; i++) show.step();
  return show.moment().values;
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
  const show = showOf(SWAY, { speed: 5 });
  const events = [];
  show.onEvents = (batch) => events.push(...batch);
  expect(after(show, 15).speed).toBeCloseTo(7);
  expect(after(show, 30).speed).toBeCloseTo(3);
  expect(events).toEqual([]);
  show.set({ tempo: 60, speed: 9 });
  expect(after(show, 60).speed).toBe(10);
  expect(show.run.values.speed).toBe(9);
});

test("an LFO presses a button once a cycle, though a clock sets the beat back", () => {
  const show = showOf({ "lfo.1.target": "kick", "lfo.1.beats": "1" });
  after(show, 32);
  show.set({ beat: 0.95 });
  after(show, 40);
  expect(show.moment().state.kicks).toBe(2);
});

test.each([
  ["linear", 2],
  ["smooth", 1.25],
  ["ease in", 0.125],
  ["ease out", 4.625],
  ["hold", 0],
])("a quarter of the way from 0 to 8, %s gives %f", (ease, value) => {
  const show = showOf(rise(ease));
  expect([after(show, 0), after(show, 75), after(show, 100)].map(({ speed }) => speed)).toEqual([
    0,
    value,
    8,
  ]);
});

test("scrubbing shows any time, a hand overrides the track until the next scrub, and a loop comes round", () => {
  const show = showOf({ ...rise("linear"), "timeline.length": 2, "timeline.loop": true });
  show.set({ "timeline.seek": 1.5, "timeline.playing": false });
  expect(after(show, 10).speed).toBe(4);
  show.set({ "timeline.seek": 1.25 });
  show.set({ speed: 7 });
  expect(after(show, 0).speed).toBe(7);
  show.set({ "timeline.playing": true });
  expect(after(show, 120).speed).toBe(2);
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
  const show = showOf({ "cue.1": cue, ...keys({ ...tracks, look: [{ at: 0, value: "no such look" }] }) });
  expect(after(show, 30)).toMatchObject({ speed: 3, look: "dots" });
  expect([show.run.piece, show.moment().state.kicks]).toEqual(["other", 1]);
});

test("keyframes that are not well formed are refused with how to write them", () => {
  expect(() => showOf({ "timeline.keys": '{"speed":[{"at":-1}]}' })).toThrow('"at":SECONDS');
});

test("a scene file carries LFOs and keyframes, and they play on from its moment", () => {
  const show = showOf({ ...SWAY, ...rise("smooth") });
  after(show, 70);
  const saved = readSceneFile(writeSceneFile(captureScene(show)), "it");
  const reopened = showOf();
  reopened.open(resume(saved, sketches));
  const resumed = resume(saved, sketches);
  for (const each of [show, reopened, resumed]) after(each, 30);
  expect([reopened.run.hash(), resumed.run.hash()]).toEqual([show.run.hash(), show.run.hash()]);
});

test("whatever hands, sound and scrubbing do within a tick, the log replays to the same state", () => {
  const move = fc.oneof(
    fc.constantFrom("step", { kick: true }, { "sound.onset": true }, rise("linear"), { look: "lines" }),
    ...["speed", "sound.low", "timeline.seek", "beat"].map((key) => fc.nat(8).map((n) => ({ [key]: n / 4 }))),
  );
  const origin = showOf({ ...SWAY, ...rise("smooth"), "sound.1.target": "speed" });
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
  const show = showOf({}, { source: "live", "sample.by": "motion" });
  const pull = (...frames) => {
    for (const frame of frames) show.frame(frame);
    const { source } = show.moment();
    return source.densityAt(0.08, 0.5) / source.densityAt(0.8, 0.5);
  };
  expect(pull(room(8), room(8, 30))).toBeCloseTo(1, 1);
  expect(pull(room(18, 30))).toBeGreaterThan(20);
  expect(
    Composition.restore(show.snapshot(), sketches, new Map()).moment().source.densityAt(0.08, 0.5),
  ).toBeGreaterThan(0.4);
  expect(pull(...Array(45).fill(room(18, 30)))).toBeCloseTo(1, 1);
});
