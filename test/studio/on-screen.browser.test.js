import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { expectSoon, giveFile, LAPTOP, playsOn, saveScene } from "../helpers/controls.js";
import { buttonOf, openPerform, playsFor, press, saveTake } from "../helpers/perform.js";
import { joinSession } from "../helpers/session.js";
import { useStudio } from "../helpers/studio.js";
import { openTake, recordTake, replay } from "../helpers/takes.js";
import { decodeFrames, meanColor } from "../helpers/video.js";
import { filesIn, savedRecording } from "../helpers/work.js";

const studio = useStudio();
const LIGHT = "?piece=weave&side=16&frame.texture=0&source=fractal&fractal.detail=240";
const KEYS = JSON.stringify({
  master: [
    { at: 0, value: 1 },
    { at: 10, value: 0 },
    { at: 10.5, value: 1 },
  ],
});
const field = (page, name) => page.locator(`dialog.export [name=${name}]`);
const brightness = (frame) => Math.max(...meanColor(frame).slice(0, 3));

async function openDialog(page, key, fields) {
  await page.keyboard.press(key);
  for (const [name, value] of Object.entries({ width: 96, height: 64, ...fields }))
    await (typeof value === "number"
      ? field(page, name).fill(String(value))
      : field(page, name).selectOption(value));
}

test("a recording from now starts at what is on screen when Record is pressed, with its keyframes moving", async () => {
  const { page } = await studio.open(`${LIGHT}&ground=fff`, LAPTOP);
  await playsOn(page);
  await page.evaluate(joinSession);
  const set = (values) => page.evaluate((values) => window.send({ type: "set", values }), values);
  await openDialog(page, "v", { seconds: 0.5, from: "now" });
  // Behind the dialog the timeline is scrubbed to the start of a rise from black, which pauses it.
  await set({ "timeline.keys": KEYS, "timeline.length": 20 });
  await set({ "timeline.playing": false, "timeline.seek": 10 });
  await playsOn(page);
  await field(page, "start").click();
  const levels = decodeFrames((await savedRecording(page)).path).map(brightness);
  expect(levels[0]).toBeLessThan(10);
  expect(levels.at(-1)).toBeGreaterThan(80);
});

test("a still that is saved while a take is watched shows the take's moment", async () => {
  const scene = createScene(sketches, {
    side: 16,
    source: "fractal",
    "fractal.detail": 240,
    ground: "#ff0000",
    yarn: 0.04,
  });
  const take = await recordTake(new Composition(new Run(scene, sketches, new Map())), 30);
  const { page } = await studio.open(`${LIGHT}&ground=0000ff&yarn=0.04`, LAPTOP);
  await openPerform(page, "Takes");
  await giveFile(page, "set.take", take);
  await buttonOf(page, "Back to live").waitFor();
  await openDialog(page, "i");
  const [download] = await Promise.all([page.waitForEvent("download"), field(page, "start").click()]);
  const [red, , blue] = meanColor(decodeFrames(await download.path())[0]);
  expect(red).toBeGreaterThan(blue + 100);
});

test("a recording of the camera is refused, with what to do instead", async () => {
  const { page, work } = await studio.open("?side=16&frame.texture=0&source=live", LAPTOP);
  await playsOn(page);
  await openDialog(page, "v");
  await field(page, "start").click();
  await page.getByRole("alert").getByText("Record a take under Perform").waitFor();
  expect(filesIn(work, "recordings")).toEqual([]);
});

test("a cue that is stored after a reload cut a take short is kept when the take is carried on", async () => {
  const { page } = await studio.open(LIGHT, LAPTOP);
  await openPerform(page, "Takes");
  await press(page, "Record a take");
  await playsFor(page, 0);
  await page.reload();
  await openPerform(page, "Cues", "Takes");
  await press(page, "Store this look");
  await expectSoon(async () => (await saveScene(page)).globals).toHaveProperty(["cue.1"]);
  const cue = (await saveScene(page)).globals["cue.1"];
  await press(page, "Carry on from there");
  await playsFor(page, 0);
  expect((await saveScene(page)).globals["cue.1"]).toBe(cue);
  expect((await replay(await openTake(await saveTake(page)), sketches)).globals["cue.1"]).toBe(cue);
});
