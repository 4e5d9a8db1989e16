import { expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { resume } from "../helpers/scenes.js";
import { sketches, start } from "../helpers/sketches.js";

const begin = (speed, globals) => new Composition(start({ "time.speed": speed, speed: 1.01 }), globals);

function play(composition, ticks) {
  return Array.from({ length: ticks }, () => (composition.step(), composition.moment()));
}

test.each([0.05, 0.4, 1.5, 4])(
  "at %d times, a piece makes the same work, and moves as far in every frame",
  (speed) => {
    const [composition, plain] = [begin(speed), start({ speed: 1.01 })];
    for (let tick = 1; tick <= 12 / speed; tick++) {
      const [{ state, time }] = play(composition, 1);
      expect([state.marks[0], 60 * time]).toEqual([
        expect.closeTo(1.01 * speed * tick, 4),
        expect.closeTo(speed * tick, 6),
      ]);
    }
    plain.seek(12);
    expect(composition.run.fingerprint()).toEqual(plain.fingerprint());
  },
);

test("a scene saved between two of the piece's ticks opens there", () => {
  const composition = begin(0.3);
  play(composition, 5);
  const opened = resume(captureScene(composition), sketches);
  expect(opened.moment().state.som.weights()).toEqual(composition.moment().state.som.weights());
  expect(opened.moment().time).toBeCloseTo(1.5 / 60);
});

test.each([0.1, 4])("at %d times, a keyframe presses a button once", (speed) => {
  const composition = begin(speed, {
    "timeline.keys": JSON.stringify({ kick: [{ at: 0.05, value: true }] }),
  });
  play(composition, 30);
  expect(composition.run.state.kicks).toBe(1);
});

test("keyframes can change the speed", () => {
  const keys = {
    "time.speed": [
      { at: 0, value: 0.5, ease: "hold" },
      { at: 0.5, value: 2 },
    ],
  };
  expect(60 * play(begin(1, { "timeline.keys": JSON.stringify(keys) }), 60).at(-1).time).toBeCloseTo(15 + 60);
});
