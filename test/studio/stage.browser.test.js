import { decode } from "fast-png";
import { expect, test } from "vitest";
import { readCue } from "../../src/composition/cue.ts";
import { binOf } from "../../src/composition/globals.ts";
import { expectSoon, giveFile, LAPTOP, playsOn, queryOf, rowOf, saveScene } from "../helpers/controls.js";
import { paintPicture } from "../helpers/library.js";
import { buttonOf, ON_STAGE, openOutput, openPerform, press, takeReaches } from "../helpers/perform.js";
import { useStudio } from "../helpers/studio.js";

const LIGHT = "?piece=weave&preset=tapestry&side=16&frame.texture=0&heat.cooling=2";
const studio = useStudio({ args: ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"] });

const flat = (color) => paintPicture("flat", 16, 9, () => color).bytes;
const shows = (page, key) => expectSoon(async () => (await queryOf(page))[key]);
const status = (page) => expectSoon(() => page.locator(".perform .status").first().textContent());

/** The mean red, green and blue of a patch of the picture that no control covers. */
async function colorOf(page, clip = { x: 150, y: 200, width: 100, height: 60 }) {
  const { data, channels } = decode(await page.screenshot({ clip }));
  const sums = [0, 0, 0];
  data.forEach((level, i) => i % channels < 3 && (sums[i % channels] += level));
  return sums.map((sum) => (sum * channels) / data.length);
}

async function openPaused(options = LAPTOP) {
  const opened = await studio.open(LIGHT, options);
  await playsOn(opened.page, 1);
  await opened.page.keyboard.press("Space");
  await buttonOf(opened.page, "Play").waitFor();
  return opened;
}

test("a photo that is dropped while paused shows, and the piece stays paused", async () => {
  const { page, errors } = await openPaused();
  await giveFile(page, "blue.png", flat([0, 0, 255]));
  await expectSoon(async () =>
    colorOf(page).then(([red, green, blue]) => blue > 30 + 2 * (red + green)),
  ).toBe(true);
  expect(await buttonOf(page, "Play").count()).toBe(1);
  expect(errors).toEqual([]);
});

test("the invitation to drop a photo goes once there is one", async () => {
  const { page } = await studio.open("", {
    viewport: { width: 320, height: 200 },
    init: () => {
      // Its own timer must not be what removes it.
      const wait = window.setTimeout;
      window.setTimeout = (run, delay) => (delay > 10_000 ? 0 : wait(run, delay));
    },
  });
  const invitation = page.getByText("photo of your own");
  await invitation.waitFor();
  await giveFile(page, "blue.png", flat([0, 0, 255]));
  await expectSoon(() => invitation.count()).toBe(0);
});

test("text shows its words, and keys are shortcuts after Enter and on a list", async () => {
  const { page, errors } = await openPaused();
  const [source, words] = [
    rowOf(page, "source").locator("select"),
    rowOf(page, "text.words").locator("input"),
  ];
  expect(await words.isVisible()).toBe(false);
  await source.selectOption("text");
  await words.fill("Hello");
  await words.press("Enter");
  await page.keyboard.press("x");
  await status(page).toBe("blackout");
  await shows(page, "text.words").toBe("Hello");

  await source.press("p");
  await page.getByRole("dialog", { name: "Pieces" }).waitFor();
  await page.keyboard.press("x");
  await status(page).toBe("");
  expect(await source.locator("option:checked").textContent()).toBe("text");
  expect(errors).toEqual([]);
});

test("a reload in mid-stroke lifts the brush", async () => {
  const { page } = await openPaused();
  await page.mouse.move(200, 220);
  await page.mouse.down();
  await shows(page, "brush.down").toBe("true");
  await page.reload();
  expect((await saveScene(page)).scene.values["brush.down"]).toBe(false);
});

test("a blackout and the place in the cues outlast a reload, and carrying on a take from before them", async () => {
  const { page, errors } = await studio.open(LIGHT, LAPTOP);
  await openPerform(page, "Cues", "Takes");
  for (const number of [1, 2]) {
    await press(page, "Store this look");
    await buttonOf(page, `Go to cue ${number}`).waitFor();
  }
  await buttonOf(page, "Record a take").dblclick({ delay: 150 });
  await takeReaches(page, 1);
  await page.reload();
  await buttonOf(page, "Carry on from there").waitFor();
  await page.keyboard.press("g");
  await page.keyboard.press("x");
  await status(page).toBe("blackout");

  await page.reload();
  await page.getByText("The blackout is still on").waitFor();
  await press(page, "Carry on from there");
  await status(page).toMatch(/^blackout · ●/);
  expect(await colorOf(page)).toEqual([0, 0, 0]);
  await page.keyboard.press("g");
  await expectSoon(() => page.locator(".cues [aria-current=true] .go").textContent()).toBe("2");
  await expectSoon(() => page.locator(".takes li").count()).toBe(0);
  expect(errors).toEqual([]);
});

test("the output window takes keys after a stray P, with the studio closed, and stays dark through a reload", async () => {
  const { page, errors } = await studio.open(LIGHT, ON_STAGE);
  const output = await openOutput(page);
  const light = async () => Math.max(...(await colorOf(output, { x: 0, y: 0, width: 320, height: 180 })));
  await expectSoon(light).toBeGreaterThan(5);
  await output.keyboard.press("p");
  await output.keyboard.press("x");
  await status(page).toBe("blackout");
  await page.close();

  await output.reload();
  await output.locator('canvas[width="160"]').waitFor();
  expect(await light()).toBe(0);
  await output.keyboard.press("x");
  await expectSoon(light).toBeGreaterThan(5);
  expect(errors).toEqual([]);
});

test("a cue's seconds are held to their range, and a picture that the bin has takes no room", async () => {
  const { page, errors } = await openPaused();
  await openPerform(page, "Cues", "Bin");
  await press(page, "Store this look");
  await page.getByLabel("Seconds of cue 1", { exact: true }).fill("700");
  await page.getByLabel("Name of cue 1", { exact: true }).fill("Finale");
  await page.keyboard.press("Enter");
  const files = [0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12].map((number, i) => ({
    name: `${i}.png`,
    mimeType: "image/png",
    buffer: Buffer.from(flat([20 * number, 0, 0])),
  }));
  await page.locator(".bin input").setInputFiles(files);
  await page.getByText("so 1 of these are left out").waitFor({ timeout: 120_000 });
  const { globals } = await saveScene(page);
  expect(readCue(globals["cue.1"])).toMatchObject({ name: "Finale", seconds: 600 });
  expect(binOf(globals["bin.pictures"])).toHaveLength(12);
  expect(errors).toEqual([]);
});

test("Follow motion, Hold visitors and Use as source turn off again, back to what the artist had", async () => {
  const { page } = await studio.open(`${LIGHT}&source=fractal&fractal.detail=240&heat.level=0.2`, LAPTOP);
  for (const name of ["Inputs", "Camera"])
    await page.locator(".inputs .tp-fldv_b", { hasText: new RegExp(`^${name}`) }).press("Enter");
  const before = await queryOf(page);
  await press(page, "Follow motion");
  await shows(page, "sample.by").toBe("motion");
  await press(page, "Hold visitors");
  await shows(page, "sample.by").toBe("presence");
  await press(page, "Learn the room");
  await press(page, "Hold visitors");
  await expectSoon(() => queryOf(page)).toEqual({ ...before, source: "live" });
  await press(page, "Use as source");
  await expectSoon(() => queryOf(page)).toEqual(before);
});
