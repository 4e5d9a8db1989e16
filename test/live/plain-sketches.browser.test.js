import { readFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../src/server/server.ts";
import { somscape } from "../helpers/command.js";
import { dragSlider, expectSoon, LAPTOP, playsOn } from "../helpers/controls.js";
import { artistFolder, colorOn, middleOf, serveFolder } from "../helpers/folder.js";
import { openPerform, playsFor, press, saveTake } from "../helpers/perform.js";
import { RunningShow } from "../helpers/show.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio();

/** Its red is a control, its green counts clicks, and its blue counts presses of N. Line 9 is free. */
const tally = (more = "") => `let [clicks, presses, amount] = [0, 0];
function setup() {
  createCanvas(160, 100);
  amount = createSlider(0, 5, 1);
}
function draw() {
  const red = somscape.control("red", 200, { min: 0, max: 250, step: 1 });
  background(red, 10 * clicks, 10 * presses);
  ${more}
}
function mousePressed() {
  if (dist(mouseX, mouseY, 80, 50) < 20) clicks += amount.value();
}
function keyPressed() {
  if (key === "n") presses++;
}
`;

test("in the studio a plain sketch has controls, the pointer and the keys, follows edits, and reopens where it was", async () => {
  const { root, save } = artistFolder({ "sketches/tally.js": tally() });
  const { page, errors, foreign } = await studio.open(`${await serveFolder(root)}?piece=tally`, LAPTOP);
  await expectSoon(() => colorOn(page)).toEqual([200, 0, 0]);
  await dragSlider(page, "red", [0.5, -0.1]);
  await dragSlider(page, "amount", [0.5, 1.1]);
  await playsOn(page);
  await page.locator(".stage").click();
  await page.keyboard.press("n");
  await expectSoon(() => colorOn(page)).toEqual([0, 50, 10]);

  // N is the studio's key for a new seed, which starts the sketch again, and undo runs it through its past.
  for (const key of ["Escape", "n"]) await page.keyboard.press(key);
  await expectSoon(() => colorOn(page)).toEqual([0, 0, 0]);
  await page.keyboard.press("Control+z");
  await expectSoon(() => colorOn(page)).toEqual([0, 50, 10]);

  save("sketches/tally.js", tally("background(red, 7, 7);"));
  await expectSoon(() => colorOn(page)).toEqual([0, 7, 7]);
  save("sketches/tally.js", tally("curveVertex(1, 2);"));
  await page
    .getByText("sketches/tally.js:9: curveVertex is not defined. p5 2 calls it splineVertex.")
    .waitFor();
  await playsOn(page);
  expect([await colorOn(page), errors, foreign]).toEqual([[0, 7, 7], [], []]);
});

test("a built site plays a web editor's project with its preload, and gives it the pointer", async () => {
  const { root, path } = artistFolder({
    "old/index.html": '<script src="p5.js"></script><body><script src="sketch.js"></script></body>',
    "old/assets/1.jpg": readFileSync(new URL("../fixtures/pictures/baseline.jpg", import.meta.url)),
    "old/private.txt": "Not for the site.",
    "old/sketch.js": `const photos = [];
      function preload() { for (const i of [1]) photos.push(loadImage("assets/" + i + ".jpg")); }
      function setup() { createCanvas(windowWidth, windowHeight); photos[0].loadPixels(); background(...photos[0].get(1, 1)); }
      function mousePressed() { background(0, 0, 255); }`,
  });
  expect(await somscape(["build", "old", "-o", "site"], { cwd: root })).toMatchObject({ code: 0 });
  const { pieces } = JSON.parse(readFileSync(path("site/catalog.json")));
  expect(String(readFileSync(path(`site/${pieces[0].version.url}`)))).not.toContain("private.txt");
  const served = await serve({ root: path("site") });
  const { page, errors, foreign } = await studio.open(served.url);
  await expectSoon(async () => (await colorOn(page))?.[0]).toBeGreaterThan(190);
  await page.mouse.click(100, 100);
  await expectSoon(() => colorOn(page)).toEqual([0, 0, 255]);
  expect([errors, foreign]).toEqual([[], []]);
  await served.close();
});

test("render plots a sketch's shapes since its last background, and refuses text", async () => {
  const { root, path } = artistFolder({
    "plot.ts": `import { Som } from "somscape";
      const { size }: Som = new Som({ width: 5, height: 2, dimensions: 1 });
      function setup() { createCanvas(100, 50); line(0, 0, 9, 9); background("#102030"); stroke("red"); }
      function draw() { line(size * frameCount, 10, size * frameCount, 40); if (frameCount > 20) text("No", 9, 9); }`,
  });
  const render = (at) =>
    somscape(`render plot.ts --size 200x100mm --at ${at} -o a.svg`.split(" "), { cwd: root });
  expect(await render(0.02)).toMatchObject({ code: 0 });
  const svg = readFileSync(path("a.svg"), "utf8");
  expect(svg).toContain("#102030");
  const starts = [...svg.matchAll(/ d="M ?([\d.]+)/g)].map(([, x]) => Math.round(x));
  expect(starts).toEqual([20, 40]);
  expect((await render(1)).stderr).toContain('"plot" has no vector form');
});

test("render gives a still the trails of every frame before it, and weaves a sketch that is named as the source", async () => {
  const { root, path } = artistFolder({
    "walk.js": `function setup() { createCanvas(40, 20); background(200, 30, 60); noStroke(); }
      function draw() { if (frameCount <= 10) rect(frameCount - 1, 0, 1, 5); }`,
    "sketches/probe.js": `function setup() { createCanvas(40, 20); background(somscape.colorAt(20, 10)); }`,
  });
  const render = async (flags) => {
    const { code, stderr } = await somscape(["render", ...`${flags} --size 400x200 -o a.png`.split(" ")], {
      cwd: root,
    });
    expect(code, stderr).toBe(0);
    return readFileSync(path("a.png"));
  };
  const { data, channels } = decode(await render("walk.js --at 0.1"));
  // Seven frames have been drawn, and at ten times the size the edge is still one pixel wide.
  expect([0, 69, 70].map((x) => data[channels * x + 1])).toEqual([255, 255, 30]);
  expect(middleOf(await render("probe --at 0 --source walk.js"))).toEqual([200, 30, 60]);
});

test("a take of a plain sketch renders with its clicks, and a show plays the sketch", async () => {
  const { root, path, save } = artistFolder({ "sketches/tally.js": tally() });
  const { page, context } = await studio.open(await serveFolder(root), LAPTOP);
  await expectSoon(() => colorOn(page)).toEqual([200, 0, 0]);
  await openPerform(page, "Takes");
  await press(page, "Record a take");
  await playsFor(page, 0);
  await page.mouse.click(LAPTOP.viewport.width / 2, LAPTOP.viewport.height / 2);
  await expectSoon(() => colorOn(page)).toEqual([200, 10, 0]);
  await playsFor(page, 0);
  save("set.take", await saveTake(page));
  await context.close();
  const rendered = await somscape(["render", "set.take", "--size", "160x100", "-o", "end.png"], {
    cwd: root,
  });
  expect(rendered.code, rendered.stderr).toBe(0);
  expect(middleOf(readFileSync(path("end.png")))).toEqual([200, 10, 0]);

  const show = await RunningShow.start(["tally"], { cwd: root });
  onTestFinished(() => show.stop());
  await show.playing();
  const red = () =>
    globalThis.somscape.player.surface.canvas.getContext("2d").getImageData(160, 100, 1, 1).data[0];
  await expectSoon(() => show.evaluate(red)).toBe(200);
});
