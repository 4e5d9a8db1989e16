import { readFileSync } from "node:fs";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { encodeState } from "../../src/sketch/run/state.ts";
import { sketches, start } from "../helpers/sketches.js";
import { encode } from "fast-png";
import { resume, saveRun } from "../helpers/scenes.js";

const bytes = encode({
  width: 2,
  height: 1,
  channels: 4,
  data: Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255),
});
const picture = { id: "mine", name: "mine.png", kind: "picture", bytes };

function played() {
  const run = start({}, new Map([["mine", picture]]));
  run.seek(3);
  run.set({ source: "mine", speed: 2 });
  run.seek(8);
  return run;
}

function edited(change) {
  const files = unzipSync(writeSceneFile(saveRun(played())));
  const json = { ...JSON.parse(strFromU8(files["scene.json"])), ...change };
  return zipSync({ ...files, "scene.json": strToU8(JSON.stringify(json)) });
}

const open = (file, warn) => resume(readSceneFile(file, "a.scene"), sketches, warn).run;

test("a scene file opens at the same state with nothing else at hand, and plays on the same", () => {
  const run = played();
  const opened = open(writeSceneFile(saveRun(run)));
  expect(opened.hash()).toBe(run.hash());
  for (const each of [run, opened]) each.seek(12);
  expect(opened.hash()).toBe(run.hash());
});

test("a scene keeps the depth of sound that was the default when it was saved", () => {
  const depth = (change) =>
    resume(readSceneFile(edited(change), "a.scene"), sketches).globals["sound.1.depth"];
  expect(depth({})).toBe(0.24);
  expect(depth({ defaults: undefined })).toBe(0.5);
  expect(depth({ defaults: undefined, desk: { "sound.1.depth": 0.1 } })).toBe(0.1);
});

test("a snapshot that is missing or does not fit its piece is replaced by a replay, with a warning", () => {
  const run = start({ speed: 2 });
  run.seek(8);
  for (const snapshot of [encodeState({ tick: 8 }), Uint8Array.of(0xc1), undefined]) {
    const warn = vi.fn();
    expect(open(writeSceneFile({ ...saveRun(run), snapshot }), warn).hash()).toBe(run.hash());
    expect(warn.mock.calls).toEqual([[expect.stringContaining("trained map is missing or no longer fits")]]);
  }
});

test("one flipped bit in a scene's closing directory never loses its map without a word", () => {
  const file = writeSceneFile(saveRun(played()));
  const outcomes = new Set();
  for (let bit = 0; bit < 8 * 200; bit++) {
    const [flipped, warn] = [file.slice(), vi.fn()];
    flipped[file.length - 1 - (bit >> 3)] ^= 1 << (bit % 8);
    try {
      const hash = open(flipped, warn).hash();
      outcomes.add(warn.mock.calls.length > 0 ? "warned" : hash);
    } catch ({ message }) {
      outcomes.add(message.split(" ")[0]);
    }
  }
  expect(outcomes).toEqual(new Set(["a.scene", "warned", played().hash()]));
});

test.each([
  [{ version: 3 }, "a.scene was saved by a newer somscape"],
  [{ format: "other" }, "a.scene is not a somscape scene"],
  [{ seed: "x" }, "its seed is not valid"],
  [{ piece: "gone" }, 'There is no piece "gone"'],
])("a scene with %j is refused with its cause", (change, message) => {
  expect(() => open(edited(change))).toThrow(message);
});

test("a scene file cut short anywhere is named in the error", () => {
  const file = writeSceneFile(saveRun(played()));
  fc.assert(
    fc.property(fc.nat(file.length - 30), (length) => {
      expect(() => readSceneFile(file.slice(0, length), "a.scene")).toThrow(/^a\.scene /);
    }),
    { seed: 1 },
  );
});

test("settings are read as people type them", () => {
  const { piece, seed, values } = createScene(sketches, {
    piece: "Counter",
    seed: "7",
    SPEED: " 2.5",
    ink: "F0a",
    look: "Lines",
  });
  expect([piece, seed, values.speed, values.ink, values.look]).toEqual([
    "counter",
    7,
    2.5,
    "#ff00aa",
    "lines",
  ]);
});

test("a setting goes over a preset, and a preset undoes the one before", () => {
  const fast = createScene(sketches, { piece: "counter", speed: "3", preset: "fast" });
  expect(fast.values).toMatchObject({ speed: 3, "heat.cooling": 2 });
  expect(createScene(sketches, { preset: "lined" }, fast).values).toMatchObject({
    speed: 1,
    "heat.cooling": 12,
    look: "lines",
  });
});

test.each([
  [{ sped: "1" }, 'Counter has no parameter "sped"'],
  [{ constructor: "1" }, 'Counter has no parameter "constructor"'],
  [{ side: "4.5" }, 'side must be a whole number from 2 to 16, not "4.5"'],
  [{ speed: "" }, "speed must be a number"],
  [{ preset: "slow" }, "Choose from fast, lined"],
])("the setting %j is refused with its cause", (settings, message) => {
  expect(() => createScene(sketches, { piece: "counter", ...settings })).toThrow(message);
});

test("a scene file of version 1 opens whole", () => {
  const sample = new URL("../fixtures/version-1/small.scene", import.meta.url);
  const run = open(readFileSync(sample));
  expect(run.scene()).toMatchObject({ piece: "counter", tick: 8 });
  expect(run.values).toMatchObject({ source: "mine", speed: 2 });
  expect(run.library.get("mine").bytes).toEqual(bytes);
  expect(run.moment().state.total).toBe(13);
});
