import { readdirSync, readFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import { somscape } from "../helpers/command.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { difference } from "../helpers/video.js";

const studio = useStudio();
const QUICK = "--set side=16 --set heat.cooling=1 --size 96x64";

test("vary writes different prints that keep what is locked and reopen, and a contact sheet", async () => {
  const { cwd, path, render } = workshop();
  const flags = `vary weave ${QUICK} --count 4 --stray 0.7 --lock yarn -o series`;
  const { code, stderr } = await somscape(flags.split(" "), { cwd });
  expect(code, stderr).toBe(0);
  expect(readdirSync(path("series"))).toEqual(["1.png", "2.png", "3.png", "4.png", "sheet.png"]);
  const files = [1, 2, 3, 4].map((n) => readFileSync(path(`series/${n}.png`)));
  const scenes = await Promise.all(
    files.map(async (file) => readSceneFile(await sceneInPng(new Blob([file]), ""), "").scene),
  );
  const kinds = (of) => new Set(scenes.map(of)).size;
  expect([kinds(({ seed }) => seed), kinds(({ values }) => values.yarn)]).toEqual([4, 1]);
  expect(
    Math.min(
      kinds(({ tick }) => tick),
      kinds(({ values }) => values.fold),
    ),
  ).toBeGreaterThan(1);
  expect(decode(readFileSync(path("series/sheet.png")))).toMatchObject({ width: 1020, height: 744 });

  await render("series/3.png --size 96x64 -o again.png");
  expect(decode(readFileSync(path("again.png"))).data).toEqual(decode(files[2]).data);
});

test("vary throws out near copies and says so, and refuses a lock that names nothing", async () => {
  const { cwd, path } = workshop();
  const vary = (flags) => somscape(`vary weave ${QUICK} --count 2 -o series ${flags}`.split(" "), { cwd });
  expect(await vary("--stray 0 --lock seed")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Only 1 of 2"),
  });
  expect(readdirSync(path("series"))).toEqual(["1.png", "sheet.png"]);
  expect(await vary("--lock yran")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no "yran" to lock'),
  });
});

test("the studio's sheet fills while the piece plays, and a chosen tile is taken as it showed, with undo", async () => {
  // In this window the live picture has as many pixels as a tile.
  const window = { viewport: { width: 853, height: 480 }, deviceScaleFactor: 2 };
  const { page, errors } = await studio.open(
    "?piece=weave&side=16&frame.texture=0&heat.cooling=0.5&opening=grid",
    window,
  );
  await page.waitForSelector(".dock");
  const tiles = page.locator(".tiles button");
  const pixelsOf = (canvas) =>
    canvas.evaluate((from) => {
      const context = new OffscreenCanvas(32, 20).getContext("2d");
      context.imageSmoothingQuality = "high";
      context.drawImage(from, 0, 0, 32, 20);
      return [...context.getImageData(0, 0, 32, 20).data];
    });
  const live = page.locator(".stage canvas").first();
  await page.keyboard.press("d");
  await tiles.nth(1).waitFor();
  const before = await pixelsOf(live);
  await expect
    .poll(async () => difference(await pixelsOf(live), before), { timeout: 60_000 })
    .toBeGreaterThan(0);

  await page.keyboard.press(" ");
  await page.getByRole("checkbox", { name: "Yarn" }).check();
  await page.getByRole("slider", { name: "Stray" }).fill("1");
  await tiles.nth(1).waitFor();
  const [parent, shown] = [await pixelsOf(live), await pixelsOf(tiles.nth(1).locator("canvas"))];
  const [address, old] = [page.url(), await tiles.nth(1).elementHandle()];
  await tiles.nth(1).click();
  await page.waitForURL((url) => url.href !== address);
  expect(page.url()).not.toContain("yarn");
  const away = async (pixels) => difference(await pixelsOf(live), pixels);
  await expect.poll(() => away(shown), { timeout: 60_000 }).toBeLessThan(0.5);
  await tiles.first().waitFor();
  expect(await old.evaluate((tile) => tile.isConnected)).toBe(false);

  await page.keyboard.press("Control+z");
  await page.waitForURL(address);
  await expect.poll(() => away(parent), { timeout: 60_000 }).toBeLessThan(0.5);
  await page.keyboard.press("Escape");
  await page.locator(".variations").waitFor({ state: "hidden" });
  expect(errors).toEqual([]);
});
