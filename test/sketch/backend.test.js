// Node has no WebGPU, so here every piece that asks for it falls back.
import { expect, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Film } from "../../src/export/film.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { Replay } from "../../src/composition/replay.ts";
import { Composition } from "../../src/composition/composition.ts";
import { needGpu, setGpu } from "../../src/som/backend.ts";
import { toBand } from "../../src/som/gpu/bands.ts";
import { replayBmus, BmuRecorder } from "../../src/som/bmu-log.ts";
import { eventsIn, openTake, recordTake, replay } from "../helpers/takes.js";

const SMALL = { piece: "weave", side: 16, source: "fractal" };
const start = (settings) => new Run(createScene(sketches, { ...SMALL, ...settings }), sketches, new Map());

test("a map that asks for a GPU which is not open is refused with what to do", async () => {
  // Another file may have tried to open it in this process.
  vi.resetModules();
  const fresh = await import("../../src/som/index.ts");
  expect(() => new fresh.Som({ width: 2, height: 2, dimensions: 1, backend: "gpu" })).toThrow(
    "await openGpu() first",
  );
});

test("a piece that falls back is the piece on the CPU, and knows why", () => {
  const [asked, plain] = [start({ backend: "gpu" }), start()];
  for (const run of [asked, plain]) run.seek(5);
  expect(asked.fallback).toMatch(/WebGPU/);
  expect([asked.scene(), asked.hash()]).toEqual([plain.scene(), plain.hash()]);
});

test("a piece whose GPU gives out starts again on the CPU with the artist's latest settings", () => {
  setGpu({ copy: () => ({ download() {}, train: () => Boolean(needGpu()) }) });
  const run = start({ backend: "gpu" });
  run.seek(3);
  run.set({ fold: 0.9 });
  setGpu("The WebGPU device keeps failing");
  run.step();
  expect(run).toMatchObject({
    tick: 0,
    fallback: "The WebGPU device keeps failing.",
    values: { backend: "cpu", fold: 0.9 },
  });
});

test("a take logs the whole state at a fallback, so that a machine with a GPU replays it alike", async () => {
  const composition = new Composition(start());
  const take = await openTake(
    await recordTake(composition, 70, { 10: () => composition.set({ backend: "gpu" }) }),
  );
  expect((await replay(take, sketches)).hash()).toBe(composition.hash());
  expect((await eventsIn(take)).at(-1)).toMatchObject({ tick: 11, key: "state" });
  expect(take.onGpu).toBe(false);
});

test("a film fails where a cue would fall back", () => {
  const cue = writeCue(sketches, createScene(sketches, { ...SMALL, backend: "gpu" }), {
    name: "",
    seconds: 0,
  });
  const score = { apply: (composition) => composition.tick === 3 && composition.set({ cue: 1 }) };
  const film = new Film(new Replay(new Composition(start(), { "cue.1": cue }), score), {
    fps: 60,
    frames: 9,
  });
  expect(() => film.moment(8)).toThrow("--backend cpu");
});

test("a BMU log plays back the winners of each update in turn, up to the largest map's last node", async () => {
  const updates = [Uint32Array.of(0, 255, 256), Uint32Array.of(4_194_303, 65_536)];
  const bmuRecorder = new BmuRecorder();
  for (const winners of updates) bmuRecorder.record(Promise.resolve(winners));
  const log = replayBmus(await bmuRecorder.cut());
  expect([log.play(3), log.play(2), log.play(1), bmuRecorder.cut()]).toEqual([
    ...updates,
    undefined,
    undefined,
  ]);
});

test.each([
  [1920, false, 3],
  [1080, true, 7.5],
  [1009, true, 40.2],
])(
  "in cells a radius wide, a node of %d (wrap: %s) hears the area and width of the bell of radius %d",
  (length, wrap, radius) => {
    const { cells, taps, table } = toBand(length, wrap, radius, Math.floor(radius));
    const rowOf = (node) => table.subarray(node * (taps + 2), (node + 1) * (taps + 2));
    const pull = (node, bmu) => rowOf(node)[2 + ((rowOf(bmu)[0] - rowOf(node)[1] + cells) % cells)] ?? 0;
    for (const node of wrap ? [0, 500, length - 1] : [500, 501]) {
      let [area, spread] = [0, 0];
      for (let bmu = 0; bmu < length; bmu++) {
        const apart = Math.abs(node - bmu);
        area += pull(node, bmu);
        spread += pull(node, bmu) * (wrap ? Math.min(apart, length - apart) : apart) ** 2;
      }
      expect(area / (Math.sqrt(2 * Math.PI) * radius)).toBeCloseTo(1, 1.5);
      expect(Math.sqrt(spread / area) / radius).toBeCloseTo(1, 1.5);
    }
  },
);
