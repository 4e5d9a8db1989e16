import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { readSceneFile } from "../../src/formats/scene/scene-file.ts";
import {
  expectSoon,
  giveFile,
  LAPTOP,
  PHOTO,
  rowOf,
  saveScene,
  showsFile,
  tickOf,
} from "../helpers/controls.js";
import { SMALL, workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames } from "../helpers/video.js";

const studio = useStudio();
const WEAVE = "weave --set side=16 --at 0.5";

const sceneOf = async (png) => readSceneFile(await sceneInPng(new Blob([png]), "it"), "it");

function open(path) {
  const { data, channels, ...png } = decode(readFileSync(path));
  const at = (x, y) => [...data.subarray((y * png.width + x) * channels).subarray(0, 3)];
  return {
    ...png,
    at,
    row: (y, from, count) => Array.from({ length: count }, (_, i) => at(from + i, y)).flat(),
  };
}

// Close-up yarn has hard edges where it crosses itself, and rounding can put a pixel on either side of one.
test.for([
  [0, 0],
  [1, 30],
])("with texture %i, a print drawn in tiles is the frame drawn whole", async ([texture, strayLevels]) => {
  const { path, render } = workshop();
  const flags = `${WEAVE} --set frame.fit=fill --set frame.texture=${texture} --size 32x4400`;
  await render(`${flags} -o tiled.png`);
  await render(`${flags} --fps 1 --seconds 1 -o whole%d.png`);
  const [[tiled], [whole]] = ["tiled.png", "whole0.png"].map((name) => decodeFrames(path(name)));
  expect(new Set(whole).size).toBeGreaterThan(30);
  expect(tiled.filter((level, i) => Math.abs(level - whole[i]) > 3).length).toBeLessThanOrEqual(strayLevels);
});

test("a bleed leaves the trim as it was, goes on where the picture does, and mirrors it where it ends", async () => {
  const { path, render } = workshop();
  const flags = `${WEAVE} --set frame.fit=fill --size 2x2in --dpi 50`;
  await render(`${flags} -o trim.png`);
  await render(`${flags} --bleed 0.2in -o bled.png`);
  await render(`${WEAVE} --set frame.fit=fill --size 120x100 -o wider.png`);
  const [trim, bled, wider] = ["trim.png", "bled.png", "wider.png"].map((name) => open(path(name)));
  expect(bled).toMatchObject({ width: 120, height: 120, resolution: { x: 1969, unit: 1 } });
  for (let y = 0; y < 100; y++) expect(bled.row(y + 10, 10, 100)).toEqual(trim.row(y, 0, 100));
  // The bleed is drawn in tiles of its own, and tiles agree only to rounding.
  const apart = (row, other, levels) => row.filter((level, i) => Math.abs(level - other[i]) > levels);
  expect(apart(bled.row(0, 0, 120), bled.row(19, 0, 120), 1)).toEqual([]);
  expect(apart(bled.row(119, 0, 120), bled.row(100, 0, 120), 1)).toEqual([]);
  expect(apart(bled.row(60, 0, 120), wider.row(50, 0, 120), 3)).toEqual([]);
});

test("a still keeps the artist's picture out, and reopens in the command and the studio once it is given", async () => {
  const { path, start, render } = workshop();
  writeFileSync(path("secret.jpg"), PHOTO);
  await render(`${SMALL} --at 1 --source secret.jpg -o still.png`);
  const still = readFileSync(path("still.png"));
  const saved = await sceneOf(still);
  expect(saved.media).toEqual([]);
  expect(JSON.stringify(saved.scene)).not.toContain("secret");

  expect((await start("still.png -o again.png")).stderr).toContain(
    "picture that it was made from, with --source",
  );
  await render("still.png --size 96x64 --source secret.jpg --embed-source -o again.png");
  expect(decodeFrames(path("again.png"))).toEqual(decodeFrames(path("still.png")));
  const embedded = await sceneOf(readFileSync(path("again.png")));
  expect(embedded.media.map(({ name }) => name)).toEqual(["secret.jpg"]);

  const { page, errors } = await studio.open("?side=16", LAPTOP);
  await giveFile(page, "still.png", still);
  await page.getByText("Drop in the one that it was made from").waitFor();
  await giveFile(page, "renamed.jpg", PHOTO);
  await showsFile(page, "renamed.jpg");
  await expectSoon(() => tickOf(page)).toBe(60);
  expect((await saveScene(page)).snapshot).toEqual(embedded.snapshot);

  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "plain.png"));
      return transfer;
    },
    [...still],
  );
  await rowOf(page, "source").first().dispatchEvent("drop", { dataTransfer });
  await showsFile(page, "plain.png");
  expect(errors).toEqual([]);
});

test("the studio saves a print on paper and an SVG", async () => {
  const { page, errors } = await studio.open("?piece=glass&preset=window&side=8", LAPTOP);
  async function save(choices, fields) {
    await page.getByRole("button", { name: /still/i }).click();
    const field = (name) => page.locator(`dialog.export [name=${name}]`);
    for (const [name, choice] of Object.entries(choices)) await field(name).selectOption(choice);
    for (const [name, value] of Object.entries(fields)) await field(name).fill(value);
    const [download] = await Promise.all([page.waitForEvent("download"), field("start").click()]);
    return download.path();
  }
  const print = open(await save({ preset: "Letter" }, { dpi: "20", bleed: "2.54" }));
  expect([print.width, print.height]).toEqual([224, 174]);

  const svg = readFileSync(await save({ format: "svg", preset: "A5" }, { nib: "0.7" }), "utf8");
  const root = await page.evaluate((text) => {
    const { documentElement } = new DOMParser().parseFromString(text, "image/svg+xml");
    return [documentElement.getAttribute("width"), documentElement.querySelector("parsererror")];
  }, svg);
  expect(root).toEqual(["210mm", null]);
  expect(svg).toMatch(/label="% 101 glass".*label="1 lead[^>]*stroke-width="0.7"/s);
  expect(errors).toEqual([]);
});

test("a piece with no vector form and a PNG with no scene are refused by name", async () => {
  const { path, start } = workshop();
  expect(await start("valley -o a.svg")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"valley" has no vector form'),
  });
  expect(await start("veil --set fine=true --set fineness=32 -o a.svg")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("A fine form has no vector form"),
  });
  expect(await start("red.png -o a.svg")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"red.png" carries no scene'),
  });
  expect(existsSync(path("a.svg"))).toBe(false);
});
