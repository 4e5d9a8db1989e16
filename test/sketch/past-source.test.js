import { plainSketch } from "somscape";
import { expect, test } from "vitest";
import { Composition } from "../../src/composition/composition.ts";
import { JournalReader } from "../../src/sketch/plain/journal.ts";
import { PastSource } from "../../src/sketch/plain/past-source.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paintClip, paintFolder, steadyTimes } from "../helpers/clips.js";
import { reopen } from "../helpers/scenes.js";

const clip = paintClip("count.mp4", steadyTimes(60, 30), 2, (frame) => [frame, 0, 0]);
const folder = paintFolder("works", 3, (work) => [100 + work, 0, 0]);
const plain = plainSketch({ title: "Plain", controls: [] }, { uses: { source: true } });
const levelOf = (source) => source.layers[0].raster.rgba[0];

test("a plain sketch that runs through its past sees each frame that its layer was shown", () => {
  const shown = [];
  const step = (journal, context) => (shown.push(levelOf(context.source)), plain.step(journal, context));
  const sketches = new Map([
    ["under", plain],
    ["over", { ...plain, step }],
  ]);
  const library = new Map([clip, folder].map((file) => [file.id, file]));
  const scene = createScene(sketches, { piece: "under", source: clip.id });
  const composition = new Composition(new Run(scene, sketches, library));
  for (const [settings, ticks] of [
    [{}, 21],
    [{ "layer.2.piece": "over" }, 30],
    [{ "clip.speed": 2.7 }, 50],
    [{ "clip.from": 1, "layer.2.time.speed": 0.7 }, 30],
    [{ source: folder.id, "clip.speed": 8 }, 200],
  ]) {
    composition.set(settings);
    for (let tick = 0; tick < ticks; tick++) composition.step();
  }
  const expected = [...shown];
  reopen(composition);

  const moment = composition.moment().layers.get(2);
  const [past, reader, values] = [new PastSource(), new JournalReader(), {}];
  const seen = Array.from({ length: moment.state.tick + 1 }, () => {
    Object.assign(values, ...reader.next(moment.state).map(({ set }) => set));
    past.step(moment, values);
    return levelOf(past.source);
  });
  expect(seen.slice(1)).toEqual(expected);
  expect([expected[0], new Set(expected).size > 50, expected.at(-1)]).toEqual([10, true, 102]);
});
