import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { decodeState } from "../../src/sketch/run/state.ts";
import { paintPicture } from "../helpers/library.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { expectSoon, playsOn, rowOf, saveScene, showsFile } from "../helpers/controls.js";
import { artistFolder, colorOn, middleOf, serveFolder, sketchText } from "../helpers/folder.js";
import { ON_STAGE, openOutput, setSettings } from "../helpers/perform.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();
const [RED, GREEN, BLUE] = [
  [200, 30, 60],
  [40, 160, 90],
  [40, 80, 200],
];
const FILE = "sketches/flat.ts";
const flat = (color) => paintPicture("flat", 8, 8, () => color).bytes;
/** Shows its source's color. */
const mirror = (source) =>
  sketchText({
    more: `defaults: { source: "${source}" }`,
    ground: "...source.layers[0].raster.rgba.subarray(0, 3)",
  });

async function openFolder(files) {
  const folder = artistFolder(files);
  const opened = await studio.open(await serveFolder(folder.root), ON_STAGE);
  const shows = (color) => expectSoon(() => colorOn(opened.page)).toEqual(color);
  const faults = () => expectSoon(() => opened.page.locator(".message.fault").allTextContents());
  return { ...folder, ...opened, shows, faults };
}

test("saving keeps the trained map, the panel follows, and a broken version leaves the last good one playing", async () => {
  const { page, save, shows, faults, errors, foreign } = await openFolder({ [FILE]: sketchText() });
  await shows(RED);
  await playsOn(page, 20);
  await page.keyboard.press("Space");
  const stateNow = async () =>
    decodeState(decodeState((await saveScene(page)).snapshot).mixer.run.world).state;
  const before = await stateNow();

  const good = {
    ground: "params.ink",
    params: 'ink: param.color("#28a05a", { featured: true })',
    state: "extra: 7",
  };
  save(FILE, sketchText(good));
  await shows(GREEN);
  await rowOf(page, "ink").waitFor();
  const after = await stateNow();
  expect(after).toMatchObject({ steps: before.steps, extra: 7 });
  expect(after.som.weights()).toEqual(before.som.weights());
  await page.keyboard.press("Space");

  const blue = { ground: '"#2850c8"' };
  for (const [broken, fault] of [
    [{ draw: "const = 1;" }, `${FILE}:15: Unexpected token`],
    [{ state: "extra: missing()" }, `${FILE}:8: missing is not defined`],
    [{ step: "state.som.step([1]);" }, `${FILE}:11: `],
    [
      { step: "state.steps += params.gain;" },
      `${FILE}:11: params.gain is not declared, so state.steps became NaN`,
    ],
    [{ draw: "state.nothing.here;" }, `${FILE}:15: Cannot read properties of undefined`],
    [{ state: "age: 0", step: 'if (++state.age > 70) throw new Error("later");' }, `${FILE}:11: later`],
  ]) {
    save(FILE, sketchText({ ...blue, ...broken }));
    await faults().toEqual([expect.stringContaining(fault)]);
    await shows(GREEN);
    await playsOn(page);
  }
  await rowOf(page, "ink").waitFor();

  save(FILE, sketchText(blue));
  await shows(BLUE);
  await faults().toEqual([]);
  await rowOf(page, "ink").waitFor({ state: "detached" });
  expect((await stateNow()).steps).toBeGreaterThan(before.steps + 70);
  expect([...errors, ...foreign]).toEqual([]);
});

test("new sketches and pictures appear, a saved picture is taken, and the output window follows too", async () => {
  const { page, save, shows, faults } = await openFolder({
    [FILE]: sketchText(),
    "sketches/unfinished.ts": "export default {",
  });
  await shows(RED);
  await faults().toEqual([expect.stringContaining("sketches/unfinished.ts:1:")]);
  save("media/my photo.png", flat(GREEN));
  save("sketches/unfinished.ts", mirror("media/my%20photo.png"));
  save("sketches/added.js", sketchText());
  await page.getByText("sketches/added.js is now among the pieces").waitFor();
  await faults().toEqual([]);
  await page.locator("[data-action=pieces]").click();
  await page.locator('[data-piece="added"]').waitFor();
  await page.locator('[data-piece="unfinished"]').click();
  await showsFile(page, "my photo");
  await shows(GREEN);
  save("media/my photo.png", flat(BLUE));
  await shows(BLUE);

  await setSettings(page, "output", ON_STAGE.output);
  const output = await openOutput(page);
  await expectSoon(() => colorOn(output).catch(() => {})).toEqual(BLUE);
  save(
    "sketches/unfinished.ts",
    sketchText({ params: "girth: param.int(2, { min: 1, max: 3, featured: true })" }),
  );
  await expectSoon(() => colorOn(output)).toEqual(RED);
  await rowOf(page, "girth").waitFor();
  save("sketches/unfinished.ts", sketchText({ draw: "missing();" }));
  await faults().toEqual([expect.stringContaining("sketches/unfinished.ts:15: missing")]);
  await rowOf(page, "girth").waitFor();
});

test("render takes a sketch by its path, its still from anywhere, and its jobs on a machine without it", async () => {
  const { root, path, save } = artistFolder({
    [FILE]: mirror("media/a.png"),
    "sketches/broken.ts": sketchText({ step: "if (tick === 3) missing();" }),
    "media/a.png": flat(GREEN),
  });
  const cwd = temporaryFolder();
  const render = (...args) => somscape(["render", ...args, "--size", "32x32", "-q"], { cwd });
  expect(await render(path(FILE), "--at", "0.1", "-o", path("stills/a.png"))).toMatchObject({ code: 0 });
  expect(middleOf(readFileSync(path("stills/a.png")))).toEqual(GREEN);

  const frames = ["--continue", "--seconds", "0.1", "--split", "1", "-o", "b.webm"];
  expect(await render(path("stills/a.png"), ...frames)).toMatchObject({ code: 0 });
  save(FILE, "");
  const [job] = readdirSync(`${cwd}/b.webm.jobs`).filter((name) => name.endsWith(".job"));
  expect(await somscape(["part", `b.webm.jobs/${job}`, "-q"], { cwd })).toMatchObject({ code: 0 });

  expect(await render("broken", "--folder", root, "--at", "1", "-o", "c.png")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("sketches/broken.ts:11: missing is not defined"),
  });
});

test("list shows the folder's pieces first, and names one that is broken", async () => {
  const { root } = artistFolder({ [FILE]: sketchText(), "sketches/helper.ts": "export const a = 1;" });
  const { code, stdout, stderr } = await somscape(["list", "--json"], { cwd: root });
  expect(JSON.parse(stdout).slice(0, 2)).toMatchObject([
    { id: "flat", params: { pace: { default: 0.1 } } },
    { id: "weave" },
  ]);
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining("sketches/helper.ts: It needs `export default"),
  ]);
});
