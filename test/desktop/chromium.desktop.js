import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { BROWSER, needProgram } from "../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { PHOTO } from "../helpers/controls.js";
import { CHROMIUM_FLAGS, openStudio, playsOn, tick } from "./browsers.js";
import { DISPLAY, startDesktop, until } from "./desktop.js";

const SECOND_DISPLAY = { x: DISPLAY.width, y: 0, ...DISPLAY };

/** Waits for a window to fill the second display. */
const fillsSecondDisplay = (desktop) =>
  until(async () =>
    (await desktop.windows()).find((each) =>
      Object.entries(SECOND_DISPLAY).every(([key, value]) => each[key] === value),
    ),
  );

/** Answers the browser's own question with its last button, or the one before that. */
async function answer({ desktop, page }, name, fromLast) {
  const state = () =>
    page.evaluate(async (name) => (await navigator.permissions.query({ name })).state, name);
  await page.until(() => !document.hasFocus());
  await desktop.press(...Array(1 + fromLast).fill("shift+Tab"));
  // It ignores keys for half a second after it opens, and after each key that it has ignored.
  await until(async () => {
    if ((await state()) !== "prompt" || (await page.evaluate(() => document.hasFocus()))) return true;
    await sleep(700);
    await desktop.press("Return");
  });
  await until(async () => (await state()) !== "prompt");
  return state();
}

test("the system's dialogs open a photo and save a scene, and one that is canceled changes nothing", async () => {
  const { desktop, page } = await openStudio("Chromium");
  async function useDialog(key, title, act) {
    await page.until(() => document.hasFocus());
    await desktop.press(key);
    const { id } = await desktop.window(title);
    await desktop.run("xdotool", "windowactivate", "--sync", parseInt(id));
    await act(async (key) => {
      await until(async () => {
        if ((await desktop.windows()).every((each) => each.id !== id)) return true;
        await desktop.press(key);
      });
    });
  }
  await desktop.press("space");
  const photo = join(desktop.home, "mine.jpg");
  writeFileSync(photo, PHOTO);
  await useDialog("o", /^Open File/, async (close) => {
    await desktop.run("xdotool", "key", "ctrl+l", "type", photo);
    await close("alt+o");
  });
  await page.until(() => document.querySelector('[data-key="source"] option:checked').text === "mine.jpg");

  const file = join(desktop.home, "Downloads/weave-1.scene");
  await useDialog("s", /^Save File/, (close) => close("alt+s"));
  await until(() => existsSync(file) && readFileSync(file).length > 0);
  const saved = readFileSync(file);
  expect(readSceneFile(saved, "scene").media.map(({ name }) => name)).toContain("mine.jpg");

  await useDialog("s", /^Save File/, (close) => close("alt+c"));
  await page.press("Play");
  await playsOn(page);
  expect(readFileSync(file).equals(saved)).toBe(true);
  expect(await page.evaluate(() => window.seen.errors)).toEqual([]);
});

test("a camera is asked for, outlives being unplugged, and comes back by itself; a refused microphone says so", async () => {
  const studio = await openStudio("Chromium", "", ["--use-fake-device-for-media-stream"]);
  const { desktop, page, browser } = studio;
  for (const name of ["Inputs", "Camera", "Use as source"]) await page.press(name);
  expect(await answer(studio, "camera", 2)).toBe("granted");
  await page.says("Using fake_device_0");

  // With no kernel module there is no real camera. Its track ends in the same way when its process does.
  process.kill(Number(await desktop.run("pgrep", "-g", browser.pid, "-f", "video_capture")), "SIGKILL");
  await page.says("The camera is off: it was unplugged");
  await playsOn(page);
  await page.says("Using fake_device_0");

  await page.press("Sound");
  await page.evaluate(() => {
    const menu = document.querySelector('[aria-label="Sound input"]');
    Object.assign(menu, { value: "default" }).dispatchEvent(new Event("change"));
  });
  expect(await answer(studio, "microphone", 0)).toBe("denied");
  await page.says("The sound is off: the browser was denied it");
  await playsOn(page);
  expect(await page.evaluate(() => window.seen.errors)).toEqual([]);
});

test("a hidden studio waits, and the output window on the second display plays on while it is hidden", async () => {
  const studio = await openStudio("Chromium");
  const { desktop, pages, page, id } = studio;
  async function whileHidden(wait) {
    await desktop.run("xdotool", "windowactivate", "--sync", parseInt(id), "key", "ctrl+t");
    await page.until(() => document.hidden);
    const [{ frames }, from] = await Promise.all([page.evaluate(() => window.seen), page.evaluate(tick)]);
    await wait(from);
    expect((await page.evaluate(() => window.seen)).frames).toBe(frames);
    await desktop.press("ctrl+w");
    await page.until(() => !document.hidden);
  }
  await whileHidden(async (from) => {
    await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
    // The clock on the page may have been a few ticks behind.
    expect(await page.evaluate(tick)).toBeLessThan(from + 30);
  });
  await playsOn(page);

  // The projector is plugged in after the displays have been listed.
  await desktop.run("xrandr", "--output", "DUMMY1", "--off");
  for (const name of ["Perform", "Output", "Choose a display"]) await page.press(name);
  expect(await answer(studio, "window-management", 0)).toBe("granted");
  await page.says("Open on display 1");
  await desktop.plugDisplay(1);
  await page.press("Open on display 2");
  const output = await pages.page("output.html");
  await output.until(() => document.querySelector("canvas").width === 320 && document.hasFocus());
  await desktop.run("xdotool", "mousemove", 1.5 * DISPLAY.width, DISPLAY.height / 2, "click", 1);
  await fillsSecondDisplay(desktop);

  await whileHidden(async () => {
    const picture = () => document.querySelector("canvas").toDataURL();
    const before = await output.evaluate(picture);
    await until(async () => (await output.evaluate(picture)) !== before);
    await playsOn(page, 30);
  });
  expect(await Promise.all([page, output].map((each) => each.evaluate(() => window.seen.errors)))).toEqual([
    [],
    [],
  ]);
});

test("a show in Edge fills the second display, and hears a microphone again once it is plugged back in", async () => {
  const desktop = await startDesktop();
  const unplug = await desktop.plugMicrophone();
  // As Edge does, this stand-in makes a kiosk a private window.
  const edge = join(desktop.home, "msedge");
  const script = `case "$*" in *--kiosk*) set -- --incognito "$@";; esac\nexec "${needProgram(BROWSER, "Testing")}" "$@"`;
  writeFileSync(edge, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const flags = [...CHROMIUM_FLAGS, `--window-position=${DISPLAY.width},0`].map(
    (flag) => `--browser-flag=${flag}`,
  );
  const args = "show weave --set side=16 --sound default --port 0 --state state --patience 600".split(" ");
  const show = desktop.start(process.execPath, [join(PACKAGE_ROOT, "dist/cli.js"), ...args, ...flags], {
    env: { ...desktop.env, SOMSCAPE_BROWSER: edge },
    stdio: ["ignore", "pipe", "inherit"],
  });
  let said = "";
  show.stdout.on("data", (text) => (said += text));
  const status = async () => (await fetch(`${/http\S+/.exec(said)[0]}status.json`)).json();
  const soundIs = (pattern) => until(async () => pattern.test((await status()).inputs.sound), pattern);
  await fillsSecondDisplay(desktop);
  await soundIs(/^Using/);

  await unplug();
  await soundIs(/^Off: .*plugged/);
  const { frames } = await status();
  await until(async () => (await status()).frames > frames);
  await desktop.plugMicrophone();
  await soundIs(/^Using/);
  expect(readFileSync(join(desktop.home, "state/show.log"), "utf8")).toContain("FAULT The sound is off");
});
