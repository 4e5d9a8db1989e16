import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { sketches as builtIn } from "../../sketches/index.ts";
import { defineSketch, terrainOf } from "../../src/index.ts";
import { paramsOf } from "../../src/sketch/params/settings.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { recordResults, supplyResults } from "../../src/sources/costly.ts";
import { library, paintPicture } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";
import { Composition } from "../../src/composition/composition.ts";

const reader = defineSketch({
  title: "Reader",
  params: {},
  defaults: { source: "fractal", "fractal.detail": 256, "sample.by": "edges", "sample.local": 0.5 },
  setup: () => ({ sum: 0 }),
  step(state, { source, random }) {
    const numbers = [
      ...source.samples(random, 20, { position: 1, color: 1 }),
      ...terrainOf(source, 0.02, 16).data,
    ];
    for (const number of numbers) state.sum += number;
  },
  draw() {},
});
const sketches = new Map([["reader", reader]]);
const picture = () => paintPicture("stripes", 40, 30, (x, y) => [6 * x, 8 * y, 200 * (x & 1)]);

// The worker has modules of its own, and so its own caches.
vi.resetModules();
const { doSourceJob } = await import("../../src/media/source-job.ts");

afterEach(() => supplyResults(new Map()));

/** A playing studio whose worker answers only when `answer` is called. */
async function start(among = sketches, settings = { piece: "reader" }) {
  const studio = await startStudio(among, { settings, draws: false, stored: [...library.values()] });
  studio.loader.library.set("stripes", picture());
  const jobs = [];
  vi.stubGlobal(
    "Worker",
    class {
      // The preloader's requests can go unanswered.
      postMessage = (job) => job.sources && jobs.push({ worker: this, job: structuredClone(job) });
      terminate() {}
    },
  );
  const asked = async () => {
    await vi.advanceTimersByTimeAsync(0);
    return jobs.shift();
  };
  const answer = async ({ worker, job }) =>
    worker.onmessage({ data: structuredClone(await doSourceJob(job)) });
  await studio.frames(2);
  return { ...studio, asked, answer };
}

test.each([
  { "fractal.x": 0.3 },
  { source: "text", "text.words": "Hi" },
  { source: "stripes", "source.gamma": 1.5, "source.zoom": 1.5 },
])(
  "a worker makes the source for %o while the piece plays on, and the state is that of a straight run",
  async (values) => {
    const { player, handler, frames, asked, answer, seen } = await start();
    const [top, before] = [player.run.top(), player.run.tick];
    handler.send({ type: "set", values });
    await vi.waitFor(async () => (seen.job ??= await asked()) ?? Promise.reject(new Error("No job yet.")), {
      timeout: 30_000,
    });
    await frames(3);
    expect(player.run.tick).toBe(before + 3);
    expect(player.run.values).not.toMatchObject(values);
    await answer(seen.job);
    await handler.settled();
    expect([...recordResults(() => player.step()).keys()]).toEqual([]);

    supplyResults(new Map());
    const straight = new Run(top, sketches, new Map([...library, ["stripes", picture()]]));
    straight.seek(before + 3);
    straight.set(values);
    straight.step();
    expect(player.run.hash()).toBe(straight.hash());
  },
);

test.each(
  [...builtIn.keys()].filter((id) => !builtIn.get(id).plain && "source" in paramsOf(builtIn.get(id))),
)(
  "a worker sets %s up while the last piece plays on, and the state is that of a straight run",
  async (piece) => {
    const { player, handler, frames, asked, answer, loader } = await start(builtIn, { piece: "lesson" });
    const setup = vi.spyOn(builtIn.get(piece), "setup");
    onTestFinished(() => setup.mockRestore());
    handler.send({ type: "set", values: { piece } });
    const job = await vi.waitUntil(asked, 30_000);
    await frames(2);
    expect(player.run.piece).toBe("lesson");
    await answer(job);
    await handler.settled();
    expect(setup).not.toHaveBeenCalled();

    supplyResults(new Map());
    const straight = new Run(player.run.top(), builtIn, loader.library);
    expect(setup).toHaveBeenCalledOnce();
    for (const run of [player.run, straight]) run.seek(5);
    expect(player.run.hash()).toBe(straight.hash());
  },
);

test.each([
  [{ "layer.3.piece": "glass", "layer.3.side": 12 }, "glass"],
  [{ "layer.2.side": 20 }, "veil"],
  [{ side: 18 }, "weave"],
  [{ "layer.2.source": "text", "layer.2.text.words": "Hi" }, "veil"],
])("the worker prepares %o among layers, and the state is that of a straight run", async (values, piece) => {
  const settings = { piece: "weave", side: 16, "layer.2.piece": "veil", "layer.2.side": 16 };
  const { player, handler, asked, answer, loader } = await start(builtIn, settings);
  const straight = new Composition(new Run(player.run.top(), builtIn, loader.library));
  while (straight.tick < player.composition.tick) straight.step();
  const setup = vi.spyOn(builtIn.get(piece), "setup");
  onTestFinished(() => setup.mockRestore());
  handler.send({ type: "set", values });
  await answer(await vi.waitUntil(asked, 30_000));
  await handler.settled();
  expect([setup.mock.calls, [...recordResults(() => player.step()).keys()]]).toEqual([[], []]);

  supplyResults(new Map());
  straight.set(values);
  straight.step();
  expect(player.run.hash()).toBe(straight.run.hash());
});

test.each([true, false])(
  "a cue lands on its beat, if the worker has answered by then (%s) or not",
  async (answers) => {
    const { player, handler, frames, asked, answer, send } = await start(builtIn, {
      piece: "veil",
      side: 16,
    });
    await send({ type: "play", playing: false }, { type: "store", cue: 1, name: "", seconds: 0 });
    await frames(30);
    await send(
      { type: "set", values: { piece: "lesson", "cue.wait": "beat" } },
      { type: "play", playing: true },
    );
    const setup = vi.spyOn(builtIn.get("veil"), "setup");
    onTestFinished(() => setup.mockRestore());
    await send({ type: "set", values: { cue: 1 } });
    const job = await asked();
    if (answers) await answer(job);
    const beat = Math.floor(player.composition.beat);
    while (Math.floor(player.composition.beat) === beat) {
      expect(player.run.piece).toBe("lesson");
      await frames(1);
    }
    await handler.settled();
    expect([player.run.piece, player.run.tick, setup.mock.calls.length]).toEqual([
      "veil",
      0,
      answers ? 0 : 1,
    ]);
  },
);

test("the artist's own piece is set up on the page, even under a built-in one's name", async () => {
  const own = new Map([...builtIn, ["weave", reader]]);
  const { player, handler, asked, answer } = await start(own, { piece: "lesson" });
  handler.send({ type: "set", values: { piece: "weave" } });
  await answer(await vi.waitUntil(asked, 30_000));
  await handler.settled();
  expect(player.run.state).toEqual({ sum: 0 });
});

test("a drag asks the worker only for where it has got to, and one undo takes it all back", async () => {
  const { player, handler, asked, answer } = await start();
  for (let i = 1; i <= 20; i++) handler.send({ type: "set", values: { "fractal.x": i / 100 }, gesture: 1 });
  for (const x of [0.01, 0.2]) {
    const waiting = await asked();
    expect(waiting.job.sources[0].values["fractal.x"]).toBe(x);
    await answer(waiting);
  }
  await handler.settled();
  expect(player.run.values["fractal.x"]).toBe(0.2);
  handler.send({ type: "undo" });
  const back = await asked();
  // The master fader does not wait, and must not be what is undone.
  handler.send({ type: "set", values: { master: 0.5 } });
  await answer(back);
  await handler.settled();
  expect(player.run.values.master).toBe(0.5);
  expect(player.run.values["fractal.x"]).toBe(0);
});

test("an undo waits for the worker too, if the source that it goes back to is no longer at hand", async () => {
  const { player, handler, asked, answer } = await start();
  const steps = Array.from({ length: 12 }, (_, i) => ({
    type: "set",
    values: { "fractal.x": (i + 1) / 100 },
  }));
  for (const command of [...steps, ...steps.map(() => ({ type: "undo" }))]) {
    handler.send(command);
    const job = await asked();
    if (job) await answer(job);
    await handler.settled();
    expect([...recordResults(() => player.step()).keys()]).toEqual([]);
  }
  expect(player.run.values["fractal.x"]).toBe(0);
});

test("a change goes through even if the worker never answers", async () => {
  const { player, handler, asked } = await start();
  handler.send({ type: "set", values: { "fractal.x": 0.3 } });
  expect(await asked()).toBeDefined();
  await vi.advanceTimersByTimeAsync(5000);
  expect(player.run.values["fractal.x"]).toBe(0.3);
});

test("pans that wait end where they would one by one, also if the worker fails", async () => {
  const pans = [1.5, 1, 0.8].map((zoom, i) => ({
    type: "pan",
    from: { x: 0.2 * i, y: 0.6 },
    to: { x: 0.5, y: 0.1 * i },
    zoom,
    gesture: 1,
  }));
  const { player, handler, asked, send } = await start();
  for (const pan of pans) handler.send(pan);
  for (let job; (job = await asked());) job.worker.onerror({ preventDefault() {} });
  await handler.settled();
  const merged = player.run.values;
  await send({ type: "play", playing: false }, "undo");
  for (const pan of pans) await send(pan);
  for (const key of ["fractal.x", "fractal.y", "fractal.zoom"])
    expect(merged[key]).toBeCloseTo(player.run.values[key], 5);
  expect(merged["fractal.zoom"]).toBe(1.2);
});
