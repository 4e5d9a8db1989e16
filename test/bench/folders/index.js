// A large folder of photos, opened and opened again: `npm run bench -- folders [count]`.
import { execFileSync } from "node:child_process";
import { linkSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchBrowser } from "../../../src/server/browser.ts";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";
import { PACKAGE_ROOT, serve } from "../../../src/server/server.ts";
import { createRig, drawn } from "../studio/rig.js";
import { timeNode } from "../time.js";

const count = Number(process.argv[2] ?? 10_000);
const DISTINCT = 100;
const cwd = mkdtempSync(join(tmpdir(), "somscape-bench-"));
process.env.SOMSCAPE_WORK = join(cwd, "work");

/** Crops of a bundled photo at 640x480, each linked under many names. */
function makePhotos() {
  const crops = "crop=iw/2:ih/2:mod(n*37\\,iw/2):mod(n*53\\,ih/2),scale=640:480";
  const input = ["-v", "error", "-loop", "1", "-i", join(PACKAGE_ROOT, "media/terrace.png")];
  execFileSync(
    needProgram(FFMPEG, "Timing"),
    [...input, "-vf", crops, "-frames:v", `${DISTINCT}`, "-q:v", "4", "%d.jpg"],
    { cwd },
  );
  mkdirSync(join(cwd, "photos"));
  for (let i = 0; i < count; i++)
    linkSync(join(cwd, `${1 + (i % DISTINCT)}.jpg`), join(cwd, `photos/${i}.jpg`));
}

async function inCommand() {
  const flags = "render wall --at 0 --size 640x360 -o a.png --source".split(" ");
  for (const [name, source] of [
    ["With no folder", "panda"],
    [`${count} photos`, "photos"],
    ["The same again", "photos"],
  ]) {
    const { wall, cpu, megabytes } = await timeNode(
      [join(PACKAGE_ROOT, "dist/cli.js"), ...flags, source],
      cwd,
    );
    console.log(
      `${name}: ${wall.toFixed(1)} s, ${cpu.toFixed(1)} s of processor, ${megabytes.toFixed(0)} MB`,
    );
  }
}

async function inStudio({ paused, time }) {
  const page = await paused("?piece=wall&details=24");
  const source = page.locator("[data-key=source]").first();
  const choose = async () => {
    const choosing = page.waitForEvent("filechooser");
    await source.locator(".swatch").click();
    await page.getByRole("button", { name: "Add a folder" }).click();
    await (await choosing).setFiles(join(cwd, "photos"));
    await source.locator("option:checked", { hasText: "photos" }).waitFor({ state: "attached" });
    await drawn(page);
  };
  console.log("| Waiting for | Clock, ms | Page's processor time | Software WebGL's |\n| - | - | - | - |");
  await time(`${count} photos`, choose, { tries: 1 });
  await time("The same again", choose, {
    prepare: () => source.locator("select").selectOption({ label: "fractal" }),
  });
}

try {
  makePhotos();
  await inCommand();
  const [served, browser] = await Promise.all([serve(), launchBrowser()]);
  await inStudio(await createRig(browser, served.url)).finally(() =>
    Promise.all([browser.close(), served.close()]),
  );
} finally {
  rmSync(cwd, { recursive: true });
}
