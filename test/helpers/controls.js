import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";

/** A window wide enough for the panel to start open. */
export const LAPTOP = { viewport: { width: 800, height: 500 } };

/** A JPEG in four colors: `QUARTERS`, in reading order. */
export const PHOTO = readFileSync(new URL("../fixtures/pictures/baseline.jpg", import.meta.url));
export const QUARTERS = [
  [200, 30, 60],
  [40, 160, 90],
  [40, 80, 200],
  [240, 210, 80],
];

/** Like `expect`, for what a slow page gets around to. */
export const expectSoon = (read) => expect.poll(read, { timeout: 30_000 });

/** Drops a file on the artwork, or pastes it. */
export async function giveFile(page, name, contents, how = "drop") {
  await page.locator(".dock").waitFor({ state: "attached" });
  await page.locator(".stage").evaluate(
    (stage, [name, bytes, how]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      const [Type, field] = how === "drop" ? [DragEvent, "dataTransfer"] : [ClipboardEvent, "clipboardData"];
      stage.dispatchEvent(new Type(how, { [field]: transfer, bubbles: true, cancelable: true }));
    },
    [name, [...Buffer.from(contents)], how],
  );
}

/** The row of one parameter on the panel. */
export const rowOf = (page, key) => page.locator(`[data-key="${key}"]`);

/** Waits until a media parameter shows the file with this name. */
export const showsFile = (page, name, key = "source") =>
  rowOf(page, key).locator("option:checked", { hasText: name }).waitFor({ state: "attached" });

/** Makes a folder the source, through the dialog of pictures. */
export async function chooseFolder(page, path) {
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Source: choose by picture" }).click();
  await page.getByRole("button", { name: "Add a folder" }).click();
  await (await choosing).setFiles(path);
}

/** Opens the panel's folders, one after the other. */
export async function openFolders(page, ...names) {
  for (const name of ["All controls", ...names]) await page.locator(".tp-fldv_b", { hasText: name }).click();
}

/** Drags a slider through some places, each from 0 to 1. `beforeRelease` runs while it is still held. */
export async function dragSlider(page, key, places, beforeRelease) {
  const track = rowOf(page, key).getByRole("slider");
  await track.hover();
  const { x, y, width, height } = await track.boundingBox();
  await page.mouse.down();
  for (const place of places) await page.mouse.move(x + place * width, y + height / 2);
  await beforeRelease?.();
  await page.mouse.up();
}

/** The tick that the studio's clock shows. */
export const tickOf = async (page) =>
  Math.round(60 * parseFloat(await page.locator(".meter time[datetime]").getAttribute("datetime")));

/** Waits until the piece has played some more ticks. */
export async function playsOn(page, ticks = 5) {
  const goal = ((await tickOf(page)) + ticks) / 60;
  await page.waitForFunction(
    (goal) => parseFloat(document.querySelector(".meter time").dateTime) >= goal,
    goal,
  );
}

/** The settings in the page's address. */
export const queryOf = async (page) =>
  Object.fromEntries(new URLSearchParams(await page.evaluate(() => location.search)));

/** Saves the scene as the artist would, and gives the file's `bytes` with what is in it. */
export async function saveScene(page) {
  await page.locator(".dock").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
  const bytes = readFileSync(await download.path());
  return { bytes, ...readSceneFile(bytes, download.suggestedFilename()) };
}
