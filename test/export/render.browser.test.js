import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { library } from "../helpers/library.js";
import { RED, SMALL, workshop } from "../helpers/render.js";
import { decodeFrames, difference, meanColor, probe } from "../helpers/video.js";
import { saveRun } from "../helpers/scenes.js";

test("a photo comes out as an MP4 of distinct frames in its colors, whatever the files are called", async () => {
  const { path, render } = workshop();
  const [source, output] = ["-l'été 100%.png", "-Zoë's cut #1 100%d.mp4"];
  copyFileSync(path("red.png"), path(source));
  const said = await render(`${SMALL} --preset tapestry --seconds 1 --at 4`, [
    "--source",
    source,
    "-o",
    output,
  ]);
  expect(said).toContain(`Wrote ${output}: 30 frames at 96x64`);

  const bytes = readFileSync(path(output));
  expect(bytes.indexOf("moov")).toBeLessThan(bytes.indexOf("mdat"));
  expect(bytes.includes("été")).toBe(false);
  const frames = decodeFrames(path(output));
  expect(frames).toHaveLength(30);
  for (const [i, frame] of frames.entries())
    expect(difference(frame, frames.at(i - 1))).toBeGreaterThan(0.05);
  const [red, green] = meanColor(frames.at(-1));
  expect(red).toBeGreaterThan(RED[0] / 3);
  expect(green).toBeLessThan(red / 2);
});

test("ffmpeg is handed awkward names intact", async () => {
  const { path, render } = workshop();
  const output = "-it's é/a 'b' %03d.mov";
  await render(`${SMALL} --source text:hello --fps 1 --seconds 5`, ["-o", output]);
  expect(probe(path(output)).video.nb_read_frames).toBe("5");
});

test("a range of a blurred loop is exactly those frames of the whole, however many browsers drew it", async () => {
  const { path, render } = workshop();
  const flags = `${SMALL} --fps 59.94 --seconds 0.3 --at 1 --loop --blur 2`;
  await render(`${flags} --jobs 2 -o whole/%03d.png`);
  await render(`${flags} --frames 7:12 -o part/%03d.png`);
  expect(readdirSync(path("whole"))).toHaveLength(18);
  const names = readdirSync(path("part"));
  expect(names).toEqual(["007.png", "008.png", "009.png", "010.png", "011.png"]);
  for (const name of names)
    expect(readFileSync(path(`part/${name}`)).equals(readFileSync(path(`whole/${name}`))), name).toBe(true);
  expect(readFileSync(path("part/007.png")).equals(readFileSync(path("part/008.png")))).toBe(false);
});

test("a scene's still is its saved moment, and its video plays from the top unless asked to continue", async () => {
  const { path, render } = workshop();
  const run = new Run(createScene(sketches, { piece: "weave", side: 16, seed: 7 }), sketches, library);
  run.seek(30);
  // The yarn is only drawn, so it changes no state.
  run.set({ yarn: 1 });
  run.seek(60);
  writeFileSync(path("my.scene"), writeSceneFile(saveRun(run)));

  const frames = "--size 96x64 --fps 1 --seconds 2";
  await Promise.all([
    render(`${SMALL} --seed 7 --set yarn=1 ${frames} -o piece/%d.png`),
    render(`my.scene ${frames} -o top/%d.png`),
    render(`my.scene ${frames} --continue -o on/%d.png`),
    render("my.scene --size 96x64 -o still.png"),
  ]);
  const differ = (a, b) => difference(decodeFrames(path(a))[0], decodeFrames(path(b))[0]);
  expect(differ("piece/0.png", "piece/1.png")).toBeGreaterThan(1);
  expect([
    differ("top/0.png", "piece/0.png"),
    differ("on/0.png", "piece/1.png"),
    differ("still.png", "piece/1.png"),
  ]).toEqual([0, 0, 0]);
});
