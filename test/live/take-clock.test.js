import fc from "fast-check";
import { defineSketch, param } from "somscape";
import { expect, onTestFinished, test, vi } from "vitest";
import { Film } from "../../src/export/film.ts";
import { DELAY_SPAN, Delays, LEAST_DELAY } from "../../src/formats/take/delays.ts";
import * as store from "../../src/live/takes/take-store.ts";
import { paintPicture } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";
import { openTake } from "../helpers/takes.js";

const red = paintPicture("red", 4, 3, () => [255, 0, 0]);
const marker = defineSketch({
  title: "Marker",
  params: { mark: param.int(0, { min: 0, max: 99 }) },
  defaults: { source: "red" },
  setup: () => ({}),
  step() {},
  draw() {},
});
const sketches = new Map([["marker", marker]]);

/** Records a take while `perform` plays the studio, and gives the way to open it. */
async function record(perform) {
  const storePart = vi.spyOn(store, "storePart").mockResolvedValue();
  onTestFinished(() => void vi.restoreAllMocks());
  const studio = await startStudio(sketches, { settings: { piece: "marker" }, stored: [red] });
  vi.stubGlobal("navigator", { locks: { request() {} } });
  await studio.send({ type: "take", action: "record" });
  await perform(studio);
  await studio.send({ type: "take", action: "stop" });
  expect(studio.seen.problems).toEqual([]);
  const bytes = Buffer.concat(storePart.mock.calls.map(([, part]) => part));
  return (byTheClock) => openTake(bytes, byTheClock);
}

async function markAt(take, seconds) {
  const film = new Film(await take.play(sketches), { fps: 30, frames: 1, at: seconds });
  await film.approach(0);
  await film.load(0);
  return film.moment(0).values.mark;
}

test("by the clock, each move of a take comes when it was made, though the piece slowed down", async () => {
  const open = await record(async ({ frames, send }) => {
    // Ten seconds at each rate. At 5 frames a second the piece plays at half speed.
    for (const [i, hertz] of [60, 5, 30, 2, 60].entries()) {
      await send({ type: "set", values: { mark: i + 1 } });
      await frames(10 * hertz, hertz);
    }
  });
  const take = await open(true);
  expect([take.seconds, (await open(false)).seconds]).toEqual([expect.closeTo(50, 1), 37]);
  for (const mark of [1, 2, 3, 4]) {
    const marks = [await markAt(take, 10 * mark - 0.5), await markAt(take, 10 * mark + 0.5)];
    expect(marks).toEqual([mark, mark + 1]);
  }
});

test.each([59.94, 60.5])("a take on a screen of %f Hz keeps to the clock", async (hertz) => {
  const open = await record(({ frames }) => frames(Math.round(200 * hertz), hertz));
  expect(Math.abs((await open(false)).seconds - 200)).toBeGreaterThan(0.1);
  expect((await open(true)).seconds).toBeCloseTo(200, 1);
});

test("few frames, a pause and a hidden window are no delay", async () => {
  const open = await record(async ({ frames, send }) => {
    await frames(130, 13);
    await send({ type: "play", playing: false });
    await frames(600);
    await send({ type: "play", playing: true });
    await frames(60);
    await frames(1, 1 / 3600);
    await frames(60);
  });
  expect((await open(true)).delays.last).toBeUndefined();
});

test("the time that a take spends between two windows is a delay", async () => {
  const open = await record(async ({ frames, handler }) => {
    const now = vi.spyOn(Date, "now").mockReturnValue(1e6);
    await frames(60);
    const handover = handler.handOver();
    now.mockReturnValue(1e6 + 1500);
    handler.takeOver(handover);
    await handler.settled();
    await frames(60);
  });
  expect((await open(true)).seconds).toBeCloseTo(3.5, 1);
});

test("through any delays the tick only rises, and meets each span's ends", () => {
  const span = fc.tuple(fc.nat(100), fc.integer({ min: LEAST_DELAY, max: 300 }));
  const holds = (spans) => {
    const delays = new Delays();
    const ends = [];
    for (const [gap, delay] of spans) {
      const first = (delays.last ?? 0) + gap;
      ends.push([first + delays.total, first]);
      delays.add(first + DELAY_SPAN, delay);
      ends.push([delays.last + delays.total, delays.last]);
    }
    for (const [time, tick] of ends) expect(delays.tickAt(time)).toBe(tick);
    const ticks = Array.from({ length: 500 }, (_, i) => delays.tickAt(7.5 * i));
    expect(ticks.every((tick, i) => i === 0 || tick > ticks[i - 1])).toBe(true);
  };
  fc.assert(fc.property(fc.array(span), holds), { seed: 1 });
});
