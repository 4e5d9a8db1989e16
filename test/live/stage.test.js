import { defineSketch, param } from "somscape";
import { expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { applyVersion1 } from "../../src/formats/take/version-1.ts";
import { describeFallback } from "../../src/sketch/run/fallback.ts";
import { startStudio } from "../helpers/player.js";
import { sketches, start } from "../helpers/sketches.js";
import { recordTake } from "../helpers/takes.js";

const LIGHT = { piece: "counter", "fractal.detail": 240 };
const set = (values) => ({ type: "set", values });
const cue = (values) =>
  JSON.stringify({
    name: "",
    seconds: 0,
    piece: "counter",
    seed: 1,
    values: { "fractal.detail": 240, ...values },
  });
const begin = (settings) => startStudio(sketches, { settings: { ...LIGHT, ...settings } });

test("a blackout covers a take that is watched, and lifting it shows the take", async () => {
  const bytes = await recordTake(new Composition(start({ ...LIGHT, piece: "other" })), 30);
  const { handler, draw, send, frames } = await begin();
  const shown = async () => {
    await frames(1);
    const [{ sketch, values }] = draw.mock.lastCall;
    return [sketch.title, values.master];
  };
  await send(set({ blackout: true }));
  handler.send({ type: "take", action: "watch", file: new File([bytes], "set.take") });
  await send();
  expect(await shown()).toEqual(["Other", 0]);
  await send(set({ blackout: false }));
  expect(await shown()).toEqual(["Other", 1]);
  await send(set({ blackout: true }), set({ speed: 2 }));
  expect(await shown()).toEqual(["Counter", 0]);
});

test("undo, a cue, another piece and an opened scene all leave a blackout on", async () => {
  const { player, handler, send } = await begin({ "cue.1": cue({ side: 5 }) });
  const saved = handler.capture();
  await send(set({ seed: 4 }), set({ blackout: true }));
  for (const command of ["undo", "redo", set({ cue: 1 }), set({ piece: "other" }), { type: "open", saved }]) {
    await send(command);
    expect(player.composition.moment().values.master).toBe(0);
  }
});

const TRACKED = {
  "cue.1": cue({ speed: 8, look: "lines" }),
  "timeline.keys": '{"speed":[{"at":0,"value":3}]}',
};

test.each([
  [{ cue: 1 }, 8],
  [{ preset: "fast" }, 9],
])("%j leaves a track on its keyframes, where a take of version 1 took it off", (settings, released) => {
  const [now, old] = [0, 1].map(() => new Composition(start(LIGHT), TRACKED));
  now.set(settings);
  applyVersion1(old, { tick: 0, key: "go", value: settings });
  expect([now.look.speed, old.look.speed]).toEqual([3, released]);
  now.set({ ...settings, speed: 5 });
  expect(now.look.speed).toBe(5);
});

test("a control that moves just after the timeline's cue leaves its track, where in version 1 it did not", () => {
  const keys = '{"cue":[{"at":0,"value":1}],"speed":[{"at":0,"value":3}]}';
  const [now, old] = [0, 1].map(() => new Composition(start(LIGHT), { ...TRACKED, "timeline.keys": keys }));
  for (const each of [now, old]) each.step();
  now.set({ speed: 5 });
  applyVersion1(old, { tick: 1, key: "speed", value: 5 });
  expect([now.look.speed, old.look.speed]).toEqual([5, 3]);
});

test.each([
  ["beat", 30],
  ["bar", 120],
])("a cue that waits for the %s lands on it, and holds up nothing else", async (wait, tick) => {
  const { player, send, frames } = await begin({ "cue.1": cue({ speed: 8 }), "cue.wait": wait, tempo: 120 });
  const logged = [];
  player.composition.onEvents = (events) => logged.push(...events.map((event) => [event.key, event.tick]));
  await frames(10);
  await send(set({ cue: 1 }), set({ blackout: true }));
  await frames(tick);
  expect(logged).toEqual([
    ["blackout", 10],
    ["go", expect.toBeOneOf([tick, tick + 1])],
  ]);
  await send(set({ speed: 1 }), { type: "play", playing: false }, set({ cue: 1 }));
  expect(player.run.values.speed).toBe(8);
});

test("a value that is typed into a control is refused by the control's name, and one from OSC by its key", async () => {
  const { seen, send } = await begin();
  await send(set({ "timeline.length": "long" }), { ...set({ "timeline.length": "long" }), live: true });
  expect(seen.problems).toEqual([
    'Timeline length must be a number from 1 to 14400, not "long".',
    'timeline.length must be a number from 1 to 14400, not "long".',
  ]);
});

test("an artist's own parameters named fine and fineness make no fine form", async () => {
  const own = defineSketch({
    title: "Own",
    usesSource: false,
    params: { fine: param.boolean(true), fineness: param.int(900, { min: 1, max: 1000 }) },
    setup: () => ({}),
    step() {},
    draw() {},
  });
  // Node has no GPU, so it falls back on the CPU, where a fine form would get fewer nodes.
  const { player } = await startStudio(new Map([["own", own]]), {
    settings: { piece: "own", backend: "gpu" },
  });
  expect(player.run.values).toMatchObject({ backend: "cpu", fineness: 900 });
  expect(describeFallback(player.run)).toMatch(/Own runs on the CPU instead\.$/);
});
