import {
  linkSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { collectionOf } from "../../src/sources/collection.ts";
import { idOf } from "../../src/sources/media-id.ts";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { paintPicture } from "../helpers/library.js";
import { RunningShow } from "../helpers/show.js";
import { drawsOn, openOffline } from "../helpers/site.js";
import { chooseFolder, expectSoon, LAPTOP, playsOn, queryOf, showsFile } from "../helpers/controls.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames, difference } from "../helpers/video.js";

const studio = useStudio();
const COLORS = {
  "red.png": [220, 20, 20],
  "green.png": [20, 200, 20],
  "more/blue.png": [20, 20, 220],
  "more/yellow.png": [230, 220, 20],
};

/** A folder named "works" with four pictures, a damaged one, a CSV file and a note. It gives the folder above. */
function writeWorks() {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "works/more"), { recursive: true });
  const write = (name, contents) => writeFileSync(join(cwd, "works", name), contents);
  for (const [name, color] of Object.entries(COLORS))
    write(name, paintPicture(name, 60, 40, () => color).bytes);
  write("more/broken.jpg", "not a picture");
  write("notes.txt", "not a picture");
  write("list.csv", "file,title,year\nred.png,Poppies,1890\nblue.png,Sea,1901\n");
  return cwd;
}

/** How many of the four quarters of a square picture show each of some colors. */
function timesShown({ data, channels, width, height }, colors) {
  const at = (x, y) => data.subarray(channels * (width * ((height >> 1) + y) + (width >> 1) + x));
  const step = height >> 2;
  const shown = [-step, step].flatMap((y) => [-step, step].map((x) => at(x, y)));
  return colors.map(
    (color) => shown.filter((pixel) => color.every((level, i) => Math.abs(pixel[i] - level) < 16)).length,
  );
}

const QUICK = "--set shape=1:1 --set move=2 --set heat.cooling=0.5";

test("--source takes a folder: each picture shows once, a damaged one is named, and the folder is read once", async () => {
  const cwd = writeWorks();
  const env = { SOMSCAPE_WORK: join(cwd, "work") };
  const flags = `render wall --source works ${QUICK} --size 64x64 --at 5`;
  const { code, stderr } = await somscape([...flags.split(" "), "-o", "a.png"], { cwd, env });
  expect(code, stderr).toBe(0);
  expect(stderr).toMatch(/Left out of "works".*: more\/broken\.jpg\./);
  expect(timesShown(decode(readFileSync(join(cwd, "a.png"))), Object.values(COLORS))).toEqual([1, 1, 1, 1]);

  const cache = join(cwd, "work/collections");
  const file = join(cache, readdirSync(cache)[0], "works");
  const { works } = collectionOf({ name: "works", bytes: readFileSync(file) });
  expect(works.map(({ caption, aspect }) => [caption, aspect])).toEqual(
    ["green", "Sea", "yellow", "Poppies"].map((caption) => [caption, 1.5]),
  );
  const made = statSync(file).mtimeMs;
  const again = await somscape("show wall --source works --check".split(" "), { cwd, env });
  expect([again.code, again.stderr]).toEqual([0, expect.stringContaining("more/broken.jpg")]);
  expect([readdirSync(cache).length, statSync(file).mtimeMs]).toEqual([1, made]);
});

test("a mistake in a folder's CSV file is named, and a file about something else is passed over", async () => {
  const cwd = writeWorks();
  const check = (csv) => {
    writeFileSync(join(cwd, "works/list.csv"), csv);
    return somscape("show wall --source works --check".split(" "), { cwd });
  };
  const doubtful = await check("file,made\nred.png,03/04/1890\n");
  expect(doubtful.code).toBe(1);
  expect(doubtful.stderr).toMatch(/"list\.csv".*"03\/04\/1890" in column 2 \(made\)/);
  const other = await check("day,visitors\nMonday,12\n");
  expect([other.code, other.stderr]).toEqual([0, expect.stringContaining('"list.csv" was not used')]);
});

test("sift over a wall of a folder is the same in a print, its scene, a loop, a farm's part and a site", async () => {
  const cwd = writeWorks();
  writeFileSync(join(cwd, "pale.png"), paintPicture("pale", 32, 32, (x) => [255, 240 + (x % 16), 255]).bytes);
  async function run(line) {
    const { code, stderr } = await somscape(line.split(" "), {
      cwd,
      env: { SOMSCAPE_WORK: join(cwd, "work") },
    });
    expect(code, stderr).toBe(0);
  }
  const sift = "piece=sift source=pale.png side=64 swirl=0 source.auto=0 source.toning=0 opacity=0.5".replace(
    /\S+/g,
    "--set layer.2.$&",
  );
  const both = Object.values(COLORS).map((color) => color.map((level) => (level + 250) / 2));
  await run(
    `render wall --source works ${QUICK} --set close=0 --set by=color --set rest=600 ${sift} --size 1x1in --dpi 64 --at 5 --embed-source -o print.png`,
  );
  expect(timesShown(decode(readFileSync(join(cwd, "print.png"))), both)).toEqual([1, 1, 1, 1]);

  // From here on the print's scene is all that there is.
  rmSync(join(cwd, "works"), { recursive: true });
  const loop = "render print.png --continue --loop --at 0 --seconds 2 --fps 4 --size 64x64";
  await run(`${loop} -o loop.mov`);
  await run(`${loop} --split 2 -o farm.mov`);
  await run("part farm.mov.jobs/1.job");
  await run("join farm.mov.jobs/1.part --partial -o farm.mov");
  const [frames, farmed] = ["loop.mov", "farm.mov"].map((name) => decodeFrames(join(cwd, name)));
  expect(frames.map((data) => timesShown({ data, channels: 4, width: 64, height: 64 }, both))).toContainEqual(
    [1, 1, 1, 1],
  );
  const steps = frames.map((frame, i) => difference(frame, frames.at(i - 1)));
  // The first step is the one across the seam.
  expect(steps[0]).toBeLessThan(Math.max(...steps.slice(1)));
  expect(farmed.map((frame, i) => difference(frame, frames[4 + i]))).toEqual([0, 0, 0, 0]);

  await run("build print.png --continue -o site");
  const { page, errors } = await openOffline(studio, join(cwd, "site"), "");
  await drawsOn(page);
  expect(timesShown(decode(await page.screenshot()), both)).toEqual([1, 1, 1, 1]);
  expect(errors).toEqual([]);
});

test("in a show a visitor's picture joins the wall, and hangs in the same place after a restart", async () => {
  const cwd = writeWorks();
  const [yellow, drop] = [join(cwd, "works/more/yellow.png"), join(cwd, "drop")];
  mkdirSync(drop);
  renameSync(yellow, join(cwd, "yellow.png"));
  const flags = `wall --source works --watch drop ${QUICK} --set close=0 --set rest=600 --set layer.2.piece=sift --set layer.2.side=32 --set layer.2.opacity=0.02`;
  const start = () =>
    RunningShow.start(flags.split(" "), { cwd, size: "200,200", env: { SOMSCAPE_WORK: join(cwd, "work") } });
  let show = await start();
  onTestFinished(() => show.stop());
  const shown = async () =>
    timesShown(
      decode(Buffer.from((await show.call("Page.captureScreenshot")).data, "base64")),
      Object.values(COLORS),
    );
  const patiently = { timeout: 200_000, interval: 500 };
  await show.playing();
  writeFileSync(join(drop, "notes.txt"), "not a picture");
  renameSync(join(cwd, "yellow.png"), join(drop, "yellow.png"));
  await expect.poll(shown, patiently).toEqual([1, 1, 1, 1]);
  expect(show.log).toContain('"yellow.png" has joined the show');
  await expect.poll(() => show.log, patiently).toContain('Cannot use "notes.txt"');

  const nodes = () => show.evaluate(() => [...window.somscape.player.run.state.nodes]);
  const before = await nodes();
  await show.evaluate(() =>
    window.somscape.onMessage({ type: "checkpoint", checkpoint: window.somscape.save() }),
  );
  await show.playing();
  await show.stop();
  show = await start();
  await show.playing();
  await expect.poll(shown, patiently).toEqual([1, 1, 1, 1]);
  expect(show.log).toContain("Resumed wall");
  expect(await nodes()).toEqual(before);
});

test("a folder with no pictures is refused", async () => {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, "empty"));
  const { code, stderr } = await somscape("render wall --source empty -o a.png".split(" "), { cwd });
  expect([code, stderr]).toEqual([1, expect.stringContaining("a folder with no pictures")]);
});

test("a folder that is dropped on the studio opens on the wall, with its damaged file named, and another can be chosen", async () => {
  const { page, context, errors } = await studio.open("?piece=weave&side=16&frame.texture=0");
  await page.waitForSelector(".media", { state: "attached" });
  const session = await context.newCDPSession(page);
  const data = { items: [], files: [join(writeWorks(), "works")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 100, y: 200, data });
  await page.getByText("more/broken.jpg").waitFor();
  await page.waitForURL(/piece=wall/);
  await page
    .locator('.media[data-key="source"]', { hasText: "works" })
    .first()
    .waitFor({ state: "attached" });

  if (!(await page.locator(".panel").isVisible())) await page.locator("[data-action=panel]").click();
  await chooseFolder(page, join(data.files[0], "more"));
  await page
    .locator('[data-key="source"] option:checked', { hasText: "more" })
    .first()
    .waitFor({ state: "attached" });
  expect(errors).toEqual([]);
});

test("a folder can be canceled while its CSV file is read, and chosen again", async () => {
  const folder = join(writeWorks(), "works");
  const { page, context, errors } = await studio.open("?piece=wall&details=24", LAPTOP);
  // This reader never answers.
  await context.route(/columns-worker/, (route) => route.fulfill({ contentType: "text/javascript" }), {
    times: 1,
  });
  const starting = page.waitForEvent("worker", (worker) => worker.url().includes("columns"));
  await chooseFolder(page, folder);
  const ended = (await starting).waitForEvent("close");
  await page.locator(".task").getByRole("button", { name: "Cancel" }).click();
  await ended;
  await page.locator(".task").waitFor({ state: "detached" });
  expect([(await queryOf(page)).source, await page.locator(".problem").count()]).toEqual([undefined, 0]);

  await chooseFolder(page, folder);
  await showsFile(page, "works");
  expect(errors).toEqual([]);
});

test("the studio reads a large folder once and stores it once, and reads it again if any one file has changed", async () => {
  const cwd = temporaryFolder();
  const path = (name) => join(cwd, "photos", `${name}.png`);
  const paint = (name, color) => writeFileSync(path(name), paintPicture(name, 8, 8, () => color).bytes);
  mkdirSync(join(cwd, "photos"));
  paint("a", [220, 20, 20]);
  // With more than 200 files, the second is not among those by which the folder is recognized.
  paint("b", [20, 200, 20]);
  for (let i = 0; i < 200; i++) linkSync(path("a"), path(`c${2 * i}`));
  const { page, errors } = await studio.open("?piece=wall&details=24", LAPTOP);
  const count = { decoders: 0 };
  page.on("worker", (worker) => (count.decoders += worker.url().includes("thumbnail")));
  await playsOn(page, 1);
  await page.keyboard.press("Space");
  const source = async () => (await queryOf(page)).source;
  const leave = async () => {
    await page.locator("[data-key=source] select").selectOption({ label: "panda.png" });
    await expectSoon(source).toBeUndefined();
  };

  await chooseFolder(page, join(cwd, "photos"));
  await expectSoon(source).toMatch(/^folder-/);
  const [first, { decoders }] = [await source(), count];
  expect(decoders).toBeGreaterThan(0);
  await leave();
  const writes = [];
  await page.reload();
  page.on(
    "request",
    (request) => request.method() === "PUT" && writes.push(decodeURIComponent(request.url())),
  );
  await chooseFolder(page, join(cwd, "photos"));
  await expectSoon(source).toBe(first);
  await showsFile(page, "photos");
  await leave();
  expect(count.decoders).toBe(decoders);
  expect(writes.filter((url) => url.includes(idOf(Buffer.from(first))))).toEqual([]);

  paint("b", [20, 20, 220]);
  await chooseFolder(page, join(cwd, "photos"));
  await expectSoon(source).toSatisfy((id) => id?.startsWith("folder-") && id !== first);
  expect(errors).toEqual([]);
});
