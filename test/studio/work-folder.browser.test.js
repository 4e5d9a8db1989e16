import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { loadBrowserStorage } from "../helpers/browser-storage.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import {
  expectSoon,
  giveFile,
  PHOTO,
  playsOn,
  queryOf,
  rowOf,
  saveScene,
  showsFile,
  tickOf,
} from "../helpers/controls.js";
import { artistFolder, sketchText } from "../helpers/folder.js";
import { writeDrums } from "../helpers/inputs.js";
import { buttonOf, openPerform, playsFor, press, saveTake } from "../helpers/perform.js";
import { RunningShow } from "../helpers/show.js";
import { useStudio } from "../helpers/studio.js";
import { openTake, replay } from "../helpers/takes.js";
import { probe } from "../helpers/video.js";
import { autosavesIn, filesIn, startServer } from "../helpers/work.js";

const studio = useStudio();
const LIGHT = "?piece=weave&side=16&frame.texture=0&source=fractal&fractal.detail=240";
/** The panel is open, and little is left to draw. */
const SMALL = { viewport: { width: 770, height: 490 }, deviceScaleFactor: 0.25 };
const mirrorOf = (page) => page.locator('.perform:not(.inputs) [data-key="mirror"] input');
const takesOn = (page) => page.getByTitle(/^Save the take/);
const takeIn = (work) =>
  readFileSync(
    join(
      work,
      "takes",
      filesIn(work, "takes").find((name) => name.endsWith(".take")),
    ),
  );

async function openInputs(page, name) {
  for (const each of [/^Inputs/, new RegExp(`^${name}`)])
    await page.locator(".inputs .tp-fldv_b", { hasText: each }).dispatchEvent("click");
}

async function pause(page) {
  await playsOn(page);
  await page.keyboard.press("Space");
  return saveScene(page);
}

test("another browser on another port has the picture, the map, the cues, the takes and the settings", async () => {
  const { root } = artistFolder({ "media/.keep": "" });
  const work = join(root, "somscape-work");
  const first = await startServer("", { folder: root });
  const { page, context, errors } = await studio.open(first.url + LIGHT, SMALL);
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  await openPerform(page, "Cues", "Takes", "Output");
  await press(page, "Store this look");
  await mirrorOf(page).dispatchEvent("click");
  await openInputs(page, "Sound");
  await page
    .locator('[accept="audio/*"]')
    .setInputFiles(writeDrums(join(temporaryFolder(), "drums.wav"), 0.5));
  await press(page, "Record a take");
  await playsFor(page, 0);
  const take = await saveTake(page);
  const before = await pause(page);
  await expectSoon(() => autosavesIn(work)[0]?.scene.tick).toBe(before.scene.tick);
  await context.close();
  expect(takeIn(work).equals(take)).toBe(true);

  // The first studio is still running, as when its port is found taken.
  const second = await startServer("", { folder: root });
  const { page: other } = await studio.open(second.url, SMALL);
  await showsFile(other, "photo.jpg");
  const after = await saveScene(other);
  expect(after.scene.tick).toBeGreaterThanOrEqual(before.scene.tick);
  expect([after.scene.values, after.globals, after.media]).toEqual([
    before.scene.values,
    before.globals,
    before.media,
  ]);
  await openPerform(other, "Takes", "Output");
  await expectSoon(() => takesOn(other).count()).toBe(1);
  expect(await mirrorOf(other).isChecked()).toBe(true);
  await openInputs(other, "Sound");
  await press(other, "Play from the top");
  await other.getByText("Playing drums.wav").waitFor({ state: "attached" });
  expect(errors).toEqual([]);
});

test("two studios on one folder keep their own work and both their settings, and a take outlives its deletion", async () => {
  const { page, work } = await studio.open(LIGHT, SMALL);
  await openPerform(page, "Takes", "Output");
  await press(page, "Record a take");
  await expectSoon(() => filesIn(work, "takes")).toHaveLength(2);
  const { page: other } = await studio.open(`${(await startServer(work)).url}${LIGHT}&seed=2`, SMALL);
  const theirs = await pause(other);
  await openPerform(other, "Takes", "Output");
  await mirrorOf(page).dispatchEvent("click");
  await rowOf(other, "upsideDown").locator("input").dispatchEvent("click");
  expect(await other.getByText("was cut short").count()).toBe(0);
  await other.getByTitle(/^Delete the take/).dispatchEvent("click");
  await press(other, "Delete");
  await playsFor(page, 0);

  const take = await saveTake(page);
  const mine = await pause(page);
  await expectSoon(() => takeIn(work).equals(take)).toBe(true);
  await expectSoon(() => filesIn(work, "settings")).toEqual(["output.mirror.json", "output.upsideDown.json"]);
  await expectSoon(() => autosavesIn(work).map(({ scene }) => scene)).toEqual([mine.scene, theirs.scene]);
});

test("with the server gone the piece plays on and hands over its work, and the disk catches up later", async () => {
  const work = temporaryFolder();
  const server = await startServer(work);
  const { page } = await studio.open(server.url + LIGHT, SMALL);
  await openPerform(page, "Takes");
  await press(page, "Record a take");
  await playsFor(page, 0);
  await giveFile(page, "photo.jpg", PHOTO);
  await showsFile(page, "photo.jpg");
  await server.kill();
  const warning = page.getByText("The studio's server has stopped");
  await warning.waitFor();
  await page.keyboard.press("n");
  await playsFor(page, 0);
  const bytes = await saveTake(page);
  const take = await openTake(bytes);
  expect((await replay(take, sketches)).tick - take.start).toBeGreaterThan(60);
  const saved = await pause(page);

  await page.keyboard.press("v");
  for (const [name, value] of Object.entries({ width: "96", height: "64", seconds: "0.2" }))
    await page.locator(`dialog.export [name=${name}]`).fill(value);
  const [video] = await Promise.all([
    page.waitForEvent("download"),
    page.locator("dialog.export [name=start]").click(),
  ]);
  expect(probe(await video.path()).video.nb_read_frames).toBe("6");

  // The studio of another folder takes the port for a while, and is sent nothing.
  const elsewhere = temporaryFolder();
  const stranger = await startServer(elsewhere, server);
  await page.waitForResponse((response) => response.status() === 421);
  await stranger.kill();
  expect(filesIn(elsewhere, ".")).toEqual([]);

  await startServer(work, server);
  await warning.waitFor({ state: "detached" });
  expect(takeIn(work).equals(bytes)).toBe(true);
  expect(autosavesIn(work)[0].snapshot).toEqual(saved.snapshot);
  await showsFile((await studio.open(server.url, SMALL)).page, "photo.jpg");
});

test("what version 0.1.0 left in the browser moves to the disk, and stays in the browser until it has", async () => {
  const work = temporaryFolder();
  const { page, context } = await studio.open("catalog.json", { ...SMALL, work });
  await loadBrowserStorage(context, studio.url);
  const leftInBrowser = () =>
    page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const counts = [localStorage["somscape-rig-1"], localStorage["somscape-venue-1"]].map((text) =>
        text ? 1 : 0,
      );
      for (const name of ["somscape-1", "somscape-takes-1", "somscape-rig-1"]) {
        const database = await result(indexedDB.open(name));
        const [table] = database.objectStoreNames;
        counts.push(await result(database.transaction(table).objectStore(table).count()));
      }
      return counts;
    });
  const all = await leftInBrowser();

  // A file in the place of a folder makes every write there fail.
  for (const name of ["partial", "takes"]) writeFileSync(join(work, name), "");
  await page.goto(studio.url);
  await page.getByText(`Cannot write in ${work}`).waitFor();
  await showsFile(page, "bird.png");
  expect(await leftInBrowser()).toEqual(all);
  for (const name of ["partial", "takes"]) rmSync(join(work, name));
  await page.reload();
  await page.getByText("was cut short at 0:02").waitFor();
  expect(await leftInBrowser()).toEqual([0, 0, 0, 0, 0]);
  await context.close();

  const { page: other, errors } = await studio.open("", { ...SMALL, work });
  await showsFile(other, "bird.png");
  const { scene, globals, media } = await saveScene(other);
  expect(scene.tick).toBeGreaterThanOrEqual(592);
  expect([scene.piece, globals.tempo, JSON.parse(globals["cue.1"]).name]).toEqual(["glass", 90, "Silk"]);
  expect(media.map(({ name }) => name)).toEqual(expect.arrayContaining(["bird.png", "panda.png"]));
  await openPerform(other, "Takes", "Output");
  await expectSoon(() => takesOn(other).count()).toBe(2);
  const takes = filesIn(work, "takes").filter((name) => name.endsWith(".take"));
  expect(takes.map((name) => readFileSync(join(work, "takes", name)).length)).toEqual([125_138, 98_404]);
  expect(await mirrorOf(other).isChecked()).toBe(true);
  const setting = (name) => JSON.parse(readFileSync(join(work, "settings", `${name}.json`), "utf8"));
  expect(setting("output.corners")).toBe("0.1 0 1 0.05 1 1 0 1");
  expect(setting("inputs.mappings").map(({ target }) => target)).toEqual(["heat.level", "cue=3"]);
  expect(String(readFileSync(join(work, "inputs", "sound")))).toMatch(/^RIFF/);
  expect(errors).toEqual([]);
});

test.each([
  ["throws as it loads", `${sketchText()} oops();`],
  ["throws as it steps", sketchText({ step: 'throw new Error("oops");' })],
])(
  "the autosave of a sketch that %s waits through a reload and a restart until it is mended",
  async (_, broken) => {
    const { root, save } = artistFolder({ "sketches/flat.js": sketchText() });
    const work = temporaryFolder();
    const server = await startServer(work, { folder: root });
    const { page, context } = await studio.open(`${server.url}?piece=flat&pace=0.5`, SMALL);
    await playsOn(page, 30);
    const before = await pause(page);
    await expectSoon(() => autosavesIn(work)[0]?.scene.tick).toBe(before.scene.tick);
    await page.goto("about:blank");
    save("sketches/flat.js", broken);
    await page.goBack();
    const kept = "That work is kept until it can be opened";
    await page.getByText(kept).waitFor();
    await page.reload();
    await page.getByText(kept).waitFor();
    await expectSoon(() => autosavesIn(work)).toMatchObject([{ waiting: true, snapshot: before.snapshot }]);
    await context.close();

    save("sketches/flat.js", "does not compile");
    const { page: later } = await studio.open((await startServer(work, { folder: root })).url, SMALL);
    await later.getByText(kept).waitFor();
    save("sketches/flat.js", sketchText());
    await expectSoon(() => queryOf(later)).toEqual({ piece: "flat", pace: "0.5" });
    await expectSoon(async () => (await saveScene(later)).snapshot).toEqual(before.snapshot);
  },
);

test("work that waits for its sketch is offered, not forced, to an artist who has gone on with something else", async () => {
  const { root, save } = artistFolder({ "sketches/flat.js": sketchText() });
  const { url } = await startServer(temporaryFolder(), { folder: root });
  const { page } = await studio.open(`${url}?piece=flat`, SMALL);
  const before = await pause(page);
  save("sketches/flat.js", "oops();");
  await page.reload();
  await expectSoon(() => queryOf(page)).toEqual({ piece: "weave" });
  await page.keyboard.press("Space");
  await page.keyboard.press("n");
  await expectSoon(() => queryOf(page)).toHaveProperty("seed");
  await page.reload();
  await page.locator(".dock").waitFor();
  save("sketches/flat.js", sketchText());
  await buttonOf(page, "Open it").waitFor();
  expect(await queryOf(page)).toHaveProperty("seed");
  await press(page, "Open it");
  await expectSoon(() => tickOf(page)).toBe(before.scene.tick);
  expect((await saveScene(page)).snapshot).toEqual(before.snapshot);
});

test("a cue of a sketch that has an error keeps its values, while another piece plays on", async () => {
  const { root, save } = artistFolder({ "sketches/flat.js": sketchText() });
  const { url } = await startServer(temporaryFolder(), { folder: root });
  const { page } = await studio.open(`${url}?piece=flat&pace=0.5`, SMALL);
  await openPerform(page, "Cues");
  await press(page, "Store this look");
  await page.keyboard.press("]");
  await expectSoon(() => queryOf(page)).toMatchObject({ piece: "weave" });
  const before = await pause(page);
  save("sketches/flat.js", "oops();");
  await page.reload();
  await page.getByText('The sketch "flat" has not loaded').waitFor();
  expect((await saveScene(page)).scene.tick).toBeGreaterThanOrEqual(before.scene.tick);
  save("sketches/flat.js", sketchText());
  await expectSoon(async () => (await saveScene(page)).globals).toEqual(before.globals);
  expect(JSON.parse(before.globals["cue.1"]).values.pace).toBe(0.5);
});

test("neither a show nor a built site gives out anything from the work folder", async () => {
  const secret = "a private take";
  const { root, path } = artistFolder({
    "sketches/flat.js": sketchText(),
    "somscape-work/takes/a.take": secret,
  });
  expect(await somscape(["build", "flat", "-o", "site"], { cwd: root })).toMatchObject({ code: 0 });
  const files = readdirSync(path("site"), { recursive: true }).map((name) => path(join("site", name)));
  expect(files.filter((file) => statSync(file).isFile() && readFileSync(file).includes(secret))).toEqual([]);

  const show = await RunningShow.start(["flat"], { cwd: root });
  onTestFinished(() => show.stop());
  const headers = { "somscape-work": encodeURIComponent(path("somscape-work")) };
  for (const address of ["work/file?path=takes/a.take", "somscape-work/takes/a.take"])
    expect((await fetch(show.url + address, { headers })).status).toBe(404);
});

test("following a link and pressing Back returns to the paused work", async () => {
  const { page, errors } = await studio.open(LIGHT, SMALL);
  const before = await pause(page);
  await page.goto(`${studio.url}?piece=lesson`);
  await playsOn(page);
  await page.goBack();
  await expectSoon(() => queryOf(page)).toMatchObject({ piece: "weave" });
  expect((await saveScene(page)).bytes.equals(before.bytes)).toBe(true);
  await page.goForward();
  expect((await saveScene(page)).scene.piece).toBe("lesson");
  expect(errors).toEqual([]);
});
