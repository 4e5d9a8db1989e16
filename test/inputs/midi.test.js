import fc from "fast-check";
import { expect, test } from "vitest";
import { Tapper } from "../../src/studio/animate/tap.ts";
import { Clock } from "../../src/inputs/midi/clock.ts";
import { guessMode, Mapper } from "../../src/inputs/midi/mapper.ts";
import { readMidi } from "../../src/inputs/midi/message.ts";
import { withController } from "./board.js";

const read = (...bytes) => readMidi(Uint8Array.from(bytes));

/** One control mapped to a target. `speed` runs from 0 to 10, and starts at 1. */
function mapped(target, mode = "pickup", status = 0xb0) {
  const board = withController();
  const mapper = new Mapper(board.controller);
  const play = (...values) => {
    for (const value of values) {
      const move = read(status, 7, value);
      const settings = mapper.receive({ device: "Knobs", ...move, target, mode }, move);
      if (settings) board.controller.set(settings);
    }
    return board.composition.run.values[target];
  };
  return { ...board, play };
}

test("MIDI bytes are read as the specification has them", () => {
  expect(read(0xb3, 74, 100)).toEqual({ kind: "control", channel: 4, number: 74, value: 100, top: 127 });
  expect(read(0x99, 36, 90)).toMatchObject({ kind: "note", channel: 10, number: 36, value: 90 });
  expect(read(0x89, 36, 64)).toMatchObject({ kind: "note", value: 0 });
  expect(read(0xe0, 0, 64)).toMatchObject({ kind: "bend", value: 8192, top: 16_383 });
  expect(read(0xf2, 0, 1)).toEqual({ kind: "position", sixteenths: 128 });
  for (const unused of [[0xb0, 123, 0], [0xfe], [0xb0, 7], [0xf0, 1, 0xf7], [7, 7, 7], []])
    expect(read(...unused)).toBeUndefined();
});

test("any bytes on any mapping set at most one value, which the composition takes as it is", () => {
  const data = fc.integer({ min: 0, max: 127 });
  const message = fc.oneof(
    fc.array(fc.nat(255), { maxLength: 4 }),
    fc.tuple(fc.integer({ min: 128, max: 255 }), data, data),
  );
  const targets = fc.constantFrom(
    "speed",
    "look",
    "kick",
    "ink",
    "blackout",
    "tempo",
    "heat.cooling",
    "absent",
  );
  const modes = fc.constantFrom("pickup", "jump", "relative 1/127", "relative 65/63", "relative 1/65");
  const { composition, controller } = withController();
  const mapper = new Mapper(controller);
  const plays = fc.property(message, targets, modes, (bytes, target, mode) => {
    const move = read(...bytes);
    const settings = move?.top && mapper.receive({ device: "", ...move, target, mode }, move);
    if (!settings) return;
    controller.set(settings);
    expect(settings).toEqual({ [target]: { ...composition.run.values, ...composition.globals }[target] });
  });
  fc.assert(plays, { seed: 6, numRuns: 3000 });
});

test("a knob does nothing until it meets the value, and loses it when something else moves it", () => {
  const { play, composition, report, sent } = mapped("speed");
  expect(play(127, 100, 60)).toBe(1);
  expect(play(0)).toBe(0);
  expect(play(127)).toBe(10);
  expect(sent).toHaveLength(2);
  report();
  composition.set({ speed: 2 });
  report();
  expect(play(120, 64)).toBe(2);
  expect(play(0)).toBe(0);
});

test("a quick knob keeps its value though the reports lag behind", () => {
  const { play, report, stateNow } = mapped("speed");
  play(12, 40);
  const late = stateNow();
  play(80, 110);
  report(late);
  expect(play(127)).toBe(10);
});

test.each([
  ["relative 1/127", 3, 127],
  ["relative 65/63", 67, 63],
  ["relative 1/65", 3, 65],
])(
  "an encoder that counts as %s moves a hundredth a step, with no report between",
  (mode, threeUp, oneDown) => {
    expect(mapped("speed", mode).play(threeUp, threeUp, oneDown)).toBe(1.5);
  },
);

test("an endless encoder is told from a knob by its repeats", () => {
  expect(guessMode([62, 63, 64, 65, 64, 63])).toBeUndefined();
  expect(guessMode([1, 1, 1])).toBe("relative 1/127");
  expect(guessMode([65, 65, 65])).toBe("relative 65/63");
  expect(guessMode([1, 1, 1, 65, 65, 65])).toBe("relative 1/65");
});

test("a pad presses a button once, toggles a switch, and sets a fixed value", () => {
  const hits = (target, status, ...values) => {
    const { play, sent } = mapped(target, "pickup", status);
    play(...values);
    return sent;
  };
  expect(hits("kick", 0x90, 5, 0)).toEqual([{ kick: true }]);
  expect(hits("kick", 0xb0, 127, 0, 127, 127)).toHaveLength(3);
  expect(hits("blackout", 0x90, 90, 0, 90, 0)).toEqual([{ blackout: true }, { blackout: false }]);
  expect(hits("piece=other", 0x90, 90, 0)).toEqual([{ piece: "other" }]);
});

test("a button that sends 127 and then 0 toggles a switch and steps through a list, unless it is to hold", () => {
  const blackouts = (mode, ...values) => {
    const { play, sent } = mapped("blackout", mode);
    play(...values);
    return sent.map(({ blackout }) => blackout);
  };
  for (const mode of ["pickup", "jump"]) {
    expect(blackouts(mode, 127, 0)).toEqual([true]);
    expect(blackouts(mode, 0, 127, 0, 100, 0)).toEqual([true, false]);
  }
  expect(blackouts("hold", 127, 0, 127)).toEqual([true, false, true]);
  expect(blackouts("pickup", 0, 20, 50, 70, 127, 90, 40, 0)).toEqual([true, false]);
  expect(mapped("look").play(127, 0)).toBe("lines");
});

test("a knob that trembles near its end does not lift a blackout", () => {
  const { play, composition, report } = mapped("blackout");
  composition.set({ blackout: true });
  report();
  play(1, 0, 1, 2, 0);
  expect(composition.globals.blackout).toBe(true);
});

test("an uneven clock gives its tempo, and the beat from its start or song position", () => {
  const clock = new Clock();
  let [tempo, pulse] = [120, 0];
  const pulses = (count) =>
    Array.from({ length: count }, () => {
      const settings = clock.receive(
        { kind: "pulse" },
        (pulse * 60_000) / 128 / 24 + (pulse++ % 5) * 0.4,
        tempo,
      );
      tempo = settings.tempo ?? tempo;
      return settings.beat;
    }).filter((beat) => beat !== undefined);
  expect(pulses(200)).toEqual([]);
  expect(tempo).toBeCloseTo(128, 0);
  clock.receive(read(0xfa));
  expect(pulses(49)).toEqual([0, 1, 2]);
  clock.receive(read(0xfc));
  expect(pulses(48)).toEqual([]);
  clock.receive(read(0xf2, 32, 0));
  clock.receive(read(0xfb));
  expect(pulses(25)).toEqual([8, 9]);
});

test("taps give a tempo and count beats, and start afresh after a pause", () => {
  const tapper = new Tapper();
  expect([0, 610, 1190, 1800].map((time) => tapper.tap(time, 7.8)).at(-1)).toEqual({ tempo: 100, beat: 11 });
  expect(tapper.tap(9000, 23.1)).toEqual({ beat: 23 });
});
