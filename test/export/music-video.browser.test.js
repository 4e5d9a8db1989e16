import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { somscape } from "../helpers/command.js";
import { LAPTOP, playsOn, saveScene } from "../helpers/controls.js";
import { inputSays, writeDrums } from "../helpers/inputs.js";
import { FLAT, workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, meanColor, probe } from "../helpers/video.js";
import { savedRecording } from "../helpers/work.js";

const studio = useStudio();
const redsOf = (file) => decodeFrames(file).map((frame) => meanColor(frame)[0]);

test("a render is as long as its soundtrack and lights up on each drum, even by way of a job", async () => {
  const { cwd, path, render } = workshop();
  writeDrums(path("drums.wav"), 1.5, 0.5);
  const lit = `${FLAT} --set master=0 --set sound.1.target=master --set sound.1.depth=1 --set sound.1.release=0.05`;
  await render(`${lit} --fps 10 --audio drums.wav --split 1 -o jobs.mp4`);
  for (const args of ["part jobs.mp4.jobs/0.job", "join jobs.mp4.jobs/0.part --audio drums.wav -o a.mp4"])
    expect(await somscape(args.split(" "), { cwd })).toMatchObject({ code: 0 });
  // The drums at 0.5 and 1 s are a tenth of a second old in these frames.
  const reds = redsOf(path("a.mp4"));
  expect(reds.flatMap((red, frame) => (red > 0.7 * Math.max(...reds) ? frame : []))).toEqual([6, 11]);
  expect(Number(probe(path("a.mp4")).audio.duration)).toBeCloseTo(1.5, 1);
});

test("the studio plays a sound file, and records the same music video as the command makes of its scene", async () => {
  const { path, render } = workshop();
  const { page, errors } = await studio.open("?piece=weave&side=16&frame.texture=0&master=0", LAPTOP);
  await playsOn(page, 1);
  await page.keyboard.press("Space");
  for (const name of [/^Inputs/, /^Sound/])
    await page.locator(".inputs .tp-fldv_b", { hasText: name }).click();
  await page.locator('[accept="audio/*"]').setInputFiles(writeDrums(path("drums.wav"), 1.5, 0.5));
  await page.getByLabel("Sound 1 moves").selectOption("master");
  const playing = inputSays(page, "sound", /Playing drums.wav/);
  await page.getByRole("button", { name: "Play from the top" }).click();
  await playing;
  await page.getByRole("button", { name: "Play from the top" }).waitFor();
  writeFileSync(path("song.scene"), (await saveScene(page)).bytes);

  await page.keyboard.press("v");
  const dialog = page.getByRole("dialog");
  for (const [name, value] of Object.entries({ width: "96", height: "64" }))
    await dialog.locator(`[name=${name}]`).fill(value);
  await dialog.getByRole("button", { name: "Record" }).click();
  const { path: video } = await savedRecording(page);
  await render("song.scene --size 96x64 --audio drums.wav -o command.mp4");
  const [recorded, rendered] = [redsOf(video), redsOf(path("command.mp4"))];
  expect([recorded.length, rendered.length]).toEqual([45, 45]);
  expect(recorded[32]).toBeGreaterThan(recorded[10] + 2);
  expect(Math.max(...recorded.map((red, frame) => Math.abs(red - rendered[frame])))).toBeLessThan(1);
  const { audio } = probe(video);
  expect([audio.codec_name, Number(audio.duration)]).toEqual(["aac", expect.closeTo(1.5, 0)]);
  expect(errors).toEqual([]);
});
