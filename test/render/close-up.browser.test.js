import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sceneInPng } from "../../src/formats/scene/png-chunks.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { buildPage } from "../helpers/build-page.js";
import { somscape } from "../helpers/command.js";
import { paintPicture } from "../helpers/library.js";
import { workshop } from "../helpers/render.js";
import { useStudio } from "../helpers/studio.js";

const studio = useStudio({ root: await buildPage("test/fixtures/stage") });

test("the eye moves every kind of mark alike", async () => {
  const { page, errors } = await studio.open();
  const found = await page.evaluate(async () => {
    // Each draws a white mark at (0.35, 0.7), which the eye turns to 20 pixels below the middle.
    const [x, y, color] = [0.35, 0.7, "#ffffff"];
    const square = Float32Array.of(
      x - 0.02,
      y - 0.02,
      x + 0.02,
      y - 0.02,
      x - 0.02,
      y + 0.02,
      x + 0.02,
      y + 0.02,
    );
    const mesh = { points: square, triangles: Uint32Array.of(0, 1, 2, 1, 2, 3), color };
    const line = { points: Float32Array.of(x - 0.02, y, x + 0.02, y), width: 0.03, color };
    const white = (given) => `vec4 shade(${given}) { return vec4(1, 0, 0, 1); }`;
    const place = `vec3 place(vec2 uv) { return vec3(vec2(${x}, ${y}) + 0.04 * (uv - 0.5), 0.01); }`;
    const lattice = { size: { width: 4, height: 4 }, place, shader: white("vec2 uv, vec2 p") };
    const image = { width: 1, height: 1, rgba: new Uint8Array(4).fill(255) };
    const whole = { left: 0, top: 0, width: 1, height: 1 };
    const marks = {
      p5: (_, p, view) => (p.noStroke(), p.fill(255), p.circle(view.x(x), view.y(y), 40)),
      dots: (paint) => paint.dots({ points: Float32Array.of(x, y), size: 0.04, color }),
      lines: (paint) => paint.lines(line),
      mesh: (paint) => paint.mesh(mesh),
      closeLines: (paint) =>
        paint.lines({ ...line, color: "#000000", closeUp: { detail: 1, shader: white("vec2 q, vec3 lab") } }),
      closeMesh: (paint) =>
        paint.mesh({ ...mesh, color: "#000000", closeUp: { detail: 1, shader: white("vec4 q, vec3 lab") } }),
      field: (paint) =>
        paint.field({
          shader: white("vec2 p"),
          bounds: { left: x - 0.02, top: y - 0.02, width: 0.04, height: 0.04 },
        }),
      cells: (paint) => paint.lattice({ ...lattice, as: "cells" }),
      dust: (paint) => paint.lattice({ ...lattice, as: "dots", blend: "glow" }),
      pictures: (paint) => paint.pictures([{ image, crop: whole, x, y, width: 0.04, height: 0.04 }]),
    };
    const eye = { "frame.zoom": 4, "frame.x": 0.3, "frame.y": 0.7, "frame.turn": 90, "frame.margin": 0 };
    const surface = await window.Surface.create({ width: 100, height: 100 });
    const centers = {};
    for (const [name, mark] of Object.entries(marks)) {
      const draw = (p, _, { paint, view }) => (paint.background("#000000"), mark(paint, p, view));
      const sketch = {
        title: name,
        params: {},
        usesSource: false,
        stage: () => whole,
        setup() {},
        step() {},
        draw,
      };
      await surface.draw(
        (await window.startRun({ piece: "test", ...eye }, new Map([["test", sketch]]))).moment(),
      );
      const { data } = surface.canvas.getContext("2d").getImageData(0, 0, 100, 100);
      const sum = (weigh) => data.reduce((total, level, i) => total + (i % 4 ? 0 : level * weigh(i / 4)), 0);
      centers[name] = [(i) => i % 100, (i) => Math.floor(i / 100)].map((of) =>
        Math.round(sum(of) / sum(() => 1) + 0.5),
      );
    }
    return centers;
  });
  expect(errors).toEqual([]);
  expect(found).toEqual(Object.fromEntries(Object.keys(found).map((name) => [name, [50, 70]])));
});

test("a thread, a pane and ink gain detail from close by, which has no seam between tiles", async () => {
  const { page, errors } = await studio.open();
  const results = await page.evaluate(async () => {
    const [of, half] = [
      { width: 128, height: 96 },
      { width: 64, height: 96 },
    ];
    const surface = await window.Surface.create(of);
    const pixelsOf = async (moment, size, tile) => {
      surface.resize(size);
      await surface.draw(moment, { tile });
      return surface.canvas.getContext("2d").getImageData(size.width - 64, 0, 64, 96).data;
    };
    const differing = (a, b) => a.filter((level, i) => Math.abs(level - b[i]) > 3).length / a.length;
    const results = [];
    for (const settings of [
      { piece: "weave", preset: "burlap" },
      { piece: "glass", preset: "slab" },
      { piece: "thread", nodes: 500, opening: "circle", linger: 0, swell: 0 },
    ]) {
      const run = await window.startRun({
        ...settings,
        source: "camera",
        "frame.zoom": 40,
        "frame.turn": 25,
      });
      if (run.state.ring) run.set({ "frame.x": run.state.points[0], "frame.y": run.state.points[1] });
      const whole = await pixelsOf(run.moment(), of);
      const seams = differing(whole, await pixelsOf(run.moment(), half, { of, x: 64, y: 0 }));
      run.set({ "frame.texture": 0 });
      results.push({ seams, detail: differing(whole, await pixelsOf(run.moment(), of)) });
    }
    return results;
  });
  expect(errors).toEqual([]);
  for (const { seams, detail } of results) {
    expect(seams).toBeLessThan(0.002);
    expect(detail).toBeGreaterThan(0.03);
  }
});

/** Stripes of one pixel, which are an even gray in the working pixels. */
const stripes = (height) =>
  paintPicture("stripes", 3200, height, (x) => Array(3).fill(x % 2 ? 200 : 40)).bytes;

/** The range of red along the middle of a PNG, and its lowest level. */
function levelsOf(path) {
  const { width, height, channels, data } = decode(readFileSync(path));
  const reds = Array.from(
    { length: 40 },
    (_, i) => data[channels * (width * (height >> 1) + (width >> 1) + i)],
  );
  return { range: Math.max(...reds) - Math.min(...reds), darkest: Math.min(...reds) };
}

test("a close-up draws on the original photo, at the source's levels, and a site leaves that out", async () => {
  const { cwd, path, render } = workshop();
  writeFileSync(path("photo.png"), stripes(64));
  const settings =
    "picture=1 grain=0 source.auto=0 source.toning=0 source.black=0.3 frame.zoom=40 frame.x=0.2";
  await render(
    `stain --source photo.png --set ${settings.replaceAll(" ", " --set ")} --size 320x16 --at 0 --embed-source -o close.png`,
  );
  const { range, darkest } = levelsOf(path("close.png"));
  expect(range).toBeGreaterThan(90);
  expect(darkest).toBeLessThan(20);

  const saved = readSceneFile(await sceneInPng(new Blob([readFileSync(path("close.png"))]), ""), "");
  writeFileSync(path("close.scene"), writeSceneFile(saved));
  const holdsCopy = (file) => readFileSync(path(file)).includes("smOR");
  expect(holdsCopy("close.scene")).toBe(true);
  const { code, stderr } = await somscape(["build", "close.scene", "-o", "site"], { cwd });
  expect(code, stderr).toBe(0);
  expect(readdirSync(path("site/files")).map((name) => holdsCopy(`site/files/${name}`))).toEqual([false]);
});

test("a wall's work is drawn from its own file, which a still neither holds nor names", async () => {
  const { cwd, path, render } = workshop();
  mkdirSync(path("works"));
  writeFileSync(path("works/secret.png"), stripes(400));
  await render(
    "wall --source works --set frame.zoom=8 --set move=2 --set swirl=0 --set close=0 --size 480x272 --at 6 -o close.png",
  );
  expect(levelsOf(path("close.png")).range).toBeGreaterThan(90);
  const saved = readSceneFile(await sceneInPng(new Blob([readFileSync(path("close.png"))]), ""), "");
  expect(saved.media).toEqual([]);
  expect(JSON.stringify(saved)).not.toMatch(new RegExp(`secret|${cwd}`));
});
