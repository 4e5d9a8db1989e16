// A large folder of photos, opened and opened again: `npm run bench -- folders [count] [in-command | in-studio]`.
// The studio is given it by a drop, or with `dialog` through the file dialog. With `large` the photos have 12 megapixels.
// Memory is the peak of Node and all the browser's processes, with shared pages counted once. Linux only.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { linkSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";
import { openProfile, stopRecordingRequests } from "../profile.js";
import { timeNode, watchProcesses } from "../time.js";

const words = process.argv.slice(2);
const count = Number(words.find(Number) ?? 10_000);
const CLI = join(PACKAGE_ROOT, "dist/cli.js");
/** How long the wall plays on after each opening, for its memory. */
const PLAY_MS = 5000;
const DISTINCT = 100;
const cwd = mkdtempSync(join(tmpdir(), "somscape-bench-"));
process.env.SOMSCAPE_WORK = join(cwd, "work");

/** Crops of a bundled photo at 640x480 or with grain at 4032x3024, each linked under many names. */
function makePhotos() {
  const size = words.includes("large") ? "4032:3024,noise=alls=8:allf=t" : "640:480";
  const crops = `crop=iw/2:ih/2:mod(n*37\\,iw/2):mod(n*53\\,ih/2),scale=${size}`;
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

const print = (name, { wall, cpu, megabytes }) =>
  console.log(`| ${name} | ${wall.toFixed(1)} s | ${cpu.toFixed(1)} s | ${megabytes.toFixed(0)} MB |`);

async function inCommand() {
  const flags = "render wall --at 0 --size 640x360 -o a.png --source".split(" ");
  for (const [name, source] of [
    ["A still, with no folder", "panda"],
    [`A still of ${count} photos`, "photos"],
    ["The same again", "photos"],
  ])
    print(name, await timeNode([CLI, ...flags, source], cwd));
}

/** In a page: notes the time of the last choice of files, and of the first frame that draws `least` works. */
function noteTimes() {
  const times = (window.times = { chosen: 0 });
  addEventListener("drop", () => (times.chosen = performance.now()), true);
  const { click } = HTMLInputElement.prototype;
  HTMLInputElement.prototype.click = function () {
    this.addEventListener("input", () => (times.chosen = performance.now()));
    click.call(this);
  };
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...given) {
    drawArraysInstanced.apply(this, given);
    if (times.shown || given[3] < window.least) return;
    // Reading a pixel waits for the drawing.
    this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
    times.shown = performance.now();
  };
}

async function inStudio(context, server) {
  const url = /http:\S+/.exec((await once(server.stdout, "data"))[0])[0];
  const system = await context.browser().newBrowserCDPSession();
  const { processInfo } = await system.send("SystemInfo.getProcessInfo");
  const pids = [server.pid, processInfo.find(({ type }) => type === "browser").id];
  context.setDefaultTimeout(1_800_000);
  await context.addInitScript(noteTimes);
  let [page] = context.pages();

  /** Opens the studio in place of the last one, and takes a wall of this many works as shown. */
  async function visit(query, least) {
    const last = page;
    page = await context.newPage();
    await last.close();
    await stopRecordingRequests(page);
    await page.addInitScript((works) => (window.least = works), least);
    await page.goto(url + query);
  }
  async function pausedWithNoFolder() {
    await visit("?piece=wall&details=24", count / 2);
    await page.locator(".meter time[datetime]").waitFor();
    await page.keyboard.press("Space");
  }
  async function drop() {
    const session = await context.newCDPSession(page);
    const data = { items: [], files: [join(cwd, "photos")], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  }
  async function choose() {
    await page.locator("[data-key=source] .swatch").click();
    const choosing = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Add a folder" }).click();
    await (await choosing).setFiles(join(cwd, "photos"));
  }
  /** The clock runs from the page's start, or from when it is handed the folder, to the first frame. */
  async function time(name, open) {
    const [untilShown, untilPlayed] = [watchProcesses(pids, 5000), watchProcesses(pids, 400)];
    await open();
    const { chosen, shown } = await (
      await page.waitForFunction(() => window.times.shown && window.times)
    ).jsonValue();
    const { cpu } = untilShown();
    await page.getByRole("button", { name: "Play", exact: true }).evaluateAll(([play]) => play?.click());
    await page.waitForTimeout(PLAY_MS);
    print(name, { wall: (shown - chosen) / 1000, cpu, megabytes: untilPlayed().megabytes });
  }

  const give = words.includes("dialog") ? choose : drop;
  await time("The studio, with no folder", () => visit("?piece=wall&details=24", 1));
  await pausedWithNoFolder();
  await time(`${count} photos`, give);
  await page.goto("about:blank");
  await time("The studio again, where it left off", () => visit("", count / 2));
  await pausedWithNoFolder();
  await time("The same folder again", give);
}

try {
  makePhotos();
  console.log("| | Clock | Processor time | Memory |\n| - | - | - | - |");
  if (!words.includes("in-studio")) await inCommand();
  if (!words.includes("in-command")) {
    const context = await openProfile(join(cwd, "profile"), { width: 1280, height: 720 });
    const server = spawn(process.execPath, [CLI, "studio", "--no-open", "--port", "0"], { cwd });
    await inStudio(context, server).finally(() =>
      Promise.all([context.close(), server.kill() && once(server, "exit")]),
    );
  }
} finally {
  rmSync(cwd, { recursive: true });
}
