import { afterEach, describe, expect, test, vi } from "vitest";
import { CUES, cuesOf } from "../../src/composition/cue.ts";
import { binOf } from "../../src/composition/globals.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { defineSketch, param } from "../../src/index.ts";
import { library, paintPicture } from "../helpers/library.js";
import { startStudio } from "../helpers/player.js";

const counter = {
  params: {
    pace: param.number(1, { min: 0, max: 10 }),
    size: param.int(4, { min: 1, max: 9, restart: true }),
    broken: param.choice("no", ["no", "step", "draw"]),
  },
  setup: () => ({ sum: 0 }),
  step(state, { params, random }) {
    if (params.broken === "step") throw new Error("a bad step");
    state.sum += params.pace * random.next();
  },
  draw(_p, _state, { params }) {
    if (params.broken === "draw") throw new Error("a bad drawing");
  },
};
const hovered = [];
const sketches = new Map([
  [
    "counter",
    defineSketch({ ...counter, title: "Counter", defaults: { source: "fractal", "fractal.detail": 480 } }),
  ],
  [
    "board",
    defineSketch({
      ...counter,
      title: "Board",
      usesSource: false,
      draw: (_p, _state, { pointer }) => pointer && hovered.push(pointer.x),
      press: (_state, { pointer }) => ({ pace: 10 * pointer.x }),
    }),
  ],
]);

afterEach(() => vi.unstubAllGlobals());

const startPlayer = async (piece = "counter") => startStudio(sketches, { settings: { piece } });

const set = (values, gesture) => ({ type: "set", values, gesture });

describe("the live loop", () => {
  test.each([7, 60, 144])("ends in the state of a straight run at %d frames a second", async (hertz) => {
    const { player, frames, send } = await startPlayer();
    await frames(30, hertz);
    const straight = new Run(player.run.top(), sketches, new Map());
    straight.seek(player.run.tick);
    straight.set({ pace: 3 });
    await send(set({ pace: 3 }));
    await frames(30, hertz);
    straight.seek(player.run.tick);
    expect(player.run.tick).toBeGreaterThan(20);
    expect(straight.hash()).toBe(player.run.hash());
  });

  test("draws once a tick on a fast screen, and not at all while paused", async () => {
    const { player, draw, frames, send } = await startPlayer();
    await frames(144, 144);
    expect(draw).toHaveBeenCalledTimes(1 + player.run.tick);
    await send({ type: "play", playing: false }, { type: "hover", at: { x: 0.1, y: 0.1 } });
    await frames(1);
    draw.mockClear();
    await send({ type: "hover", at: { x: 0.5, y: 0.5 } });
    await frames(10);
    expect(draw).not.toHaveBeenCalled();
  });

  test.each(["step", "draw"])(
    "stops at a throw in %s, says so once, and goes on after an undo",
    async (broken) => {
      const { player, seen, frames, send } = await startPlayer();
      await send(set({ broken }));
      await frames(10);
      await send();
      expect(seen.problems).toEqual([expect.stringMatching(`^Counter stopped: a bad ${broken}`)]);
      expect(seen.state.playing).toBe(false);
      const { tick } = player.run;
      await send("undo");
      await frames(11);
      expect(player.run.tick).toBe(tick + 10);
    },
  );
});

test("a stream of live messages all arrives, with few reports and nothing to undo", async () => {
  const { player, seen, send } = await startPlayer();
  await send(...Array.from({ length: 1000 }, (_, i) => ({ ...set({ pace: (i + 1) / 100 }), live: true })));
  expect(player.run.values.pace).toBe(10);
  expect(seen.state).toMatchObject({ values: { pace: 10 }, canUndo: false });
  expect(seen.states).toBeLessThan(3);
});

describe("undo", () => {
  test("takes back a whole drag, and leaves the piece's time alone", async () => {
    const { player, seen, frames, send } = await startPlayer();
    await send(set({ pace: 2 }, 1), set({ pace: 3 }, 1), set({ pace: 4 }, 2), set({ pace: 5 }, 2));
    await frames(5);
    await send("undo");
    expect(seen.state.values.pace).toBe(3);
    await send("undo");
    expect(seen.state).toMatchObject({ values: { pace: 1 }, canUndo: false, canRedo: true });
    await send("redo", "redo");
    expect([seen.state.values.pace, player.run.tick]).toEqual([5, 5]);
  });

  test.each([
    ["a restart", "restart"],
    ["a new seed", set({ seed: 9 })],
    ["a parameter that restarts", set({ size: 8 })],
    ["another piece", set({ piece: "board" })],
    [
      "an opened scene",
      { type: "open", saved: { scene: createScene(sketches, { piece: "board" }), media: [] } },
    ],
  ])("brings the trained state back after %s", async (_, command) => {
    const { player, frames, send } = await startPlayer();
    await frames(20);
    const before = player.run.hash();
    await send(command);
    await frames(3);
    const after = player.run.hash();
    expect(player.run.tick).toBe(3);
    await send("undo");
    expect(player.run.hash()).toBe(before);
    await send("redo");
    expect(player.run.hash()).toBe(after);
  });

  test("has nothing to take back after a refusal", async () => {
    const { seen, send } = await startPlayer();
    await send(set({ source: "gone" }));
    expect(seen.problems).toEqual([expect.stringContaining('no picture "gone"')]);
    expect(seen.state).toMatchObject({ canUndo: false, values: { source: "fractal" } });
  });
});

describe("the pointer", () => {
  test("paints where it presses, until it is released", async () => {
    const { seen, send } = await startPlayer();
    await send({ type: "press", at: { x: 0.25, y: 1 }, dragging: false });
    expect(seen.state.values).toMatchObject({ "brush.down": true, "brush.x": 0.25 });
    expect(seen.state.values["brush.y"]).toBeCloseTo(0.5 + 9 / 32, 3);
    await send("release");
    expect(seen.state.values["brush.down"]).toBe(false);
  });

  test("goes to a sketch that takes presses, and is drawn as it hovers", async () => {
    const { seen, frames, send } = await startPlayer("board");
    await send({ type: "play", playing: false }, { type: "press", at: { x: 0.3, y: 0.5 }, dragging: false });
    expect(seen.state.values.pace).toBeCloseTo(3);
    await frames(1);
    await send({ type: "hover", at: { x: 0.75, y: 0.5 } });
    await frames(3);
    expect(hovered).toEqual([expect.closeTo(0.3), expect.closeTo(0.75)]);
  });

  test("keeps its grip on a turned fractal through a pan and a zoom", async () => {
    const { player, frames, send } = await startPlayer();
    await send(set({ "fractal.turn": 40, "fractal.zoom": 2, "fractal.kind": "ship", "fractal.power": 2 }));
    await frames(1);
    const [from, to] = [
      { x: 0.35, y: 0.4 },
      { x: 0.6, y: 0.55 },
    ];
    /** The heights in a patch about a spot. */
    const patch = (spot, zoom) => {
      const { x, y } = player.pointAt(spot);
      const { source } = player.run.moment();
      return Array.from({ length: 400 }, (_, i) =>
        source.heightAt(x + (zoom * ((i % 20) - 10)) / 100, y + (zoom * (Math.floor(i / 20) - 10)) / 100),
      );
    };
    const distance = (a, b) => a.reduce((sum, height, i) => sum + Math.abs(height - b[i]), 0) / a.length;
    const gripped = patch(from, 1);
    await send({ type: "pan", from, to, zoom: 1.5 });
    const near = [-0.03, 0.03].flatMap((off) => [
      { ...to, x: to.x + off },
      { ...to, y: to.y + off },
    ]);
    for (const miss of near)
      expect(distance(gripped, patch(to, 1.5))).toBeLessThan(distance(gripped, patch(miss, 1.5)));
  });
});

describe("while a file loads", () => {
  /** A player whose next file arrives only when `arrive` is called. */
  async function startLoading(command) {
    const started = await startPlayer();
    let resolve;
    const promise = new Promise((done) => (resolve = done));
    started.loader.library.set("late", { ...library.get("camera"), id: "late" });
    started.loader.fetch = () => promise;
    started.handler.send(command);
    return { ...started, arrive: () => (resolve(true), started.handler.settled()) };
  }

  test("blackout, freeze and the master act at once, and outlast what they overtook", async () => {
    const { player, handler, arrive } = await startLoading(
      set({ source: "late", seed: 5, blackout: false, master: 1 }),
    );
    for (const values of [{ blackout: true }, { freeze: true }, { master: 0.5 }]) handler.send(set(values));
    const shown = () => [
      player.composition.globals.blackout,
      player.composition.globals.freeze,
      player.run.values.master,
    ];
    expect([...shown(), player.run.values.source]).toEqual([true, true, 0.5, "fractal"]);
    await arrive();
    expect([...shown(), player.run.values.source]).toEqual([true, true, 0.5, "late"]);
  });

  test("what was sent after a blackout still has the last word", async () => {
    const { player, handler, arrive } = await startLoading(set({ source: "late" }));
    handler.send(set({ blackout: true }));
    handler.send(set({ blackout: false, seed: 5 }));
    await arrive();
    expect(player.composition.globals.blackout).toBe(false);
  });

  test("a fader passes a picture, but waits for a change that would replace its value", async () => {
    const { player, handler, arrive } = await startLoading(set({ source: "late" }));
    handler.send(set({ pace: 3 }));
    expect(player.run.values.pace).toBe(3);
    handler.send(set({ piece: "board" }));
    handler.send(set({ pace: 7 }));
    expect(player.run.values.pace).toBe(3);
    await arrive();
    expect([player.run.piece, player.run.values.pace]).toEqual(["board", 7]);
  });
});

test("the next cue is the next that is stored, however quickly it is asked for, and the last says so", async () => {
  const { player, seen, send } = await startPlayer();
  const cue = (pace) => JSON.stringify({ name: "", seconds: 0, piece: "counter", seed: 1, values: { pace } });
  await send(set({ "cue.2": cue(2), "cue.5": cue(5), "cue.12": cue(9) }));
  const logged = [];
  player.composition.onEvents = (events) => logged.push(...events.map(({ value }) => value.cue));
  await send(set({ cue: "next" }), set({ cue: "next" }));
  expect([seen.state.cue, seen.state.values.pace]).toEqual([5, 5]);
  await send(set({ cue: "next" }), set({ cue: "next" }));
  player.composition.flush();
  expect(logged).toEqual([2, 5, 12]);
  expect(seen.problems).toEqual([expect.stringMatching(/^Cue 12 is the last/)]);
});

test("looks that are stored one straight after another each get a cue of their own, until none is free", async () => {
  const { player, send, seen } = await startStudio(sketches, {
    settings: { piece: [...sketches.keys()][0] },
  });
  const paces = Array.from({ length: CUES + 1 }, (_, i) => i / 2);
  await send(...paces.flatMap((pace) => [{ type: "set", values: { pace } }, "store"]));
  const cues = cuesOf(player.composition.globals);
  expect(cues.map(({ values }) => values.pace)).toEqual(paces.slice(0, CUES));
  expect(new Set(cues.map(({ name }) => name)).size).toBe(CUES);
  expect(seen.problems).toEqual(["All 16 cues are in use. Remove one first."]);
});

test("changes to the bin that are sent one straight after another are all kept, and are undone in turn", async () => {
  const { player, send, seen } = await startStudio(sketches, {
    settings: { piece: [...sketches.keys()][0] },
  });
  const pictures = [10, 90, 200].map((red) => paintPicture(`red-${red}`, 4, 4, () => [red, 0, 0]));
  const [a, b, c] = pictures.map(({ id }) => id);
  const bin = () => binOf(player.composition.globals["bin.pictures"]);
  await send(
    ...[...pictures, pictures[0]].map((each) => ({ type: "bin", id: each.id, kept: true, media: [each] })),
  );
  expect(bin()).toEqual([a, b, c]);
  await send(...[a, c].map((id) => ({ type: "bin", id, kept: false })));
  expect(bin()).toEqual([b]);
  await send("undo");
  expect([bin(), seen.problems]).toEqual([[b, c], []]);
});
