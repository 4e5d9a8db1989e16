import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { temporaryFolder } from "../helpers/command.js";
import { expectSoon, LAPTOP, playsOn, saveScene } from "../helpers/controls.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, difference, meanColor, probe } from "../helpers/video.js";

const studio = useStudio();

/** No test can work the system's save dialog, so this one picks a file that holds "earlier". */
function standInPicker() {
  window.showSaveFilePicker = async ({ suggestedName }) => {
    window.picked = await (
      await navigator.storage.getDirectory()
    ).getFileHandle(suggestedName, { create: true });
    const stream = await window.picked.createWritable();
    await stream.write("earlier");
    await stream.close();
    return window.picked;
  };
}
const pickedBytes = async (page) =>
  Buffer.from(
    await page.evaluate(async () => new Uint8Array(await (await window.picked.getFile()).arrayBuffer())),
  );

async function openPaused() {
  const opened = await studio.open("?side=16", { ...LAPTOP, init: standInPicker });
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
  await page.getByText("Saved weave-1.webm: 30 frames").waitFor();
  writeFileSync(path("a.webm"), await pickedBytes(page));
  const distances = decodeFrames(path("a.webm")).map((frame) => difference(frame, shown));
  expect([distances.length, distances.indexOf(Math.min(...distances))]).toEqual([30, 0]);

  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  expect(errors).toEqual([]);
});

test("a recording is refused at an odd size, shows its speed, and can be canceled or stopped early", async () => {
  const { page, errors } = await openPaused();
  const speed = /Frame \d+ of 18000, [\d.]+ frames\/s, [\d:]+ left/;
  const first = await openDialog(page, "Record", { width: 97, seconds: 600 });
  await first.press("Record");
  await first.dialog.getByText("The nearest size that works is 98x64").waitFor();
  await first.dialog.locator("[name=width]").fill("98");
  await first.press("Record");
  await first.dialog.getByText(speed).waitFor();
  await page.keyboard.press("Escape");
  await first.press("Cancel");
  await first.dialog.waitFor({ state: "detached" });
  expect(String(await pickedBytes(page))).toBe("earlier");

  const second = await openDialog(page, "Record");
  await second.press("Record");
  await second.dialog.getByText(speed).waitFor();
  await second.press("Stop and keep");
  const [, frames] = /: (\d+) frames/.exec(await page.getByText("Saved weave-1.mp4").textContent());
  const file = join(temporaryFolder(), "a.mp4");
  writeFileSync(file, await pickedBytes(page));
  expect(probe(file).video).toMatchObject({
    nb_read_frames: frames,
    color_space: "bt709",
    color_range: "tv",
  });
  expect(readFileSync(file).indexOf("moov")).toBeLessThan(100);
  expect(errors).toEqual([]);
});

test("a full disk is reported, and the file that was there stays", async () => {
  const { page } = await openPaused();
  const { dialog, press } = await openDialog(page, "Record", { seconds: 0.3 });
  await page.evaluate(() => {
    const { write } = FileSystemWritableFileStream.prototype;
    FileSystemWritableFileStream.prototype.write = function (chunk) {
      return chunk === "earlier"
        ? write.call(this, chunk)
        : Promise.reject(new DOMException("", "QuotaExceededError"));
    };
  });
  await press("Record");
  await dialog.getByText(/Recording failed: the disk.* is full/).waitFor();
  expect(String(await pickedBytes(page))).toBe("earlier");
});

test("PNG frames come in a zip, and a GIF plays at the rate that was asked for", async () => {
  const { page, errors } = await openPaused();
  const folder = temporaryFolder();
  const frames = await openDialog(page, "Record", { format: "zip", seconds: 0.1 });
  await frames.dialog.getByLabel("Transparent").check();
  await frames.press("Record");
  await page.getByText("Saved weave-1.zip: 3 frames").waitFor();
  const files = unzipSync(await pickedBytes(page));
  expect(Object.keys(files)).toEqual(["00000.png", "00001.png", "00002.png"]);
  writeFileSync(join(folder, "a.png"), files["00002.png"]);
  expect(meanColor(decodeFrames(join(folder, "a.png"))[0])[3]).toBeLessThan(250);

  const gif = await openDialog(page, "Record", { format: "gif", fps: "30", seconds: 0.4 });
  await gif.press("Record");
  await gif.dialog.getByText("Choose 25 or 50 frames/s").waitFor();
  await gif.dialog.locator("[name=fps]").selectOption("25");
  await gif.press("Record");
  await page.getByText("Saved weave-1.gif: 10 frames").waitFor();
  writeFileSync(join(folder, "a.gif"), await pickedBytes(page));
  expect(probe(join(folder, "a.gif")).video).toMatchObject({ nb_read_frames: "10", r_frame_rate: "25/1" });
  expect(errors).toEqual([]);
});

test("an upright photo is offered an upright frame, which the preview shows and a phone has room for", async () => {
  const { page, errors } = await studio.open("?side=16&source=terrace", {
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
