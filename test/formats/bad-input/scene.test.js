import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { pngChunk, SCENE_CHUNK, sceneInPng } from "../../../src/formats/scene/png-chunks.ts";
import { readSceneFile, writeSceneFile } from "../../../src/formats/scene/scene-file.ts";
import { captureScene } from "../../../src/formats/scene/capture.ts";
import { Composition } from "../../../src/composition/composition.ts";
import { sketches, start } from "../../helpers/sketches.js";
import { paintPicture } from "../../helpers/library.js";
import { blows, check, damaged, expectResultOrCause, scratched, scratches } from "./damage.js";
import { resume } from "../../helpers/scenes.js";

const picture = paintPicture("mine", 4, 3, (x) => [60 * x, 0, 90]);
const composition = new Composition(start({ source: "mine" }, new Map([["mine", picture]])));
composition.step();
composition.set({ speed: 2, tempo: 90, "bin.pictures": "mine", "lfo.1.target": "speed" });
const saved = captureScene(composition);
const file = writeSceneFile(saved);

/** Opens a scene as the studio does, and plays on. */
function play(bytes) {
  const read = readSceneFile(bytes, "a.scene");
  const opened = resume(read, sketches);
  opened.step();
  opened.moment();
  return opened;
}

test("a scene with wrong contents plays, or is refused with a cause", async () => {
  const files = unzipSync(file);
  const json = JSON.parse(strFromU8(files["scene.json"]));
  await check(
    fc.asyncProperty(blows, async (some) => {
      const text = JSON.stringify(damaged(json, some));
      await expectResultOrCause(() => play(zipSync({ ...files, "scene.json": strToU8(text) })));
    }),
  );
});

test("a scene whose snapshot has wrong contents plays on", async () => {
  await check(
    fc.property(blows, (some) => {
      const snapshot = damaged(saved.snapshot, some);
      fc.pre(snapshot instanceof Uint8Array);
      const { run } = play(writeSceneFile({ ...saved, snapshot }));
      expect(run.tick).toBe(saved.scene.tick + 1);
      expect(run.values.speed).toBeLessThanOrEqual(10);
    }),
  );
});

test("a scene with damaged bytes is refused by name, or plays exactly as it was saved", async () => {
  const whole = play(file).hash();
  await check(
    fc.asyncProperty(scratches, async (some) => {
      const opened = await expectResultOrCause(() => play(scratched(file, some)), "a.scene");
      expect(opened?.hash() ?? whole).toBe(whole);
    }),
  );
});

test("a small scene that would unpack to too much is refused", () => {
  const zip = Buffer.from(file);
  zip.writeUInt32LE(2 ** 30, zip.lastIndexOf("PK\x01\x02") + 24);
  expect(() => play(zip)).toThrow("unpacks to more than the 512 MB");
});

test("a damaged still gives its whole scene, no scene or a cause", async () => {
  const still = Buffer.concat([
    picture.bytes.subarray(0, 33),
    pngChunk(SCENE_CHUNK, Uint8Array.of(1, 2, 3)),
    picture.bytes.subarray(33),
  ]);
  const read = (bytes) => sceneInPng(new Blob([bytes]), "a.png");
  expect([...(await read(still))]).toEqual([1, 2, 3]);
  await check(
    fc.asyncProperty(scratches, async (some) => {
      const scene = await expectResultOrCause(() => read(scratched(still, some)), "a.png");
      expect([...(scene ?? [1, 2, 3])]).toEqual([1, 2, 3]);
    }),
  );
});
