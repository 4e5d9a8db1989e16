import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { relayOsc } from "../../src/inputs/osc/node/relay.ts";
import { expectSoon, LAPTOP, playsOn, queryOf, rowOf, saveScene } from "../helpers/controls.js";
import {
  fakeDevices,
  fakeMidi,
  inputSays,
  mapping,
  oscSender,
  sendMidi,
  setInputs,
  writeVisitor,
} from "../helpers/inputs.js";
import { setSettings } from "../helpers/perform.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, meanColor } from "../helpers/video.js";

const LIGHT = "?piece=weave&side=16&frame.texture=0";
const folder = mkdtempSync(join(tmpdir(), "somscape-test-"));
afterAll(() => rmSync(folder, { recursive: true }));
const studio = useStudio({ args: fakeDevices(folder) });
let port;
beforeAll(async () => ({ port } = await relayOsc(studio.served, { port: 0, complain() {} })));

const shows = (page, key) => expectSoon(async () => (await queryOf(page))[key]);
async function unfold(page, ...names) {
  for (const name of names)
    await page.locator(".inputs .tp-fldv_b", { hasText: new RegExp(`^${name}`) }).press("Enter");
}
async function openPaused(options) {
  const opened = await studio.open(LIGHT, { ...LAPTOP, ...options });
  await playsOn(opened.page, 1);
  await opened.page.keyboard.press("Space");
  return opened;
}

test("a knob is learned by touch, outlasts a reload and a replugging, and stays out of the scene", async () => {
  const { page, errors } = await openPaused({ init: fakeMidi });
  await unfold(page, "Inputs", "MIDI");
  await page.getByRole("button", { name: "Learn" }).press("Enter");
  await rowOf(page, "heat.level").getByRole("slider").click();
  await expectSoon(async () => {
    await sendMidi(page, [0xb0, 21, 0]);
    return page.getByText("CC 21, channel 1").count();
  }).toBe(1);
  expect((await queryOf(page))["heat.level"]).toBeUndefined();

  await page.reload();
  await sendMidi(page, [0xb0, 21, 0], [0xb0, 21, 127]);
  await shows(page, "heat.level").toBe("1");
  await page.evaluate(() => window.midi.unplug("Knobs"));
  await page.getByText("Knobs was unplugged").waitFor();
  await page.evaluate(() => window.midi.plug("Knobs"));
  await sendMidi(page, [0xb0, 21, 127], [0xb0, 21, 64]);
  await shows(page, "heat.level").toBe("0.504");
  const { scene, globals } = await saveScene(page);
  expect(scene.values["heat.level"]).toBe(0.504);
  expect(globals).toEqual({});

  await unfold(page, "Inputs", "MIDI");
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save mappings" }).press("Enter");
  await page.getByRole("button", { name: "Forget CC 21 for Heat" }).press("Enter");
  await page.getByText("CC 21, channel 1").waitFor({ state: "detached" });
  await page.locator('.inputs [accept=".json"]').setInputFiles(await (await saving).path());
  await page.getByText("CC 21, channel 1").waitFor();
  expect(errors).toEqual([]);
});

test("OSC drives the studio and its mistakes show; with the controls closed, it and MIDI reach the output window", async () => {
  const { page, context, errors } = await studio.open(LIGHT, { ...LAPTOP, init: fakeMidi });
  const osc = oscSender(port);
  await inputSays(page, "osc", /Listening/);
  await osc.send("/somscape/nothing", 1);
  await osc.bundle([["/somscape/param/heat.level", 7]]);
  await page.getByText('There is no OSC address "/somscape/nothing"').waitFor();
  await shows(page, "heat.level").toBe("1");

  await setInputs(page, { midi: true, mappings: [mapping(7, "master")] });
  await setSettings(page, "output", { size: "160x90" });
  for (const name of ["Perform", "Output"])
    await page.locator(".tp-fldv_b", { hasText: name }).press("Enter");
  const opening = context.waitForEvent("page");
  await page.getByRole("button", { name: /Open the output/ }).press("Enter");
  const output = await opening;
  await sendMidi(output);
  await page.close();
  await inputSays(output, "osc", /Listening/);
  const light = async () => {
    writeFileSync(join(folder, "output.png"), await output.screenshot());
    return Math.max(...meanColor(decodeFrames(join(folder, "output.png"))[0]).slice(0, 3));
  };
  await osc.send("/somscape/param/master", 0);
  await expectSoon(light).toBe(0);
  await sendMidi(output, [0xb0, 7, 127]);
  await expectSoon(light).toBeGreaterThan(2);
  expect(errors).toEqual([]);
});

test("a microphone moves the meter, and a camera is on only while it is the source, and out of the saved scene", async () => {
  const watchCamera = () => {
    // The blank page before the studio has no devices.
    if (!navigator.mediaDevices) return;
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => {
      if (wanted.video && window.denied) throw new DOMException("", "NotAllowedError");
      const stream = await ask(wanted);
      window.camera = stream.getVideoTracks()[0] ?? window.camera;
      return stream;
    };
  };
  const { page, errors } = await studio.open(LIGHT, { ...LAPTOP, init: watchCamera });
  await unfold(page, "Inputs", "Sound", "Camera");
  await page.getByLabel("Sound input").selectOption("default");
  await page.waitForFunction(() => document.querySelector(".peak").ariaValueNow > 0.7);
  await page.getByLabel("Sound input").selectOption("off");
  expect(await page.evaluate(() => window.camera)).toBeUndefined();

  await page.evaluate(() => (window.denied = true));
  await page.getByRole("button", { name: "Follow motion" }).press("Enter");
  await page.getByText("The camera is off: the browser was denied it").waitFor();
  await playsOn(page);
  await page.evaluate(() => (window.denied = false));
  await page.getByRole("button", { name: "Try again" }).press("Enter");
  await inputSays(page, "camera", /visitor/);
  await playsOn(page, 20);
  const { bytes } = await saveScene(page);
  expect(bytes.toString("latin1")).not.toContain("IHDR");

  await page.evaluate(() => window.camera.dispatchEvent(new Event("ended")));
  await page.getByText("The camera is off: it was unplugged").waitFor();
  await page.evaluate(() => navigator.mediaDevices.dispatchEvent(new Event("devicechange")));
  await inputSays(page, "camera", /visitor/);
  await page.locator('[accept="video/*"]').setInputFiles(writeVisitor(join(folder, "walk.webm")));
  await inputSays(page, "camera", /Playing walk.webm/);
  expect(await page.evaluate(() => window.camera.readyState)).toBe("ended");
  await page
    .locator('[accept="video/*"]')
    .setInputFiles({ name: "a.mp4", mimeType: "", buffer: Buffer.from("no") });
  await page.getByText('cannot play "a.mp4"').waitFor();
  expect(errors).toEqual([]);
});

test("keyframes and an LFO are made from the keyboard, undone, and survive a reload", async () => {
  const { page, errors } = await openPaused();
  const heat = rowOf(page, "heat.level").getByRole("slider");
  const keyframe = (name) => page.getByRole("button", { name, exact: true });
  const addKeyframe = async (key, value) => {
    await heat.press(key);
    await shows(page, "heat.level").toBe(value);
    await heat.press("a");
  };
  await addKeyframe("End", "1");
  await keyframe("Heat 1 at 0 s").waitFor();
  await page.getByRole("slider", { name: "Playhead" }).press("End");
  await addKeyframe("PageDown", "0.9");
  await keyframe("Heat 0.9 at 30 s").press("Shift+ArrowLeft");
  await page.keyboard.press("Delete");
  await keyframe("Heat 0.9 at 29 s").waitFor({ state: "detached" });
  await page.keyboard.press("Control+z");
  await keyframe("Heat 0.9 at 29 s").waitFor();
  await page.getByLabel("Easing to the next keyframe").selectOption("hold");
  await unfold(page, "Animate", "LFO");
  await page.getByLabel("Add an LFO to…").selectOption("master");
  await page.getByText("1 LFO").waitFor();

  await page.reload();
  const { globals } = await saveScene(page);
  expect(globals["lfo.1.target"]).toBe("master");
  expect(JSON.parse(globals["timeline.keys"])).toEqual({
    "heat.level": [
      { at: 0, value: 1, ease: "hold" },
      { at: 29, value: 0.9 },
    ],
  });
  expect(errors).toEqual([]);
});

test("Follow beat takes the tempo from the microphone's drums", async () => {
  const { page, errors } = await studio.open(LIGHT, LAPTOP);
  await unfold(page, "Inputs", "Sound", "Animate");
  const tempo = rowOf(page, "tempo").locator("input");
  await tempo.fill("90");
  await tempo.press("Enter");
  await page.getByLabel("Sound input").selectOption("default");
  await rowOf(page, "followBeat").locator("label").click();
  await expect
    .poll(async () => Math.abs((await tempo.inputValue()) - 120), { timeout: 90_000 })
    .toBeLessThan(1.2);
  expect(errors).toEqual([]);
});
