import fc from "fast-check";
import { expect, test } from "vitest";
import { LINEAR } from "../../src/math/color.ts";
import { FlashLimiter, PROBE } from "../../src/render/flash-limiter.ts";
import { mostFlashes } from "../helpers/flashes.js";

const [BLACK, WHITE] = [0, 255].map((level) => [level, level, level]);

/** A frame with one color in its left part, and another in the rest. */
function frameOf([r, g, b], share = 1, [s, t, u] = BLACK) {
  const pixels = new Uint32Array(PROBE.width * PROBE.height).fill(s | (t << 8) | (u << 16) | (255 << 24));
  for (let at = 0; at < pixels.length; at += PROBE.width)
    pixels.fill(r | (g << 8) | (b << 16) | (255 << 24), at, at + share * PROBE.width);
  return new Uint8Array(pixels.buffer);
}

/** What is on the screen at each of some frames, 60 to the second. */
function screenOf(frames) {
  const limiter = new FlashLimiter();
  let shown;
  return frames.map((frame, i) => (shown = limiter.admits(frame, (i * 1000) / 60) ? frame : shown));
}

const flashesAt = (frames, pixel = 0) =>
  mostFlashes(frames.map((frame, i) => [(i * 1000) / 60, LINEAR[frame[4 * pixel]]]));
const strobe = (hertz, on, off) =>
  Array.from({ length: 120 }, (_, i) => (Math.floor((i * hertz) / 30) % 2 ? on : off));

test("no run of grays flashes more than three times a second", () => {
  const spells = fc.array(fc.tuple(fc.nat(255), fc.integer({ min: 1, max: 6 })), {
    minLength: 25,
    maxLength: 40,
  });
  fc.assert(
    fc.property(spells, (levels) => {
      const frames = levels.flatMap(([level, count]) => Array(count).fill(frameOf([level, level, level])));
      expect(flashesAt(screenOf(frames))).toBeLessThanOrEqual(3);
    }),
    { seed: 3, numRuns: 20 },
  );
});

test.each([
  ["the whole picture", frameOf(WHITE), frameOf(BLACK)],
  ["a quarter of it", frameOf(WHITE, 0.25), frameOf(BLACK)],
  ["two halves in turn, which leave its mean as it is", frameOf(WHITE, 0.5), frameOf(BLACK, 0.5, WHITE)],
  ["red against a gray of the same luminance", frameOf([255, 0, 0]), frameOf([127, 127, 127])],
])("a strobe of %s is slowed, and not stopped", (_, on, off) => {
  const frames = strobe(10, on, off);
  expect(flashesAt(frames)).toBeGreaterThan(9);
  expect(flashesAt(screenOf(frames))).toBeLessThanOrEqual(3);
  expect(flashesAt(screenOf(frames))).toBeGreaterThanOrEqual(2);
});

test.each([
  ["two flashes a second", strobe(2, frameOf(WHITE), frameOf(BLACK))],
  ["a small light", strobe(10, frameOf(WHITE, 1 / 24), frameOf(BLACK))],
  ["a faint flicker", strobe(10, frameOf([60, 60, 60]), frameOf(BLACK))],
  ["a quick fade", Array.from({ length: 16 }, (_, i) => frameOf([17 * i, 17 * i, 17 * i]))],
])("%s passes untouched", (_, frames) => {
  expect(screenOf(frames).filter((shown, i) => shown !== frames[i])).toHaveLength(0);
});
