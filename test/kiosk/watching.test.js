import { expect, test } from "vitest";
import { browserArguments } from "../../src/kiosk/node/kiosk-browser.ts";
import { HangTimer } from "../../src/kiosk/node/hang-timer.ts";
import { CollapseWatch } from "../../src/kiosk/collapse.ts";
import { Failures } from "../../src/kiosk/failures.ts";
import { paintClip } from "../helpers/clips.js";
import { start } from "../helpers/sketches.js";

test.each([
  ["a loop with a processor to itself", { page: 1, graphics: 0, idle: 0 }, 10],
  ["a deadlock on an idle machine", { page: 0, graphics: 0, idle: 8 }, 10],
  ["a page that gets a fifth of a busy machine", { page: 0.2, graphics: 0, idle: 0 }, 2],
  ["a page that gets next to nothing", { page: 0.01, graphics: 0, idle: 0 }, 1],
  ["a frozen page on a busy machine", { page: 0, graphics: 0, idle: 0 }, 0.2 + 8],
  ["a frame that is drawn slowly on a busy machine", { page: 0, graphics: 0.1, idle: 0 }, 1],
  ["a browser that will not answer on a busy machine", { page: 0, graphics: 0, idle: 0, mute: true }, 10],
  ["a slow frame that is still being drawn", { page: 0, graphics: 1, idle: 7 }, 1],
])("ten silent seconds of %s are charged fairly", (_, { page, graphics, idle, mute }, seconds) => {
  const at = (time) => ({
    time,
    mute,
    idle: idle * time,
    used: { page: page * time, graphics: graphics * time },
  });
  const silence = new HangTimer(at(0));
  for (let time = 0.25; time <= 10; time += 0.25) silence.add(at(time));
  expect(silence.seconds).toBeCloseTo(seconds, 6);
});

test("a night asleep is not held against the page", () => {
  const silence = new HangTimer({ time: 0, idle: 0 });
  silence.add({ time: 30_000, idle: 30_000 });
  expect(silence.seconds).toBe(1);
});

test("three failures skip an entry, until the first is an hour old", () => {
  let minute = 0;
  const failures = new Failures(() => minute * 60_000);
  const skipped = [0, 10, 20].map((at) => ((minute = at), failures.add(2), failures.skips(2)));
  expect(skipped).toEqual([false, false, true]);
  expect([59, 61].map((at) => ((minute = at), failures.skips(2)))).toEqual([true, false]);
});

test("a map that is a point has collapsed only once it has stayed one while cool", () => {
  const [run, watch] = [start({ "heat.cooling": 4 }), new CollapseWatch()];
  expect(watch.check(run)).toBe(true);
  const checkAsPoint = (tick) => {
    run.seek(tick);
    const { som } = run.moment().state;
    som.setWeights(som.weights().fill(0.5));
    return watch.check(run);
  };
  // It is cool from tick 120.
  expect([1, 130, 309].map(checkAsPoint)).toEqual([false, false, false]);
  expect(() => checkAsPoint(310)).toThrow(/collapsed/);
});

test("a map of a clip that has gone black may be a point, but no layer's may be made of other than numbers", () => {
  const clip = paintClip("black.mp4", [0], 1, () => [0, 0, 0]);
  const settings = { source: clip.id, "heat.cooling": 0.5, "layer.2.piece": "other" };
  const [run, watch] = [start(settings, new Map([[clip.id, clip]])), new CollapseWatch()];
  for (const tick of [40, 400]) {
    run.seek(tick);
    run.state.som.setWeights(run.state.som.weights().fill(0));
    expect(watch.check(run)).toBe(true);
  }
  run.layers.get(2).state.som.weights = () => Float32Array.of(0, NaN);
  expect(() => watch.check(run)).toThrow("not numbers");
});

test("the browser keeps its sandbox and its GPU, but for root, who cannot have the first", () => {
  const weakening = (root) =>
    browserArguments({ profile: "p" }, "url", root).filter((flag) =>
      /sandbox|^--(disable-gpu$|use-gl|use-angle|headless)/.test(flag),
    );
  expect([weakening(false), weakening(true)]).toEqual([[], ["--no-sandbox"]]);
});
