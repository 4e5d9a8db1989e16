import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { toLab } from "../../src/math/color.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paintPicture } from "../helpers/library.js";

const library = new Map(
  Object.entries({ dark: 10, middling: 100, pale: 200 }).map(([id, level]) => [
    id,
    paintPicture(id, 24, 16, (x) => [level + 2 * x, level + x, level]),
  ]),
);
const start = (settings) => new Run(createScene(sketches, settings), sketches, library);
const lightness = (run, key = "ground") => toLab(run.moment().values[key])[0];

test("a piece picks a ground like its picture, unless the artist has chosen or turned fitting off", () => {
  const veil = { piece: "veil", side: 16, source: "pale" };
  expect(lightness(start(veil))).toBeGreaterThan(0.9);
  expect(lightness(start(veil), "color")).toBeLessThan(0.3);
  for (const other of [
    { source: "middling" },
    { ground: "#101010" },
    { color: "#ffff00" },
    { "source.auto": 0 },
  ])
    expect(lightness(start({ ...veil, ...other }))).toBeLessThan(0.3);
  const thread = start({ piece: "thread", nodes: 500, source: "dark" });
  expect([lightness(thread) < 0.3, thread.moment().values["sample.by"]]).toEqual([true, "light"]);
});

test("the ground fades to the next picture's", () => {
  const run = start({ piece: "weave", side: 16, source: "middling" });
  run.set({ source: "pale" });
  let last = lightness(run);
  while (run.tick < 130) {
    run.step();
    expect(lightness(run) - last).toBeLessThan(0.02);
    last = lightness(run);
  }
  expect(last).toBeGreaterThan(0.9);
});

test.each([true, false])("a cue that changes only parameters tumbles the cloth: %s", (reheats) => {
  const look = { piece: "weave", side: 16, source: "middling", "heat.cooling": 0.5, "heat.peak": 0 };
  const cue = writeCue(
    sketches,
    createScene(sketches, { ...look, yarn: 0.3, ...(!reheats && { "heat.cues": false }) }),
    { name: "", seconds: 1 },
  );
  const composition = new Composition(start(look), { "cue.1": cue });
  const { run } = composition;
  run.seek(60);
  composition.set({ cue: 1 });
  for (let tick = 0; tick < 60; tick++) composition.step();
  expect([composition.run, run.values.yarn]).toEqual([run, 0.3]);
  expect(run.state.unfolding.tumbled < 1).toBe(reheats);
});
