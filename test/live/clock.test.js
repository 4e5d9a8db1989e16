import { describe, expect, test } from "vitest";
import { MAX_TICKS, Pacer } from "../../src/live/player/pacer.ts";
import { canvasSize, Governor } from "../../src/live/player/resolution.ts";
import { Random } from "../../src/math/random.ts";

/** The ticks in each frame of a minute, on a screen whose timestamps jitter and are cut to whole milliseconds. */
function ticksOn(hertz) {
  const [pacer, random] = [new Pacer(), new Random(7)];
  let last = 0;
  return Array.from({ length: Math.round(60 * hertz) }, (_, i) => {
    const time = Math.floor(((i + 1) * 1000) / hertz + random.range(-0.7, 0.7));
    const elapsed = time - last;
    last = time;
    return pacer.ticksAfter(elapsed);
  });
}

describe("the pacer", () => {
  test.each([59.94, 60, 60.05])("steps exactly once a frame at %d Hz", (hertz) => {
    expect(new Set(ticksOn(hertz))).toEqual(new Set([1]));
  });

  test.each([119.88, 120])("steps on every second frame at %d Hz", (hertz) => {
    const settled = ticksOn(hertz).slice(120);
    expect(settled.every((ticks, i) => i === 0 || ticks + settled[i - 1] === 1)).toBe(true);
  });

  test.each([24, 30, 50, 75, 90, 144, 165, 240])("keeps time to within a hundredth at %d Hz", (hertz) => {
    const ticks = ticksOn(hertz);
    expect(Math.abs(ticks.reduce((a, b) => a + b) - 3600)).toBeLessThan(36);
    expect(Math.max(...ticks)).toBeLessThanOrEqual(Math.ceil(60 / hertz));
  });

  test("does not race to make up for a long stall", () => {
    const pacer = new Pacer();
    expect([pacer.ticksAfter(60_000), pacer.ticksAfter(1000 / 60)]).toEqual([MAX_TICKS, 1]);
  });
});

describe("the drawing resolution", () => {
  const laptop = { width: 1440, height: 900 };

  test("follows the pixel ratio, up to 2 and up to 4K", () => {
    expect(canvasSize(laptop, 1.5)).toEqual({ width: 2160, height: 1350 });
    expect(canvasSize(laptop, 3)).toEqual({ width: 2880, height: 1800 });
    expect(canvasSize({ width: 3840, height: 2160 }, 2)).toEqual({ width: 3840, height: 2160 });
  });

  test("never falls under 540 lines, nor to nothing", () => {
    expect(canvasSize({ width: 1920, height: 1080 }, 1, 0.001)).toEqual({ width: 960, height: 540 });
    expect(canvasSize({ width: 0, height: 0 }, 1)).toEqual({ width: 1, height: 1 });
  });

  /** The share in each frame, where a frame takes `cost(share)` and waits for a 60 Hz screen. */
  function sharesWith(cost, governor = new Governor(), stepping = 0) {
    return Array.from({ length: 6000 }, () => {
      governor.observe((Math.ceil((cost(governor.share) + stepping) * 0.06) * 1000) / 60, stepping);
      return governor.share;
    });
  }
  const part = (shares, holds) => shares.filter(holds).length / shares.length;

  test("drops until the machine keeps up, and comes back when it can", () => {
    const governor = new Governor();
    expect(
      part(
        sharesWith((share) => 60 * share, governor),
        (share) => 60 * share < 16.7,
      ),
    ).toBeGreaterThan(0.95);
    expect(
      sharesWith((share) => 8 * share, governor)
        .concat(sharesWith((share) => 8 * share, governor))
        .at(-1),
    ).toBe(1);
  });

  test("stays full when fewer pixels would not help", () => {
    expect(
      part(
        sharesWith(() => 30),
        (share) => share === 1,
      ),
    ).toBeGreaterThan(0.95);
    expect(new Set(sharesWith(() => 2, new Governor(), 24))).toEqual(new Set([1]));
  });
});
