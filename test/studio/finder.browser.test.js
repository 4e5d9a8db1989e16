import { expect, test } from "vitest";
import {
  expectSoon,
  giveFile,
  LAPTOP,
  PHOTO,
  playsOn,
  QUARTERS,
  queryOf,
  rowOf,
  showsFile,
} from "../helpers/controls.js";
import { artistFolder, serveFolder, sketchText } from "../helpers/folder.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();

async function openPaused(path) {
  const opened = await studio.open(path, LAPTOP);
  await playsOn(opened.page, 1);
  await opened.page.keyboard.press("Space");
  return opened;
}

/** The color near the top left corner of the thumbnail in an element, once there is one. */
const colorIn = (locator) =>
  locator.evaluate((parent) => {
    const image = parent.querySelector("img");
    if (!image?.naturalWidth) return undefined;
    const context = new OffscreenCanvas(8, 8).getContext("2d");
    context.drawImage(image, 0, 0, 8, 8);
    return [...context.getImageData(1, 1, 1, 1).data.subarray(0, 3)];
  });
const near = (color) => color.map((level) => expect.closeTo(level, -1.3));

test("typing finds a control wherever it is, and the keys then work it", async () => {
  const { page, errors } = await openPaused(
    "?piece=weave&side=16&frame.texture=0&layer.2.piece=thread&layer.2.nodes=500",
  );
  const find = async (words) => {
    await page.keyboard.press("Control+k");
    await page.getByRole("combobox", { name: "Find a control" }).fill(words);
    await page.keyboard.press("Enter");
  };
  const focused = () => page.evaluate(() => document.activeElement.closest("[data-key]")?.dataset.key);
  await page.keyboard.press("h");
  for (const [words, key] of [
    ["thread gloss", "layer.2.gloss"],
    ["weave hem", "hem"],
    ["midi listen", "midi"],
    ["upside", "upsideDown"],
    ["tempo", "tempo"],
    ["fractal zoom", "fractal.zoom"],
    ["light parts glow", "finish.bloom"],
  ]) {
    await find(words);
    await expectSoon(focused).toBe(key);
    expect(await rowOf(page, key).isVisible()).toBe(true);
  }
  expect(await rowOf(page, "fractal.zoom").isVisible()).toBe(false);
  await page.keyboard.press("End");
  await expectSoon(() => queryOf(page)).toMatchObject({ "finish.bloom": "1" });
  await find("choose a piece");
  await page.getByRole("dialog", { name: "Pieces" }).waitFor();
  expect(errors).toEqual([]);
});

test("presets and sources are pictures, and a source is chosen by its own", async () => {
  const { page, errors } = await openPaused("?piece=weave&side=16&frame.texture=0");
  await expectSoon(() => colorIn(page.getByRole("button", { name: "Indigo" }))).toSatisfy(
    (color) => color?.[2] > color?.[0],
  );
  await giveFile(page, "mine.jpg", PHOTO);
  const swatch = page.getByRole("button", { name: "Source: choose by picture" });
  await expectSoon(() => colorIn(swatch)).toEqual(near(QUARTERS[0]));
  await swatch.click();
  const cards = page.getByRole("dialog", { name: "Source" });
  await expectSoon(() => colorIn(cards.getByRole("button", { name: "mine.jpg" }))).toEqual(near(QUARTERS[0]));
  await cards.getByRole("button", { name: "kingfisher" }).locator("img").click();
  await showsFile(page, "kingfisher");
  expect(errors).toEqual([]);
});

test("an artist's presets get their pictures as they are played, and lose them to an edit", async () => {
  const text = (green) =>
    sketchText({
      ground: "params.ink",
      params: 'ink: param.color("#c81e3c")',
      more: `usesSource: false, presets: { red: {}, green: { ink: "${green}" } }`,
    });
  const { root, save } = artistFolder({ "sketches/flat.ts": text("#28a05a") });
  const { page, errors } = await openPaused(await serveFolder(root));
  const colorOf = (name) =>
    colorIn(page.getByRole("group", { name: "Presets" }).getByRole("button", { name }));
  await expectSoon(() => colorOf("Red")).toEqual(near(QUARTERS[0]));
  expect(await colorOf("Green")).toBeUndefined();
  await page.keyboard.press("2");
  await expectSoon(() => colorOf("Green")).toEqual(near(QUARTERS[1]));
  await page.reload();
  await expectSoon(() => colorOf("Red")).toEqual(near(QUARTERS[0]));
  save("sketches/flat.ts", text("#2850c8"));
  await expectSoon(() => colorOf("Red")).toBeUndefined();
  expect(errors).toEqual([]);
});
