import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { temporaryFolder } from "../helpers/command.js";
import { expectSoon, LAPTOP, playsOn, saveScene } from "../helpers/controls.js";
import { writeDrums } from "../helpers/inputs.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, difference, meanColor, probe } from "../helpers/video.js";
import { filesIn, savedRecording, startServer } from "../helpers/work.js";

const studio = useStudio();

async function openPaused() {
  const opened = await studio.open("?side=16&frame.texture=0", LAPTOP);
  await playsOn(opened.page, 20);
  await opened.page.keyboard.press("Space");
  return opened;
}

async function openDialog(page, button, fields) {
  await page.getByRole("button", { name: button }).press("Enter");
  const dialog = page.getByRole("dialog");
  for (const [name, value] of Object.entries({ width: 96, height: 64, ...fields })) {
    const field = dialog.locator(`[name=${name}]`);
    await (typeof value === "number" ? field.fill(String(value)) : field.selectOption(value));
  }
  return { dialog, press: (name) => dialog.getByRole("button", { name }).click() };
}

test("a still, a recording from now and the command's still all show the moment on screen", async () => {
  const { page, errors } = await openPaused();
  const { path, render } = workshop();
  const before = await saveScene(page);
  writeFileSync(path("now.scene"), before.bytes);

  const still = await openDialog(page, /still/i);
  const [download] = await Promise.all([page.waitForEvent("download"), still.press("Save")]);
  const [shown] = decodeFrames(await download.path());
  await render("now.scene --size 96x64 -o now.png");
  expect(difference(shown, decodeFrames(path("now.png"))[0])).toBe(0);

  const video = await openDialog(page, "Record", { seconds: 0.5, fps: "59.94", from: "now", format: "webm" });
  await video.press("Record");
  const distances = decodeFrames((await savedRecording(page)).path).map((frame) => difference(frame, shown));
  expect([distances.length, distances.indexOf(Math.min(...distances))]).toEqual([30, 0]);

  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  expect(errors).toEqual([]);
});

test("a recording never touches an earlier one, whether it is canceled, stopped early or finished", async () => {
  const { page, work, errors } = await openPaused();
  const earlier = await openDialog(page, "Record", { width: 97, seconds: 0.2 });
  await earlier.press("Record");
  await earlier.dialog.getByText("The nearest size that works is 98x64").waitFor();
  await earlier.dialog.locator("[name=width]").fill("98");
  await earlier.press("Record");
  const { path } = await savedRecording(page);
  expect(path).toBe(join(work, "recordings", "weave-1.mp4"));
  const bytes = readFileSync(path);

  const speed = /Frame \d+ of 18000, [\d.]+ frames\/s, [\d:]+ left/;
  const canceled = await openDialog(page, "Record", { seconds: 600 });
  await canceled.press("Record");
  await canceled.dialog.getByText(speed).waitFor();
  await page.keyboard.press("Escape");
  await canceled.press("Cancel");
  await canceled.dialog.waitFor({ state: "detached" });
  expect(filesIn(work, "recordings")).toEqual(["weave-1.mp4"]);
  await expectSoon(() => filesIn(work, "partial")).toEqual([]);

  const stopped = await openDialog(page, "Record");
  await stopped.press("Record");
  await stopped.dialog.getByText(speed).waitFor();
  await stopped.press("Stop and keep");
  const { path: file, text } = await savedRecording(page);
  expect(probe(file).video).toMatchObject({
    nb_read_frames: /: (\d+) frames/.exec(text)[1],
    color_space: "bt709",
    color_transfer: "iec61966-2-1",
    color_range: "tv",
  });
  expect(readFileSync(file).indexOf("moov")).toBeLessThan(100);
  expect(filesIn(work, "recordings")).toEqual(["weave-1.mp4", "weave-1_2.mp4"]);
  expect(readFileSync(path).equals(bytes)).toBe(true);
  expect(errors).toEqual([]);
});

test("ProRes, HAP and HEVC come from the server's ffmpeg, with transparency and a soundtrack that ends with them", async () => {
  const { page, work, errors } = await openPaused();
  const { path, render } = workshop();
  writeFileSync(path("now.scene"), (await saveScene(page)).bytes);
  await render("now.scene --size 96x64 --seconds 0.1 --transparent -o command.mov");
  const prores = await openDialog(page, "Record", { format: "prores", seconds: 0.1 });
  await prores.dialog.getByLabel("Transparent").check();
  await prores.press("Record");
  expect(decodeFrames((await savedRecording(page)).path)).toEqual(decodeFrames(path("command.mov")));

  await (await openDialog(page, "Record", { format: "hevc" })).press("Record");
  const hevc = probe((await savedRecording(page)).path).video;
  expect(hevc).toMatchObject({ codec_name: "hevc", pix_fmt: "yuv420p10le", nb_read_frames: "3" });

  for (const name of [/^Inputs/, /^Sound/])
    await page.locator(".inputs .tp-fldv_b", { hasText: name }).click();
  await page.locator('[accept="audio/*"]').setInputFiles(writeDrums(path("drums.wav"), 1));
  await page.getByRole("button", { name: "Play from the top" }).waitFor();
  for (const ending of ["Cancel", "Stop and keep"]) {
    const hap = await openDialog(page, "Record", { format: "hap", seconds: 600 });
    await hap.press("Record");
    await hap.dialog.getByText(/Frame \d+ of/).waitFor();
    await hap.press(ending);
    await hap.dialog.waitFor({ state: "detached" });
  }
  const { path: file, text } = await savedRecording(page);
  const { video, audio } = probe(file);
  expect(video).toMatchObject({ codec_name: "hap", nb_read_frames: /: (\d+) frames/.exec(text)[1] });
  expect(Math.abs(audio.duration - video.duration)).toBeLessThan(0.002);
  expect(filesIn(work, "recordings")).toEqual(["weave-1.mov", "weave-1.mp4", "weave-1_2.mov"]);
  expect([filesIn(work, "partial"), errors]).toEqual([[], []]);
});

test("a loop that is stopped early says that it does not loop", async () => {
  const { page } = await openPaused();
  const { dialog, press } = await openDialog(page, "Record", { seconds: 60, fps: "60" });
  await dialog.getByLabel("Seamless loop").check();
  await press("Record");
  await press("Stop and keep");
  expect((await savedRecording(page)).text).toContain("it does not loop");
});

test("a full disk is reported, and leaves no file", async () => {
  const { page, work } = await openPaused();
  const { dialog, press } = await openDialog(page, "Record", { seconds: 0.3 });
  // The first request makes the empty file.
  let writes = 0;
  await page.route(/path=partial.*&at=/, (route) =>
    writes++ > 0 ? route.fulfill({ status: 500, body: "the disk is full." }) : route.continue(),
  );
  await press("Record");
  await dialog.getByText("Recording failed: the disk is full.").waitFor();
  expect(filesIn(work, "recordings")).toEqual([]);
  await expectSoon(() => filesIn(work, "partial")).toEqual([]);
});

test("a recording that loses its server midway is drawn again as a download", async () => {
  const server = await startServer(temporaryFolder());
  const { page } = await studio.open(`${server.url}?side=16&frame.texture=0`, LAPTOP);
  const { dialog, press } = await openDialog(page, "Record", { seconds: 600 });
  await press("Record");
  await dialog.getByText(/Frame \d+ of/).waitFor();
  await server.kill();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Stop and keep")]);
  const [, frames] = /weave-1.mp4 in your downloads: (\d+) frames/.exec((await savedRecording(page)).text);
  expect(probe(await download.path()).video.nb_read_frames).toBe(frames);
});

test("the fields keep what was chosen through a look at GIF or SVG, convert between units, and refuse a negative side", async () => {
  const { page } = await openPaused();
  const field = (name) => page.locator(`dialog.export [name=${name}]`);
  const values = (...names) =>
    Promise.all(["width", "height", ...names].map((name) => field(name).inputValue()));
  const video = await openDialog(page, "Record", { preset: "4K", fps: "60", format: "gif" });
  expect(await values("fps")).toEqual(["640", "360", "25"]);
  await field("format").selectOption("mp4");
  expect(await values("fps", "preset")).toEqual(["3840", "2160", "60", "3840x2160"]);
  await field("width").fill("-4");
  await video.press("Record");
  expect(await field("width").evaluate(({ validity }) => validity.rangeUnderflow)).toBe(true);
  expect(await video.dialog.getByRole("alert", { includeHidden: true }).textContent()).toBe("");
  await video.press("Cancel");

  await openDialog(page, /still/i, { format: "svg" });
  await field("format").selectOption("png");
  expect(await values("unit")).toEqual(["96", "64", ""]);
  await field("preset").selectOption("A4");
  await field("unit").selectOption("in");
  expect(await values()).toEqual(["11.693", "8.268"]);
  await field("unit").selectOption("px");
  expect(await values()).toEqual(["3508", "2480"]);
  await field("unit").selectOption("mm");
  expect(await values("preset")).toEqual(["297", "210", "210x297xmm"]);
  for (const height of [600, 400]) {
    await page.setViewportSize({ width: 360, height });
    const [button, frame] = await Promise.all([
      field("cancel").boundingBox(),
      page.getByRole("dialog").boundingBox(),
    ]);
    expect(button.y + button.height).toBeLessThan(frame.y + frame.height);
  }
});

test("PNG frames come in a zip, and a GIF plays at the rate that was asked for", async () => {
  const { page, errors } = await openPaused();
  const folder = temporaryFolder();
  const frames = await openDialog(page, "Record", { format: "zip", seconds: 0.1 });
  await frames.dialog.getByLabel("Transparent").check();
  await frames.press("Record");
  const files = unzipSync(readFileSync((await savedRecording(page)).path));
  expect(Object.keys(files)).toEqual(["00000.png", "00001.png", "00002.png"]);
  writeFileSync(join(folder, "a.png"), files["00002.png"]);
  expect(meanColor(decodeFrames(join(folder, "a.png"))[0])[3]).toBeLessThan(250);

  const gif = await openDialog(page, "Record", { format: "gif", fps: "30", seconds: 0.4 });
  await gif.press("Record");
  await gif.dialog.getByText("Choose 25 or 50 frames/s").waitFor();
  await gif.dialog.locator("[name=fps]").selectOption("25");
  await gif.press("Record");
  expect(probe((await savedRecording(page)).path).video).toMatchObject({
    nb_read_frames: "10",
    r_frame_rate: "25/1",
  });
  expect(errors).toEqual([]);
});

test("an upright photo is offered an upright frame, which the preview shows and a phone has room for", async () => {
  const { page, errors } = await studio.open("?side=16&frame.texture=0&source=terrace", {
    viewport: { width: 360, height: 640 },
  });
  await playsOn(page);
  await page.keyboard.press("i");
  const field = (name) => page.locator(`dialog.export [name=${name}]`);
  const sides = () => Promise.all([field("width").inputValue(), field("height").inputValue()]);
  const preview = () => page.locator("dialog.export canvas").evaluate(({ width, height }) => [width, height]);
  expect([await sides(), await preview()]).toEqual([
    ["1540", "1920"],
    [513, 640],
  ]);
  expect(await field("width").evaluate((input) => input.scrollWidth <= input.clientWidth)).toBe(true);
  await field("preset").selectOption("A1");
  expect(await sides()).toEqual(["594", "841"]);
  await field("turn").click();
  await expectSoon(preview).toEqual([640, 452]);
  expect(errors).toEqual([]);
});
