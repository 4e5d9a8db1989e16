import { describe, expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { paramsOf } from "../../src/sketch/params/settings.ts";
import {
  dragSlider,
  expectSoon,
  giveFile,
  LAPTOP,
  openFolders,
  PHOTO,
  playsOn,
  QUARTERS,
  queryOf,
  rowOf,
  saveScene,
  showsFile,
  tickOf,
} from "../helpers/controls.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, difference, meanColor, probe } from "../helpers/video.js";
import { savedRecording } from "../helpers/work.js";

const studio = useStudio();
const weave = paramsOf(sketches.get("weave"));

/** Opens a small weave, which is quick to draw without a GPU, and pauses it. */
async function openPaused(query = "", options = LAPTOP) {
  const opened = await studio.open(`?side=24&frame.texture=0${query}`, options);
  await playsOn(opened.page);
  await opened.page.keyboard.press("Space");
  return opened;
}

test("a dropped photo and a moved slider come out as an MP4 of distinct frames in the photo's colors", async () => {
  const { page, errors, foreign } = await studio.open(
    "?preset=tapestry&side=48&heat.cooling=1&yarn=1.1",
    LAPTOP,
  );
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  await dragSlider(page, "fold", [0.6, 0]);
  await expectSoon(() => queryOf(page)).toMatchObject({ fold: String(weave.fold.min) });

  await page.getByRole("button", { name: "Record" }).click();
  const dialog = page.getByRole("dialog");
  const [width, height] = [240, 160];
  for (const [name, value] of Object.entries({ width, height, seconds: 2 }))
    await dialog.locator(`[name=${name}]`).fill(String(value));
  await dialog.locator("[name=fps]").selectOption("24");
  await dialog.getByRole("button", { name: "Record" }).click();

  const { path: file } = await savedRecording(page);
  expect(probe(file).video).toMatchObject({
    codec_name: "h264",
    width,
    height,
    nb_read_frames: "48",
    r_frame_rate: "24/1",
  });
  const frames = decodeFrames(file);
  for (const [i, frame] of frames.entries()) {
    expect(Math.max(...meanColor(frame).slice(0, 3)), `frame ${i} is not black`).toBeGreaterThan(40);
    expect(difference(frame, frames.at(i - 1)), `frame ${i} is new`).toBeGreaterThan(0.1);
  }
  for (const [quarter, wanted] of QUARTERS.entries()) {
    const [x, y] = [width * (quarter % 2 ? 0.8 : 0.2), height * (quarter < 2 ? 0.2 : 0.8)];
    const found = meanColor(frames.at(-1).subarray(4 * (y * width + x - 8), 4 * (y * width + x + 8)));
    // The cloth shades the photo, which dims or lifts a color but keeps its mix.
    const light = Math.hypot(...found.slice(0, 3)) / Math.hypot(...wanted);
    expect(Math.abs(light - 1)).toBeLessThan(0.3);
    for (const [channel, level] of wanted.entries())
      expect(Math.abs(found[channel] / light - level)).toBeLessThan(25);
  }
  await playsOn(page);
  expect({ errors, foreign }).toEqual({ errors: [], foreign: [] });
});

describe("the panel", () => {
  test("shows only the featured controls at first, and a group only when it applies", async () => {
    const { page } = await openPaused();
    const showing = () =>
      page.locator("[data-key]:visible").evaluateAll((rows) => rows.map((row) => row.dataset.key).sort());
    expect(await showing()).toEqual(["fold", "heat.level", "opening", "source", "twist"]);
    expect(await rowOf(page, "fold").getAttribute("title")).toBe(weave.fold.help);

    await openFolders(page);
    const fractal = page.getByRole("button", { name: "Fractal" });
    expect(await fractal.isVisible()).toBe(false);
    await rowOf(page, "source").locator("select").selectOption("fractal");
    await fractal.click();
    await expectSoon(showing).toContain("fractal.zoom");
    expect(await showing()).not.toContain("fractal.angle");
  });

  test("shows a logarithmic slider's real value, and undoes one drag at a time with no echo", async () => {
    const { page } = await openPaused();
    const shown = async () => Number(await rowOf(page, "fold").locator("input").inputValue());
    await dragSlider(page, "fold", [0.9, 0.2, 0.5]);
    await expectSoon(async () => (await shown()) / Math.sqrt(weave.fold.min * weave.fold.max)).toBeCloseTo(
      1,
      1,
    );
    await page.keyboard.press("Control+z");
    await expectSoon(shown).toBe(weave.fold.default);
    expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
    expect(await page.getByRole("button", { name: "Redo" }).isDisabled()).toBe(false);
  });

  test("starts the piece again only when such a slider is let go", async () => {
    const { page } = await openPaused();
    await openFolders(page, "Piece");
    await dragSlider(page, "side", [0.3, 0], async () =>
      expect((await saveScene(page)).scene.values.side).toBe(24),
    );
    expect((await saveScene(page)).scene).toMatchObject({ tick: 0, values: { side: weave.side.min } });
  });
});

test("the keyboard alone plays, steps, reseeds, picks, slides and hides", async () => {
  const { page, errors } = await openPaused();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("r", ".", ".");
  await expectSoon(() => tickOf(page)).toBe(2);
  await press("n");
  await expectSoon(async () => (await queryOf(page)).seed).toMatch(/^\d+$/);

  await press("2");
  expect(await page.locator("[aria-label=Presets] [aria-pressed=true]").textContent()).toMatch(
    new RegExp(Object.keys(sketches.get("weave").presets)[1], "i"),
  );
  const slider = rowOf(page, "heat.level").getByRole("slider");
  for (let tabs = 0; tabs < 30 && !(await slider.evaluate((track) => track.matches(":focus"))); tabs++)
    await press("Tab");
  await press("End", "ArrowLeft", "Escape");
  await expectSoon(() => queryOf(page)).toMatchObject({ "heat.level": "0.99" });

  await press("?");
  expect(await page.getByRole("dialog").innerText()).toMatch(/New seed\s+N/);
  await press("Escape", "p", "ArrowRight", "Enter");
  await expectSoon(() => queryOf(page)).toMatchObject({ piece: [...sketches.keys()][1] });
  await press("h");
  expect(await page.locator(".dock:visible, .panel:visible").count()).toBe(0);
  expect(errors).toEqual([]);
});

test("the wheel, a drag and a pinch move the eye, and a crop of any shape can be typed", async () => {
  const { page, context, errors } = await openPaused("&source=camera");
  const shown = async (key) => Number((await queryOf(page))[`frame.${key}`]);
  await page.mouse.move(200, 200);
  await page.mouse.wheel(0, -500);
  await expectSoon(() => shown("zoom")).toBeCloseTo(Math.E, 2);
  const before = await shown("x");
  await page.mouse.down();
  await page.mouse.move(300, 200, { steps: 2 });
  await page.mouse.up();
  await expectSoon(() => shown("x")).toBeLessThan(before - 0.05);
  await page.keyboard.press("Home");
  await expectSoon(() => shown("zoom")).toBeNaN();

  const session = await context.newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: xs.map((x, id) => ({ x, y: 200, id })) });
  await touch("touchStart", 180, 220);
  await touch("touchMove", 140, 260);
  await touch("touchEnd");
  await expectSoon(() => shown("zoom")).toBeCloseTo(3, 2);

  await openFolders(page, "Source");
  await rowOf(page, "source.crop").locator("input").fill("48:9");
  await page.keyboard.press("Enter");
  await expectSoon(() => queryOf(page)).toMatchObject({ "source.crop": "48:9" });
  expect(errors).toEqual([]);
});

test("the pointer pans and zooms a fractal, and paints with Shift", async () => {
  const { page } = await openPaused("&source=fractal&fractal.detail=240");
  await page.mouse.move(100, 200);
  await page.mouse.wheel(0, -300);
  await expectSoon(async () => Number((await queryOf(page))["fractal.zoom"])).toBeGreaterThan(1.5);
  const before = Number((await queryOf(page))["fractal.x"]);
  await page.mouse.down();
  await page.mouse.move(300, 200, { steps: 3 });
  await page.mouse.up();
  await expectSoon(async () => Number((await queryOf(page))["fractal.x"])).toBeLessThan(before - 0.3);

  await page.keyboard.down("Shift");
  await page.mouse.click(200, 250);
  await page.keyboard.up("Shift");
  await page.keyboard.press("Control+z");
  // The stroke is what goes: the pan before it stays, until the next undo.
  expect((await saveScene(page)).scene.values["fractal.x"]).toBeLessThan(before - 0.3);
  await page.keyboard.press("Control+z");
  await expectSoon(async () => Number((await queryOf(page))["fractal.x"])).toBeCloseTo(before);
});

test("on a phone the canvas has the screen's pixels, and every control is within reach", async () => {
  const viewport = { width: 360, height: 640 };
  const { page } = await openPaused("&source=fractal", {
    viewport,
    deviceScaleFactor: 2,
    hasTouch: true,
    isMobile: true,
  });
  const size = () => page.locator(".stage canvas").evaluate(({ width, height }) => [width, height]);
  await expectSoon(size).toEqual([720, 1280]);
  await page.keyboard.press("c");
  await expectSoon(async () => (await size())[1]).toBeLessThan(640);
  const boxes = await page
    .locator(".dock button:visible, .panel footer button")
    .evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
  expect(boxes.length).toBeGreaterThan(12);
  expect(
    boxes.filter(({ left, right, bottom, width }) => left < 0 || right > 360 || bottom > 640 || width < 30),
  ).toEqual([]);
});

test("a dropped table goes to the piece that takes one, as do pasted rows, and a photo leads back", async () => {
  const { page, errors } = await openPaused();
  await giveFile(page, "Sizes.CSV", "width,height\n1,2\n3,5\n4,1\n");
  await showsFile(page, "Sizes.CSV", "data");
  await page.getByLabel("Rows to paste").fill("a\tb\n1\t2\n7\t9\n");
  await page.getByRole("button", { name: "Use these rows" }).click();
  await showsFile(page, "pasted rows", "data");
  const { scene, media } = await saveScene(page);
  expect([scene.piece, new TextDecoder().decode(media.at(-1).bytes)]).toEqual([
    "table",
    "a\tb\n1\t2\n7\t9\n",
  ]);
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  expect(errors).toEqual([]);
});

test("the controls fade while the pointer rests, and come back when it moves", async () => {
  const { page } = await openPaused();
  const opacity = () => page.locator(".dock").evaluate((dock) => getComputedStyle(dock).opacity);
  await page.mouse.move(100, 100);
  await expectSoon(opacity).toBe("0");
  await page.mouse.move(110, 100);
  await expectSoon(opacity).toBe("1");
  expect(await page.locator(".stage").evaluate((stage) => getComputedStyle(stage).cursor)).not.toBe("none");
});

describe("the piece keeps running", () => {
  test("past files that are no picture and no table, whose names are shown as text", async () => {
    const { page } = await studio.open("?side=24&frame.texture=0");
    const name = "<img src=x> notes.jpg";
    await giveFile(page, name, "These are only words.", "paste");
    expect(await page.locator(".problem").textContent()).toContain(name);
    await giveFile(page, "letter.txt", "Dear all,\nthese are only words.\n");
    await page.locator(".problem", { hasText: "letter.txt" }).waitFor();
    await playsOn(page);
    expect(await queryOf(page)).toEqual({ piece: "weave", side: "24", "frame.texture": "0" });
  });

  test("past bad settings in the URL, with the good ones applied", async () => {
    const { page } = await studio.open("?side=24&frame.texture=0&fold=lots&source=0123456789abcdef&seed=5");
    await playsOn(page);
    expect(await page.locator(".problem").allTextContents()).toEqual([
      expect.stringMatching(/fold.*"lots"/),
      expect.stringContaining("source=0123456789abcdef"),
    ]);
    expect(await queryOf(page)).toEqual({ piece: "weave", seed: "5", side: "24", "frame.texture": "0" });
  });

  test("once a drawing that threw is put right", async () => {
    const { page, errors } = await studio.open("?side=24&frame.texture=0");
    await playsOn(page);
    await page.evaluate(() => {
      document.querySelector(".stage canvas").getContext("2d").drawImage = () => {
        throw new Error("out of ink");
      };
    });
    expect(await page.locator(".problem").textContent()).toContain("Weave stopped: out of ink");
    await page.evaluate(() => delete document.querySelector(".stage canvas").getContext("2d").drawImage);
    // The state may be reported after the problem, and until then Space would mean pause.
    await page.getByRole("button", { name: "Play", exact: true }).waitFor({ state: "attached" });
    await page.keyboard.press("Space");
    await playsOn(page);
    expect(errors).toEqual([]);
  });
});
