import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import which from "which";
import { sketches } from "../../../sketches/index.ts";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";
import { drawn } from "./rig.js";

const PHOTOS = [
  ["jpg", 1280, 960],
  ["jpg", 4032, 3024],
  ["heic", 4032, 3024],
  ["jpg", 8160, 6120],
  ["png", 8160, 6120],
  ["heic", 8160, 6120],
];
const PIECES = [...sketches.keys()].slice(1);
const VIEWS = {
  "z⁵ + c": "",
  "power 3.4": "&fractal.power=3.4",
  "z⁵ + c at a detail of 2048": "&fractal.detail=2048",
};
/** Each is a key, a format, and a small size and one with about ten times the pixels. */
const EXPORTS = [
  ...["mp4", "webm", "gif", "zip"].map((format) => ["v", format, ["608x342", "1920x1080"]]),
  ["i", "png", ["1920x1080", "6080x3420"]],
  ["i", "svg", ["297x210", "940x664"]],
];

/** The bundled panda, enlarged and given a sensor's noise. HEIC needs libheif's `heif-enc`. */
function makePhoto(folder, ending, width, height) {
  const file = join(folder, `${width}.${ending}`);
  if (ending === "heic")
    execFileSync("heif-enc", ["-p", "preset=ultrafast", "-o", file, join(folder, `${width}.jpg`)]);
  else {
    const filter = ["-vf", `scale=${width}:${height},noise=alls=6`, "-q:v", "3"];
    execFileSync(needProgram(FFMPEG, "The benchmark"), [
      "-v",
      "error",
      "-i",
      "media/panda.png",
      ...filter,
      file,
    ]);
  }
  return file;
}

/** From choosing a file until the piece has it. */
export async function pictures({ paused, time }) {
  const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
  const page = await paused("?side=16");
  const source = page.locator("[data-key=source]");
  const shows = (hasText) => source.locator("option:checked", { hasText }).waitFor({ state: "attached" });
  try {
    for (const [ending, width, height] of PHOTOS) {
      if (ending === "heic" && !which.sync("heif-enc", { nothrow: true })) {
        console.log("| A HEIC, skipped for want of heif-enc | | | |");
        continue;
      }
      const file = makePhoto(folder, ending, width, height);
      const name = `A ${((width * height) / 1e6).toFixed(1)}-megapixel .${ending} of ${(statSync(file).size / 1e6).toFixed(1)} MB`;
      const choose = async () => {
        await page.locator("body > input[type=file]").first().setInputFiles(file);
        await shows(`${width}.${ending}`);
        await drawn(page);
      };
      await time(name, choose, { tries: 1 });
    }
  } finally {
    await page.close();
    rmSync(folder, { recursive: true });
  }
}

/** From the key until each piece's first frame, the first time that it is chosen. */
export async function switching({ paused, time }) {
  const page = await paused("");
  for (const piece of PIECES) {
    const next = async () => {
      await page.keyboard.press("]");
      await page.locator(".panel h1", { hasText: piece }).waitFor();
      await drawn(page);
    };
    await time(`Switching to \`${piece}\``, next, { tries: 1 });
  }
  await page.close();
}

/** From a key until `valley` shows the new view. */
export async function fractal({ paused, time }) {
  for (const [name, query] of Object.entries(VIEWS)) {
    const page = await paused(`?piece=valley${query}`);
    for (const [move, key] of Object.entries({ Panning: "ArrowLeft", Zooming: "+" }))
      await time(`${move} ${name}`, () => page.keyboard.press(key).then(() => drawn(page)), { tries: 5 });
    await page.close();
  }
}

/** From the dialog's button until the download: one second of `weave` at 25 frames/s, or a still of it. */
export async function exports({ paused, time }) {
  const page = await paused("", 60);
  const field = (name) => page.locator(`dialog.export [name=${name}]`);
  for (const [key, format, sizes] of EXPORTS) {
    for (const size of sizes) {
      const prepare = async () => {
        await page.keyboard.press(key);
        await field("format").selectOption(format);
        const [width, height] = size.split("x");
        for (const [name, value] of Object.entries({ width, height, ...(key === "v" && { seconds: "1" }) }))
          await field(name).fill(value);
        if (key === "v")
          for (const [name, value] of Object.entries({ fps: "25", from: "now" }))
            await field(name).selectOption(value);
        await page.locator("dialog.export canvas").waitFor();
      };
      const save = async () =>
        void (await Promise.all([page.waitForEvent("download"), field("start").click()]));
      await time(`A .${format} at ${size}`, save, { tries: 1, prepare });
      await page.locator("dialog.export").waitFor({ state: "detached" });
    }
  }
  await page.close();
}

/** From the key until the first tiles and the whole sheet, while the default piece plays on from its twentieth second. */
export async function variations({ paused, time }) {
  const page = await paused("", 1200);
  await page.keyboard.press("Space");
  const tile = (number) =>
    page
      .locator(".tiles button")
      .nth(number - 1)
      .waitFor();
  await time("The first variation", () => page.keyboard.press("d").then(() => tile(1)), { tries: 1 });
  await time("Two more", () => tile(3), { tries: 1 });
  await time("The rest of the sheet", () => page.locator(".variations[aria-busy=false]").waitFor(), {
    tries: 1,
  });
  await page.close();
}
