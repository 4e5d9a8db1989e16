import { expect, test } from "vitest";
import {
  dragSlider,
  expectSoon,
  giveFile,
  LAPTOP,
  PHOTO,
  playsOn,
  queryOf,
  saveScene,
  showsFile,
  tickOf,
} from "../helpers/controls.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();

/** A paused page that has trained on a dropped photo, with a slider moved. */
async function openWorked() {
  const opened = await studio.open("?side=24&frame.texture=0", LAPTOP);
  const { page } = opened;
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  await dragSlider(page, "fold", [0.8]);
  await playsOn(page, 10);
  await page.keyboard.press("Space");
  return opened;
}

test("a reload keeps the picture, the settings and the trained map, byte for byte", async () => {
  const { page, errors } = await openWorked();
  const before = await saveScene(page);
  expect(before.scene.tick).toBeGreaterThan(9);
  await page.reload();
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  await showsFile(page, "photo.jpg");

  // Sooner than any timer could have saved it, and before the browser has stored the address and its state.
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => {
    for (const name of ["step", "step"]) document.querySelector(`[data-action=${name}]`).click();
    setTimeout(() => {
      history.replaceState(null, "", "?side=24&frame.texture=0");
      location.reload();
    });
  });
  await reloaded;
  await expectSoon(() => tickOf(page)).toBe(before.scene.tick + 2);
  expect(errors).toEqual([]);
});

test("two tabs each keep their own work, and a different URL wins over the autosave", async () => {
  const { page, context } = await openWorked();
  const mine = await saveScene(page);
  await expectSoon(() => queryOf(page)).toHaveProperty("fold");
  const [other] = await Promise.all([
    context.waitForEvent("page"),
    page.evaluate(() => void open(location.href)),
  ]);
  await other.locator(".dock").waitFor();
  // The step pauses it, whether or not it opened playing.
  for (const key of ["n", "."]) await other.keyboard.press(key);
  const theirs = await saveScene(other);
  await other.reload();
  await page.reload();
  expect((await saveScene(other)).bytes.equals(theirs.bytes)).toBe(true);
  expect((await saveScene(page)).bytes.equals(mine.bytes)).toBe(true);

  const { source } = await queryOf(page);
  await page.goto(`${studio.url}?side=20&frame.texture=0&source=${source}`);
  await showsFile(page, "photo.jpg");
  await expectSoon(() => queryOf(page)).toEqual({ piece: "weave", side: "20", "frame.texture": "0", source });
});

test("a saved scene opens in a clean profile with its picture, and undo closes it again", async () => {
  const saved = await saveScene((await openWorked()).page);
  const { page } = await studio.open("?side=16&frame.texture=0&seed=8", LAPTOP);
  await playsOn(page);
  await page.keyboard.press("Space");
  const before = await saveScene(page);

  const choosing = page.waitForEvent("filechooser");
  await giveFile(page, "cut.scene", saved.bytes.subarray(0, 500));
  expect(await page.locator(".problem").textContent()).toContain("cut.scene");
  await page.keyboard.press("o");
  await (
    await choosing
  ).setFiles({ name: "mine.scene", mimeType: "application/octet-stream", buffer: saved.bytes });
  await showsFile(page, "photo.jpg");
  expect((await saveScene(page)).bytes.equals(saved.bytes)).toBe(true);
  await page.keyboard.press("Control+z");
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
});
