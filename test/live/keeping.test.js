import { defineSketch, param, Random, Som } from "somscape";
import { afterEach, describe, expect, test, vi } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { readCue } from "../../src/composition/cue.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Film } from "../../src/export/film.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { captureForStill } from "../../src/formats/scene/withheld.ts";
import { openScene } from "../../src/media/open-scene.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paintPicture } from "../helpers/library.js";
import { createLoader, startStudio } from "../helpers/player.js";
import { openTake, recordTake, replay } from "../helpers/takes.js";

const [start, photo, other] = ["start", "photo", "other"].map((id, i) => ({
  ...paintPicture(id, 4 + i, 3, (x, y) => [50 * x, 80 * y, 90 * i]),
  name: `private ${id}.jpg`,
  digest: id.repeat(8),
}));
const sales = { id: "sales", name: "sales.csv", kind: "table", bytes: Uint8Array.of(1) };

const net = defineSketch({
  title: "Net",
  params: { ink: param.number(1, { min: 0, max: 10 }) },
  defaults: { source: "start" },
  presets: { rose: { "source.crop": "1:1" }, near: { "fractal.zoom": 9 }, slab: { ink: 2 } },
  setup: ({ createSom }) => ({ som: createSom({ width: 3, height: 3, dimensions: 2 }), sum: 0 }),
  step(state, { params, source, random }) {
    state.sum += params.ink;
    state.som.train(source.samples(random, 2, { position: 1 }), {
      mode: "online",
      epochs: 1,
      rate: 0.2,
      radius: 1,
    });
  },
  draw() {},
});
const table = defineSketch({
  title: "Table",
  usesSource: false,
  params: { rows: param.media("wines", { accepts: "table", options: ["wines"] }), swap: param.trigger() },
  setup: () => ({ swaps: 0 }),
  step: (state, { params }) => void (state.swaps += Number(params.swap)),
  press: () => ({ swap: true }),
  draw() {},
});
const sketches = new Map([
  ["net", net],
  ["drape", { ...net, title: "Drape", defaults: { source: "fractal", "fractal.detail": 480 } }],
  ["glass", { ...net, title: "Glass" }],
  ["table", table],
]);

const begin = (settings) =>
  startStudio(sketches, { settings: { piece: "net", ...settings }, stored: [start] });
const set = (values, ...media) => ({ type: "set", values, media });
const press = { type: "press", at: { x: 0.5, y: 0.5 }, dragging: false, gesture: 1 };
const fileOf = (saved) => readSceneFile(writeSceneFile(saved), "a.scene");
const open = (saved, among = sketches, more = {}) =>
  openScene(createLoader(among, [start]), { saved: fileOf(saved), ...more });
const RISE = {
  "timeline.keys": JSON.stringify({
    ink: [
      { at: 0, value: 2, ease: "linear" },
      { at: 1, value: 8 },
    ],
  }),
  "timeline.length": 1,
};

afterEach(() => vi.unstubAllGlobals());

describe("undo takes back the last thing done", () => {
  test.each([
    ["a stroke", [press], ["release"]],
    ["Scatter", [set({ scatter: true })], []],
  ])("%s, and not the photo before it", async (_, first, last) => {
    const { player, frames, send } = await begin();
    await send(set({ source: "photo" }, photo));
    await frames(5);
    const before = player.run.hash();
    await send(...first);
    await frames(5);
    await send(...last, "undo");
    expect([player.run.hash(), player.run.values.source]).toEqual([before, "photo"]);
  });

  test("a click that a piece turns into a button", async () => {
    const { player, frames, send } = await begin({ piece: "table" });
    await send(press);
    await frames(2);
    expect(player.run.state.swaps).toBe(1);
    await send("undo");
    expect(player.run.state.swaps).toBe(0);
  });

  test("a drag of a keyframed slider, which goes back to its keyframes", async () => {
    const { player, send } = await begin(RISE);
    await send(set({ ink: 5 }), "undo");
    expect(player.composition.moment().values.ink).toBe(2);
  });
});

describe("what is kept is the look on screen", () => {
  test("in a scene, when a slider has been taken off its keyframes", async () => {
    const { handler, frames, send } = await begin(RISE);
    await frames(70);
    await send(set({ ink: 3 }));
    expect((await open(handler.capture())).moment().values.ink).toBe(3);
    expect((await open(handler.capture({ state: false }))).moment().values.ink).toBe(3);
  });

  test("in a cue and a still, after a scrub; and a recording plays the keyframes on from there", async () => {
    const { player, handler, send } = await begin(RISE);
    await send(set({ "timeline.playing": false, "timeline.seek": 0.5 }), {
      type: "store",
      cue: 1,
      name: "",
      seconds: 0,
    });
    expect(readCue(player.composition.globals["cue.1"]).values.ink).toBe(5);
    expect((await open(captureForStill(player.composition, () => false, true))).moment().values.ink).toBe(5);
    const film = new Film(new Replay(await open(handler.capture())), { fps: 60, frames: 31 });
    expect([0, 15, 30].map((frame) => film.moment(frame).values.ink)).toEqual([5, 6.5, 8]);
  });

  test("while a take is watched", async () => {
    const { player, handler, send } = await begin();
    const performed = new Composition(
      new Run(
        createScene(sketches, { piece: "glass", ink: 7, source: "photo" }),
        sketches,
        new Map([["photo", photo]]),
      ),
    );
    const file = new File([await recordTake(performed, 30)], "set.take");
    await send({ type: "take", action: "watch", file }, { type: "take", action: "seek", ticks: 20 });
    expect((await open(handler.capture())).moment()).toMatchObject({
      state: { sum: 140 },
      values: { source: "photo" },
    });
    expect([handler.work().saved.scene.piece, player.run.piece]).toEqual(["net", "net"]);
  });
});

describe("what the artist chose follows them", () => {
  test("past a piece that has it as its default, and through a preset", async () => {
    const { player, send } = await begin();
    await send(set({ source: "fractal" }), set({ piece: "drape" }), set({ piece: "glass" }));
    await send(set({ "fractal.zoom": 3 }), set({ preset: "slab" }));
    expect(player.run.values).toMatchObject({ source: "fractal", "fractal.zoom": 3, ink: 2 });
    await send(set({ preset: "near" }));
    expect(player.run.values["fractal.zoom"]).toBe(9);
  });

  test("and what a preset chose does not", async () => {
    const { player, send } = await begin({ piece: "glass" });
    const { "source.crop": whole } = player.run.values;
    await send(set({ preset: "rose" }), set({ piece: "net" }));
    expect(player.run.values["source.crop"]).toBe(whole);
  });

  test("past a piece with no source and a reload, though a scene saved there does not hold the photo", async () => {
    const { handler, send } = await begin();
    await send(set({ source: "photo" }, photo), set({ piece: "table" }));
    const { saved, choices, chosenMedia } = handler.work();
    expect(saved.media).toEqual([]);
    const reloaded = await startStudio(sketches, {
      saved: fileOf(saved),
      choices,
      stored: [start, ...chosenMedia],
    });
    await reloaded.send(set({ piece: "net" }));
    expect(reloaded.player.run.values.source).toBe("photo");
    expect(reloaded.seen.state.media.map(({ name }) => name)).toContain("private photo.jpg");
  });

  test("and their table waits in its piece", async () => {
    const { player, send } = await begin({ piece: "table" });
    await send(set({ rows: "sales" }, sales), set({ piece: "net" }), set({ piece: "table" }));
    expect(player.run.values.rows).toBe("sales");
  });
});

test.each([["undo"], [set({ source: "other" }, other)]])(
  "a scene does not hold a photo that is gone after %o",
  async (command) => {
    const { handler, frames, send } = await begin();
    await send(set({ source: "photo" }, photo));
    await frames(3);
    await send(command);
    const file = Buffer.from(writeSceneFile(handler.capture()));
    expect(file.includes(photo.bytes)).toBe(false);
    expect(JSON.stringify(readSceneFile(file, "it").media.map(({ name }) => name))).not.toContain("photo");
  },
);

test("a take replays though a scene with its own picture was opened and undone within one tick", async () => {
  const elsewhere = await begin();
  await elsewhere.send(set({ source: "photo" }, photo));
  const saved = fileOf(elsewhere.handler.capture());
  const { player, handler } = await begin();
  const moves = {
    3: () => (handler.send({ type: "open", saved }), handler.send({ type: "undo" }), handler.settled()),
  };
  const take = await openTake(await recordTake(player.composition, 70, moves));
  expect([...take.library.keys()]).toContain("photo");
  expect((await replay(take, sketches)).hash()).toBe(player.composition.hash());
});

test("a scene opens with its map after a parameter is renamed, and says what it dropped", async () => {
  const { player, handler, frames, send } = await begin({ ink: 4 });
  await frames(9);
  await send({ type: "store", cue: 1, name: "", seconds: 0 });
  const renamed = { ...net, params: { paint: net.params.ink }, presets: {}, step() {} };
  const warn = vi.fn();
  const { run } = await open(handler.capture(), new Map([["net", renamed]]), { warn });
  expect(run.state.som.weights()).toEqual(player.run.state.som.weights());
  expect(warn).toHaveBeenCalledWith("Net no longer takes ink=4, so it opens without.");
});

test("a still opens with its photo as another browser decodes it, after a wrong one", async () => {
  const author = await begin();
  await author.send(set({ source: "photo" }, photo));
  await author.frames(9);
  const saved = fileOf(captureForStill(author.player.composition, (id) => id === "spartan", false));
  const decodedElsewhere = {
    ...paintPicture("redecoded", 5, 3, (x, y) => [50 * x + 1, 80 * y, 90]),
    digest: photo.digest,
  };
  const { player, seen, send } = await begin();
  await send(
    { type: "open", saved },
    set({ source: "other" }, other),
    set({ source: "redecoded" }, decodedElsewhere),
  );
  expect(seen.problems).toEqual([
    expect.stringContaining("Drop in the one"),
    expect.stringContaining('not made from "private other.jpg"'),
  ]);
  expect(player.run.hash()).toBe(author.player.run.hash());
});

describe("an export shows any state as it played", () => {
  function filmOf(setup, step, shot) {
    const own = new Map([["own", { title: "Own", usesSource: false, params: {}, setup, step, draw() {} }]]);
    const run = new Run(createScene(own, { piece: "own" }), own, new Map());
    return new Film(new Replay(new Composition(run)), { fps: 25, frames: 50, ...shot });
  }

  test("with one object, or one array's memory, in two places", () => {
    const setup = () => {
      const [all, points] = [[{ x: 0.5 }], new Float32Array(4)];
      return { all, head: all[0], last: points.subarray(2), points, byName: new Map([["first", all[0]]]) };
    };
    const { state } = filmOf(setup, ({ head, last }) => void (head.x++, last[0]++)).moment(1);
    expect([state.all[0].x, state.points[2]]).toEqual([expect.closeTo(2.9), expect.closeTo(2.4)]);
    expect([state.head === state.all[0], state.byName.get("first") === state.head]).toEqual([true, true]);
  });

  test.each([false, true])("with a counter, which stays whole (loop: %s)", (loop) => {
    const film = filmOf(
      () => ({ count: 0 }),
      (state) => void state.count++,
      { loop, at: 0 },
    );
    const counts = Array.from({ length: 50 }, (_, frame) => film.moment(frame).state.count);
    expect(counts.filter(Number.isInteger)).toHaveLength(50);
    expect(new Set(counts).size).toBeGreaterThan(20);
  });

  test("with a generator and a map inside a Map", () => {
    const setup = () => ({
      parts: new Map([
        ["dice", new Random(3)],
        ["som", new Som({ width: 2, height: 2, dimensions: 1 })],
      ]),
    });
    const { parts } = filmOf(setup, () => {}).moment(1).state;
    expect([parts.get("dice").next(), parts.get("som").weights().length]).toEqual([new Random(3).next(), 4]);
  });

  test("and a state that contains itself is refused by name", () => {
    const setup = () => {
      const ring = [{}];
      ring[0].ring = ring;
      return ring;
    };
    expect(() => filmOf(setup, () => {})).toThrow("contains itself");
  });
});
