import { expect, test } from "vitest";
import { Film } from "../../src/export/film.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Composition } from "../../src/composition/composition.ts";
import { Analyzer } from "../../src/composition/sound/analyzer.ts";
import { analyze, soundScore } from "../../src/composition/sound/score.ts";
import { Random } from "../../src/math/random.ts";
import { start } from "../helpers/sketches.js";

const sampled = (wave, seconds, rate = 48_000) =>
  Float32Array.from({ length: seconds * rate }, (_, i) => wave(i / rate));
const tone =
  (hertz, level = 0.5) =>
  (t) =>
    level * Math.sin(2 * Math.PI * hertz * t);
const drums = (t) => tone(60, 0.6)(t) * Math.exp(-12 * (t % 0.5));

function hear(wave, seconds = 1, rate = 48_000) {
  const ticks = [];
  new Analyzer(rate, (heard) => ticks.push(heard)).push(sampled(wave, seconds, rate));
  return ticks;
}
const onsetsOf = (ticks) => ticks.flatMap((heard, tick) => (heard[4] ? tick : []));

test.each([
  [50, 1],
  [700, 2],
  [9000, 3],
])("a tone of %i Hz fills its own band, far above the others", (hertz, band) => {
  const heard = hear(tone(hertz)).at(-1);
  expect(heard[band]).toBeGreaterThan(230);
  expect(Math.max(...[1, 2, 3].filter((other) => other !== band).map((other) => heard[other]))).toBeLessThan(
    80,
  );
});

test("a hush stays one, with a constant offset too", () => {
  expect(Math.max(...hear((t) => 0.2 + tone(400, 0.001)(t)).at(-1))).toBeLessThan(12);
});

test.each([44_100, 48_000])("each drum over a held chord is one onset, within a tick, at %i Hz", (rate) => {
  const ticks = hear((t) => drums(t) + tone(440, 0.15)(t) + tone(660, 0.15)(t), 4, rate);
  expect(ticks).toHaveLength(240);
  expect(onsetsOf(ticks).map((tick) => tick - (tick % 2))).toEqual([0, 30, 60, 90, 120, 150, 180, 210]);
});

test("steady noise has no onsets after its first", () => {
  const random = new Random(1);
  expect(onsetsOf(hear(() => random.next() - 0.5, 5)).filter((tick) => tick > 30)).toEqual([]);
});

test("a file and a live stream of small batches give the same features", async () => {
  const samples = sampled(drums, 1);
  const batches = Array.from({ length: 125 }, (_, i) => samples.subarray(384 * i, 384 * (i + 1)));
  expect(await analyze(batches)).toEqual(await analyze([samples]));
});

test("a film hears its soundtrack from its first frame, wherever that is in the piece", async () => {
  const globals = {
    "sound.1.target": "speed",
    "sound.1.depth": 0.5,
    "sound.3.target": "kick",
    "sound.3.from": "onset",
  };
  const score = soundScore(await analyze([sampled(drums, 2)]));
  const film = new Film(new Replay(new Composition(start(), globals), score), {
    fps: 60,
    frames: 240,
    at: 1,
  });
  const at = (frame) => ({ ...film.moment(frame).values, ...film.moment(frame).state });
  expect(at(0)).toMatchObject({ speed: 1, total: 60, kicks: 0 });
  expect(at(33).speed).toBeGreaterThan(5);
  expect(at(59).speed).toBeLessThan(2.5);
  expect(at(239).kicks).toBe(4);
  expect(at(239).speed).toBeCloseTo(1, 1);
});
