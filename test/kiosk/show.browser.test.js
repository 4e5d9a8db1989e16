import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decode } from "fast-png";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { sketches } from "../../sketches/index.ts";
import { launchBrowser } from "../../src/server/browser.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { library } from "../helpers/library.js";
import { somscape as command } from "../helpers/command.js";
import { breakShow, checkpointed, FAULTS, FAULTS_PLAYLIST, skipAhead } from "../helpers/faults.js";
import { RunningShow, wavesPng } from "../helpers/show.js";
import { saveRun } from "../helpers/scenes.js";

let cwd;
let show;
const drop = (name, bytes) => writeFileSync(join(cwd, "drop", name), bytes);

async function start(changes = {}) {
  const playlist = { ...FAULTS_PLAYLIST, title: "<i>Ours</i>", watch: "drop", ...changes };
  writeFileSync(join(cwd, "show.yaml"), stringify(playlist));
  show = await RunningShow.start(["show.yaml"], { cwd });
}

/** How many colors the window shows. An empty one, or the browser's own notice of a crash, has few. */
async function colors() {
  const { data, channels } = decode(Buffer.from((await show.call("Page.captureScreenshot")).data, "base64"));
  const seen = new Set();
  for (let i = 0; i < data.length; i += channels) seen.add(data.subarray(i, i + 3).join());
  return seen.size;
}

/** Starts a show in a new folder, and returns the function that ends it. */
async function startAfresh(changes) {
  cwd = mkdtempSync(join(tmpdir(), "somscape-test-"));
  mkdirSync(join(cwd, "drop"));
  await start(changes);
  return async () => {
    await show.stop();
    rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
  };
}

describe("one show", () => {
  beforeAll(() => startAfresh());

  test.for(Object.keys(FAULTS))("the picture comes back after %s", async (name) => {
    const { playsOn } = FAULTS[name];
    await show.playing();
    const saved = playsOn ? 0 : await checkpointed(show);
    const { now } = await show.playing();
    const logged = await breakShow(show, FAULTS[name]);
    expect(logged.includes("Resumed weave")).toBe(!playsOn);
    await expect.poll(colors, { timeout: 60_000 }).toBeGreaterThan(1000);
    const [entry, tick] = await show.evaluate(() => [somscape.place.entry, somscape.player.run.tick]);
    expect(entry).toBe(now.entry);
    expect(tick).toBeGreaterThan(saved);
    await skipAhead(show);
  });
});

test("a piece that keeps failing is skipped, and stays skipped in a new page", async () => {
  onTestFinished(
    await startAfresh({ play: [{ piece: "thread", set: { nodes: 500 } }, FAULTS_PLAYLIST.play[0]] }),
  );
  await show.playing();
  await show.evaluate(() => {
    somscape.player.run.sketch.draw = () => {
      throw new Error("Broken for good.");
    };
  });
  const { entries } = await show.until(({ now, state }) => now?.entry === 1 && state === "playing");
  expect(entries.filter(({ skipped }) => skipped).map(({ name }) => name)).toEqual(["thread"]);
  expect(show.log).toContain("thread keeps failing");
  await breakShow(show, FAULTS["a killed browser"]);
  expect(await show.evaluate(() => somscape.failures.skips(0))).toBe(true);
});

test("a half-copied picture is skipped and logged, and joins once it is whole", async () => {
  onTestFinished(await startAfresh());
  await show.playing();
  const source = () => show.evaluate(() => somscape.player.run.values.source);
  const picture = wavesPng(1);
  drop("notes.jpg", "not a picture");
  drop("<img src=x>.png", picture.subarray(0, picture.length >> 1));
  await show.until(() => show.log.match(/Cannot use .* skipped until it changes/g)?.length === 2);
  expect(await source()).toBe("panda");

  drop("<img src=x>.png", picture);
  const { watched } = await show.until(({ now }) => now?.picture === "<img src=x>.png");
  expect(watched).toBe(1);
  expect(await source()).toMatch(/^[\da-f]{16}$/);
  expect((await fetch(`${show.url}play/watched?name=../show.yaml`)).status).toBe(404);
});

test("the status page shows the screen, the rate, the memory and the faults, with names as text", async () => {
  onTestFinished(await startAfresh());
  await show.playing();
  await breakShow(show, FAULTS["a throwing sketch"]);
  drop("<img src=x>.png", "not a picture");
  await show.until(() => show.log.includes("Cannot use"));
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(show.url);
  await page.waitForFunction(() => document.querySelector("#screenshot").naturalWidth === 320);
  expect(await page.textContent("h1")).toBe("<i>Ours</i>");
  expect(await page.textContent("#faults")).toMatch(/"<img src=x>\.png".*<b>Oops<\/b>/);
  expect(await page.locator("#faults :is(b, img), figcaption *").count()).toBe(0);
  expect(await page.textContent("#rate b")).toMatch(/^\d+$/);
  expect(Number(await page.textContent("#memory b"))).toBeGreaterThan(1);
});

test("a cycle is as fine after years as on the first day", async () => {
  onTestFinished(await startAfresh());
  await show.playing();
  const phases = await show.evaluate(async () => {
    const { player } = somscape;
    player.suspended = true;
    await new Promise(requestAnimationFrame);
    const seen = [];
    const sketch = { draw: (_p, _state, { cycle }) => seen.push(Math.fround(cycle(10))) };
    for (const tick of [150, 151, 600e7 + 150, 600e7 + 151])
      await player.surface.draw({ ...player.composition.moment(), sketch, time: tick / 60 });
    player.suspended = false;
    return seen;
  });
  expect(phases).toEqual([150, 151, 150, 151].map((tick) => expect.closeTo(tick / 600, 6)));
});

test("the same show is not started twice", async () => {
  onTestFinished(await startAfresh());
  await show.playing();
  const { code, stderr } = await command(["show", "show.yaml", "--state", show.state, "--port", "0"], {
    cwd,
  });
  expect([code, stderr]).toEqual([1, expect.stringContaining(`already running: see ${show.url}`)]);
});

test("after a power cut it resumes, even from the checkpoint before one that was cut short", async () => {
  onTestFinished(await startAfresh());
  await show.playing();
  // Stopping writes a checkpoint, and so does the next run as soon as it has one.
  await checkpointed(show);
  expect(await show.stop()).toBe(0);
  const latest = join(show.state, "latest.checkpoint");
  const stopped = statSync(latest).ino;
  await start();
  const { pid, now } = await show.playing();
  await show.until(() => ![stopped, undefined].includes(statSync(latest, { throwIfNoEntry: false })?.ino));

  await show.stop("SIGKILL");
  await expect.poll(() => isRunning(pid), { timeout: 60_000 }).toBe(false);
  truncateSync(latest, statSync(latest).size >> 1);
  writeFileSync(`${latest}.123.tmp`, "cut short");
  const from = show.log.length;
  await start();
  expect((await show.playing()).now.entry).toBe(now.entry);
  expect(show.log.slice(from)).toMatch(/power cut.*cut short.*Resumed weave/s);
  expect(await colors()).toBeGreaterThan(1000);
  expect(readdirSync(show.state).filter((name) => name.endsWith(".tmp"))).toEqual([]);
});

test("entries follow by their transitions, with their scenes, pictures and screen settings", async () => {
  onTestFinished(await startAfresh());
  const run = new Run(createScene(sketches, { piece: "weave", side: 16, seed: 7 }), sketches, library);
  run.seek(500);
  writeFileSync(join(cwd, "saved.scene"), writeSceneFile(saveRun(run)));
  writeFileSync(join(cwd, "own.png"), wavesPng(2));
  await show.stop();
  await start({
    fade: "0.5s",
    screen: { size: "160x100", mirror: true },
    play: [
      { piece: "veil", set: { side: 16 } },
      { scene: "saved.scene", continue: true, transition: "crossfade", duration: "1s" },
      { piece: "glass", source: "own.png", set: { side: 8 }, transition: "black", duration: "1s" },
    ],
  });
  expect((await show.playing()).size).toEqual([160, 100]);
  const { frames, flip, files } = await show.evaluate(async () => {
    const { player, loader } = somscape;
    const [onFrame, seen] = [player.onFrame, []];
    somscape.count.ticks += 3600 * 60;
    await new Promise((resolve) => {
      player.onFrame = () => {
        const { piece, seed, tick } = player.run;
        const { values, fade } = player.composition.moment();
        seen.push({ piece, seed, tick, master: values.master, source: values.source, mixed: !!fade });
        if (piece === "veil" && seen.some((frame) => frame.piece === "glass")) resolve();
        onFrame();
      };
    });
    const { a } = new DOMMatrix(document.querySelector(".picture").style.transform);
    return { frames: seen, flip: Math.sign(a), files: [...loader.library.values()].map(({ name }) => name) };
  });
  const [weave, glass] = ["weave", "glass"].map((name) => frames.filter(({ piece }) => piece === name));
  expect(weave[0]).toMatchObject({ seed: 7, mixed: true });
  expect(weave[0].tick).toBeGreaterThanOrEqual(500);
  expect([weave.at(-1).master, glass.at(-1).master]).toEqual([0, 1]);
  expect(glass[0]).toMatchObject({ mixed: false, source: expect.stringMatching(/^[\da-f]{16}$/) });
  expect(glass[0].master).toBeLessThan(0.5);
  expect(flip).toBe(-1);
  // The loader keeps only what is playing: a picture, and the font.
  expect(files).toHaveLength(2);
});

test("outside its hours the screen is black", async () => {
  onTestFinished(await startAfresh({ hours: { "2001-01-01": "10:00-18:00" } }));
  await show.until(({ state, heap }) => state === "closed" && heap > 0);
  expect(await colors()).toBe(1);
  expect((await show.status()).frames).toBe(0);
});

/** A process that has ended, but that nothing has collected yet, is not running. */
function isRunning(pid) {
  return /^[^Z\s]/.test(
    spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim(),
  );
}
