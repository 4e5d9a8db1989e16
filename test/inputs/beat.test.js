import { expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Analyzer } from "../../src/composition/sound/analyzer.ts";
import { BeatTracker } from "../../src/composition/sound/beat-tracker.ts";
import { soundScore } from "../../src/composition/sound/score.ts";
import { Random } from "../../src/math/random.ts";
import { start } from "../helpers/sketches.js";

const RATE = 16_000;
const sine = (hertz, t) => Math.sin(2 * Math.PI * hertz * t);

/** Four on the floor, with a clap on every other beat, and a bass note and a hi-hat between the beats. */
function dance(tempo, start) {
  const random = new Random(tempo);
  return (t) => {
    const beats = ((t + start) * tempo) / 60;
    const since = (offset, every = 1) => (((beats + offset) % every) * 60) / tempo;
    const noise = random.range(-1, 1);
    return (
      0.6 * sine(55, since(0)) * Math.exp(-14 * since(0)) +
      0.2 * noise * Math.exp(-25 * since(1, 2)) +
      0.25 * sine(110, t) * Math.exp(-8 * since(0.5)) +
      0.1 * noise * Math.exp(-60 * since(0.5)) +
      0.08 * (sine(440, t) + sine(554, t))
    );
  };
}

/** What the tracker says after ten seconds of a sound. */
function pulseOf(wave) {
  const tracker = new BeatTracker();
  let pulse;
  const samples = Float32Array.from({ length: 10 * RATE }, (_, i) => wave(i / RATE));
  new Analyzer(RATE, (features) => (pulse = tracker.push(features))).push(samples);
  return pulse;
}

test.each([92, 105, 118, 124.5, 128, 133, 140, 150, 165])(
  "ten seconds of dance music at %f a minute give the tempo within 1%%, and the beat within a tenth",
  (tempo) => {
    const pulse = pulseOf(dance(tempo, 0.3));
    expect(Math.abs(pulse.tempo / tempo - 1)).toBeLessThan(0.01);
    const miss = pulse.phase - (10.3 * tempo) / 60;
    expect(Math.abs(miss - Math.round(miss))).toBeLessThan(0.1);
  },
);

test("silence, noise and claps at chance times have no beat", () => {
  const random = new Random(1);
  let clap = 0;
  const applause = (t) => (
    (clap = random.next() < 3 / RATE ? t : clap),
    random.range(-1, 1) * Math.exp(30 * (clap - t))
  );
  expect([() => 0, () => random.range(-0.5, 0.5), applause].map(pulseOf)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("a film that follows the beat is on it from its first frame to its last", () => {
  const [wave, frames] = [dance(133, 0.3), []];
  const samples = Float32Array.from({ length: 12 * RATE }, (_, i) => wave(i / RATE));
  new Analyzer(RATE, (features) => frames.push(...features)).push(samples);
  const score = soundScore(Uint8Array.from(frames), true).filmedFrom(45);
  const replay = new Replay(new Composition(start({ source: "live" })), score);
  for (const tick of [1, 100, 700]) {
    while (replay.tick < 45 + tick) replay.step();
    const miss = replay.composition.beat - ((tick / 60 + 0.3) * 133) / 60;
    expect(Math.abs(miss - Math.round(miss))).toBeLessThan(0.1);
  }
});
