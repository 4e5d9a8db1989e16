import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { outputParams } from "../../src/live/output/params.ts";
import { defaultsOf } from "../../src/sketch/params/param.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Composition } from "../../src/composition/composition.ts";
import { mostFlashes } from "../helpers/flashes.js";
import { eventsIn, openTake, recordTake, replay } from "../helpers/takes.js";
import {
  expectSoon,
  giveFile,
  PHOTO,
  playsOn,
  QUARTERS,
  queryOf,
  rowOf,
  saveScene,
  showsFile,
} from "../helpers/controls.js";
import {
  buttonOf,
  ON_STAGE,
  openOutput,
  openPerform,
  playsFor,
  press,
  saveTake,
  setSettings,
  takeReaches,
} from "../helpers/perform.js";
import { joinSession } from "../helpers/session.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const LIGHT = "?piece=weave&side=16&frame.texture=0&source=fractal&fractal.detail=240";

const setOutput = (page, values) =>
  setSettings(page, "output", { ...defaultsOf(outputParams), size: "160x90", ...values });

async function pixelsOf(page, ...places) {
  const { data, width, height, channels } = decode(await page.screenshot());
  return places.map(([x, y]) => {
    const at = channels * (Math.floor(y * height) * width + Math.floor(x * width));
    return [...data.subarray(at, at + 3)];
  });
}

test("the composition goes to the output window and back with its map, files, cues and undo", async () => {
  const { page, errors } = await studio.open(LIGHT, ON_STAGE);
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  await openPerform(page, "Cues");
  await press(page, "Store this look");
  await playsOn(page);
  await page.keyboard.press(" ");
  const before = await saveScene(page);

  const output = await openOutput(page);
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  await page.keyboard.press(".");
  const there = await saveScene(page);
  expect(there.scene.tick).toBe(before.scene.tick + 1);

  await output.close({ runBeforeUnload: true });
  await buttonOf(page, "Open the output window").waitFor();
  expect((await saveScene(page)).bytes.equals(there.bytes)).toBe(true);
  for (const _ of ["the cue", "the picture"]) await page.keyboard.press("Control+z");
  await expectSoon(() => queryOf(page)).toMatchObject({ source: "fractal" });
  expect([await page.locator(".problem").allTextContents(), errors]).toEqual([[], []]);
});

test("a take runs unbroken through opening the output, closing the controls, reloading the output and closing it", async () => {
  const { page: first, context, errors } = await studio.open(LIGHT, ON_STAGE);
  await openPerform(first, "Takes");
  await press(first, "Record a take");
  const output = await openOutput(first);
  await takeReaches(first, 1);
  await first.close();

  const page = await context.newPage();
  await page.goto(studio.url);
  await takeReaches(page, 2);
  // Keys work once the state has come from the output window, which may be after the take's progress.
  await page.locator("[data-action=pieces]", { hasText: /\w/ }).waitFor();
  await page.keyboard.press("Shift+Digit3");
  await page.getByText("Cue 3 is empty").waitFor();
  expect(await output.locator("body").innerText()).toBe("");
  await output.reload();
  await output.locator('canvas[width="160"]').waitFor();
  await output.keyboard.press("e");
  await takeReaches(page, 3);
  await openPerform(page, "Output");
  await press(page, "Close the output window");
  await expectSoon(() => output.isClosed()).toBe(true);
  await takeReaches(page, 5);

  const take = await openTake(await saveTake(page));
  await replay(take, sketches);
  const scattered = (await eventsIn(take)).filter(({ key }) => key === "scatter");
  expect(scattered).toHaveLength(1);
  expect(take.hashes.size).toBeGreaterThanOrEqual(4);
  expect(errors).toEqual([]);
});

test("with two studio tabs, a key acts once, one tab downloads, and one plays on after the output closes", async () => {
  const { page, context, errors } = await studio.open(LIGHT, ON_STAGE);
  await openPerform(page, "Cues", "Takes");
  for (const seed of [1, 2, 3]) {
    await press(page, "Store this look");
    await expectSoon(async () => (await saveScene(page)).globals).toHaveProperty([`cue.${seed}`]);
  }
  const output = await openOutput(page);
  const other = await context.newPage();
  await other.goto(studio.url);
  await openPerform(other, "Takes");
  await press(other, "Record a take");
  await takeReaches(page, 1);
  await output.keyboard.press("g");
  await takeReaches(page, 2);
  await output.close({ runBeforeUnload: true });
  const remotes = () => Promise.all([page, other].map((tab) => tab.locator("body.remote").count()));
  await expectSoon(remotes).toEqual([0, 1]);
  await playsFor(other, 1);
  await other.keyboard.press("g");

  const downloads = [];
  page.on("download", (download) => downloads.push(download));
  await saveScene(other);
  // The piece goes to the tab that is used, and outlives the other.
  await other.evaluate(() => dispatchEvent(new Event("focus")));
  await expectSoon(remotes).toEqual([1, 0]);
  await playsFor(page, 0);
  await other.close({ runBeforeUnload: true });
  await page.locator("body:not(.remote)").waitFor();
  await playsFor(page, 0);
  expect(downloads).toEqual([]);

  const take = await openTake(await saveTake(page));
  await replay(take, sketches);
  const cues = (await eventsIn(take)).flatMap(({ key, value }) =>
    key === "cue" ? value : (value.cue ?? []),
  );
  expect(cues).toEqual([1, 2]);
  expect(take.end - take.start).toBeGreaterThan(6 * 60);
  expect([await page.locator(".problem").allTextContents(), errors]).toEqual([[], []]);
});

test("the Record dialog opens even if the output window dies before it answers", async () => {
  const { page, context } = await studio.open(LIGHT, ON_STAGE);
  const output = await openOutput(page);
  await page.locator("body.remote").waitFor();
  const devtools = await context.newCDPSession(output);
  await devtools.send("Debugger.enable");
  await Promise.all([
    new Promise((resolve) => devtools.once("Debugger.paused", resolve)),
    devtools.send("Debugger.pause"),
  ]);
  await page.keyboard.press("v");
  void devtools.send("Page.crash").catch(() => {});
  await page.getByRole("dialog", { name: "Record a video" }).waitFor();
  expect(await page.locator(".problem").textContent()).toContain("The window that was playing has gone");
});

test("after the output window crashes, the take carries on from within a second of where it was", async () => {
  const { page, context } = await studio.open(LIGHT, ON_STAGE);
  const output = await openOutput(page);
  await openPerform(page, "Takes");
  await press(page, "Record a take");
  await takeReaches(page, 3);
  void (await context.newCDPSession(output)).send("Page.crash").catch(() => {});
  await page.getByText(/was cut short at 0:(0[2-9]|[1-5])/).waitFor();
  await press(page, "Carry on from there");
  await takeReaches(page, 5);
  const take = await openTake(await saveTake(page));
  expect((await replay(take, sketches)).tick - take.start).toBeGreaterThanOrEqual(300);
});

test("flip, pin, black level and the test card change the output, and are in no scene", async () => {
  const { page } = await studio.open(`${LIGHT}&background.opacity=1&background.cover=0`, ON_STAGE);
  await rowOf(page, "background").waitFor({ state: "attached" });
  await page.keyboard.press(" ");
  await rowOf(page, "background").evaluate(
    (row, bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "photo.jpg"));
      row.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...PHOTO],
  );
  await showsFile(page, "photo.jpg", "background");
  const output = await openOutput(page);
  const before = await saveScene(page);
  const near = (color) => color.map((level) => expect.closeTo(level, -1.3));
  const shows = (places, colors) => expectSoon(() => pixelsOf(output, ...places)).toEqual(colors.map(near));
  const CORNERS = [0.2, 0.8].flatMap((y) => [0.2, 0.8].map((x) => [x, y]));

  await shows(CORNERS, QUARTERS);
  await setOutput(page, { mirror: true });
  await shows(
    CORNERS,
    [1, 0, 3, 2].map((i) => QUARTERS[i]),
  );
  await setOutput(page, { upsideDown: true, corners: "0.5 0 1 0 1 1 0.5 1" });
  await shows(
    [
      [0.2, 0.2],
      [0.6, 0.2],
      [0.9, 0.8],
    ],
    [[0, 0, 0], QUARTERS[2], QUARTERS[1]],
  );
  await setOutput(page, { black: 0.2 });
  await page.keyboard.press("x");
  await shows([[0.5, 0.5]], [[51, 51, 51]]);
  await setOutput(page, { testCard: true });
  await shows([[0.5, 0.29]], [[0, 255, 0]]);
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  expect(await output.evaluate(() => getComputedStyle(document.body).cursor)).toBe("none");
});

test("whatever makes the picture flash, the screen does so three times a second at most", async () => {
  const { page } = await studio.open(`${LIGHT}&yarn=0.04&ground=fff`, ON_STAGE);
  await openPerform(page, "Cues");
  await press(page, "Store this look");
  const output = await openOutput(page);

  // Any page of the site can change the output settings, and this one asks for no previews.
  await page.route("**/blank", (route) => route.fulfill({ body: "" }));
  await page.goto(`${studio.url}blank`);

  await output.evaluate(joinSession);

  /** Turns each frame by hand, a sixtieth of a second on, with a change every third, and reads the screen. */
  const measure = (changes) =>
    output.evaluate(async (changes) => {
      window.turn ??= await new Promise((ready) => {
        let [next, now] = [undefined, performance.now()];
        window.requestAnimationFrame = (frame) => (
          (next = frame),
          ready(async () => (await next((now += 1000 / 60)), now))
        );
      });
      const screen = document.querySelector("canvas").getContext("2d");
      const samples = [];
      for (let frame = 0; frame < 66; frame++) {
        if (frame % 3 === 0) {
          window.send({ type: "set", values: changes[(frame / 3) % 2], live: true });
          window.send({ type: "save" });
          await new Promise((done) => (window.onReport = ({ type }) => type === "saved" && done()));
        }
        const time = await window.turn();
        const greens = screen.getImageData(0, 0, 160, 90).data.filter((_, i) => i % 4 === 1);
        samples.push([time, greens.reduce((sum, level) => sum + (level / 255) ** 2.2, 0) / greens.length]);
      }
      return samples;
    }, changes);

  const BLACKOUT = [{ blackout: true }, { blackout: false }];
  for (const changes of [
    BLACKOUT,
    [{ master: 0.3 }, { master: 1 }],
    [{ ground: "#000" }, { ground: "#fff" }],
    [
      { piece: "drape", side: 24, ground: "#000" },
      { cue: 1, crossfade: 0 },
    ],
  ]) {
    const flashes = mostFlashes(await measure(changes));
    expect(flashes, JSON.stringify(changes)).toBeLessThanOrEqual(3);
    expect(flashes, JSON.stringify(changes)).toBeGreaterThanOrEqual(2);
  }
  await setOutput(page, { limiter: false });
  expect(mostFlashes(await measure(BLACKOUT))).toBeGreaterThan(8);
});

test("a take can be watched and moved about in, and the live piece waits as it was", async () => {
  const { page, errors } = await studio.open(LIGHT, ON_STAGE);
  const composition = new Composition(
    new Run(
      createScene(sketches, { piece: "drape", side: 24, source: "fractal", "fractal.detail": 240 }),
      sketches,
      new Map(),
    ),
  );
  const take = await recordTake(composition, 300, { 200: () => composition.set({ blackout: true }) }, 10);
  await playsOn(page);
  await page.keyboard.press(" ");
  const before = await saveScene(page);
  await openPerform(page, "Takes");
  await giveFile(page, "set.take", take);
  const isBlack = () =>
    page
      .locator(".stage canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[2] === 0);
  const slider = page.getByRole("slider", { name: "Place in the take" });
  await slider.waitFor();
  await page.keyboard.press(" ");
  for (const [place, black] of [
    ["290", true],
    ["20", false],
  ]) {
    await slider.fill(place);
    await expectSoon(isBlack).toBe(black);
  }
  await press(page, "Back to live");
  await slider.waitFor({ state: "hidden" });
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  expect(errors).toEqual([]);
});
