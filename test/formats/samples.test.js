// If one of these fails, files that artists already have no longer open: undo the change, or raise the version.
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Som } from "somscape/som";
import { expect, test } from "vitest";
import { readJobFile } from "../../src/export/node/farm/job-file.ts";
import { readPartFile } from "../../src/export/node/part-file.ts";
import { Checkpoints } from "../../src/kiosk/node/checkpoints.ts";
import { readMappings } from "../../src/formats/mappings.ts";
import { sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { decodeTableMap } from "../../src/formats/table-map.ts";
import { scaleRows } from "../../src/sources/table/scaling.ts";
import { temporaryFolder } from "../helpers/command.js";

const path = (ending) => `test/fixtures/version-1/small.${ending}`;
const sample = (ending) => readFileSync(path(ending));

test("a map that the library saved keeps its shape, weights, labels and pins", () => {
  const som = Som.load(sample("som"));
  expect(som).toMatchObject({ width: 3, height: 2, dimensions: 2, topology: "hex", metric: "manhattan" });
  expect([...som.weights()]).toEqual([0, 0, 0.5, 0, 1, 0, 0, 1, 0.5, 1, 1, 1]);
  expect(som.classify([0.1, 0.2, 0.9, 0.8])).toEqual(["low", "high"]);
  expect(som.step([0.9, 0.9], { rate: 1, radius: 0 })).toBe(5);
  expect([...som.weights().subarray(10)]).toEqual([1, 1]);
});

test("a map that train saved still tells the irises apart", () => {
  const { som, columns, named } = decodeTableMap(sample("map"));
  expect([named, columns[0]]).toEqual([true, { name: "sepal_length", min: 4.3, max: 7.9 }]);
  const flowers = [5.1, 3.5, 1.4, 0.2, 7, 3.2, 4.7, 1.4, 6.3, 3.3, 6, 2.5];
  expect(som.classify(scaleRows(flowers, columns))).toEqual(["setosa", "versicolor", "virginica"]);
});

test("saved MIDI mappings open", () => {
  expect(readMappings(sample("mappings"), "knobs.json")).toEqual([
    { device: "Knobs", kind: "control", channel: 1, number: 74, target: "heat.level", mode: "pickup" },
    { device: "Pads", kind: "note", channel: 10, number: 36, target: "cue=3", mode: "jump" },
  ]);
});

test("a saved still gives its scene", async () => {
  expect(Buffer.from(await sceneInPng(new Blob([sample("png")]), "a.png"))).toEqual(sample("scene"));
});

test("a saved job and a saved part say which frames they are", async () => {
  const job = await readJobFile(path("job"));
  expect(job).toMatchObject({ from: 30, to: 60, options: { output: "film.mov", size: "4k", loop: true } });
  expect(Buffer.from(job.scene)).toEqual(sample("scene"));
  expect(await readPartFile(path("mp4"))).toMatchObject({ codec: "x264", fps: 4, frames: 4, from: 1, to: 4 });
});

test("a show goes on from a saved checkpoint", async () => {
  const folder = temporaryFolder();
  copyFileSync(path("checkpoint"), join(folder, "latest.checkpoint"));
  const { latest } = await Checkpoints.open(folder, { fault: expect.fail });
  expect(latest).toMatchObject({ place: { entry: 1, round: 2, ticks: 300 } });
  expect([...latest.snapshot]).toEqual([1, 2, 3]);
});
