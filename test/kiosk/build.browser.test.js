import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { writeCue } from "../../src/composition/cue.ts";
import { captureScene } from "../../src/formats/scene/capture.ts";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { readSceneFile, writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { paintPicture } from "../helpers/library.js";
import { somscape } from "../helpers/command.js";
import { expectSoon, PHOTO } from "../helpers/controls.js";
import { artistFolder, colorOn, sketchText } from "../helpers/folder.js";
import { drawsOn, openOffline } from "../helpers/site.js";
import { useStudio } from "../helpers/studio.js";
import { saveRun } from "../helpers/scenes.js";

const studio = useStudio();

const filesUnder = (folder) =>
  new Map(
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name))]),
  );

/** A JPEG with a comment, which stands for a camera's metadata. */
const tagged = (text) =>
  Buffer.concat([
    PHOTO.subarray(0, 2),
    Buffer.from([0xff, 0xfe, 0, text.length + 2]),
    Buffer.from(text),
    PHOTO.subarray(2),
  ]);

test("a playlist of own sketches plays embedded, from a sub-path and offline, and gives nothing else away", async () => {
  const { root, path } = artistFolder({
    "sketches/first.ts": `import ink from "inks";\n${sketchText({ ground: "ink" })}`,
    "sketches/second.ts": sketchText({
      more: 'defaults: { source: "media/photo.jpg" }',
      ground: "0, 0, source.layers[0].raster.rgba[0] > 150 ? 200 : 0",
    }),
    "sketches/private.ts": sketchText({ draw: 'p.text("not-for-the-public", 0, 0);' }),
    "media/photo.jpg": tagged("not-for-the-public"),
    "media/not-for-the-public.jpg": PHOTO,
    "node_modules/inks/package.json": '{ "name": "inks", "version": "1.0.0", "license": "ISC" }',
    "node_modules/inks/index.js": 'export default "#28a05a";',
    "node_modules/inks/LICENSE": "The inks are free.",
    "show.yaml": "version: 1\nduration: 2s\ntransition: cut\nplay:\n  - first\n  - second\n",
    "www/blog.html":
      '<link rel="icon" href="data:,"><iframe src="my art/2027/" width="120" height="80"></iframe>',
  });
  const refusal = await somscape(["build", path("show.yaml"), "-o", path("x")]);
  expect(refusal).toMatchObject({ code: 1, stderr: expect.stringContaining("name it with --folder") });
  expect(await somscape(["build", "show.yaml", "-o", "www/my art/2027"], { cwd: root })).toMatchObject({
    code: 0,
    stderr: "",
  });

  const files = filesUnder(path("www/my art/2027"));
  for (const secret of ["not-for-the-public", root, PACKAGE_ROOT])
    expect([...files].filter(([, bytes]) => bytes.includes(secret)).map(([name]) => name)).toEqual([]);
  expect([...files.keys()].filter((name) => /^files\/|\.png$/.test(name))).toEqual(["files/0"]);
  expect(String(files.get("LICENSES.md"))).toMatch(/## p5 - .*LGPL/);
  expect(String(files.get("LICENSES-somscape.md"))).toMatch(
    /## somscape[^]*MIT[^]*## inks[^]*The inks are free/,
  );

  const { page, errors, refused } = await openOffline(studio, path("www"), "blog.html");
  const [, frame] = page.frames();
  await expectSoon(() => colorOn(frame)).toEqual([40, 160, 90]);
  await expectSoon(() => colorOn(frame)).toEqual([0, 0, 200]);
  expect([...errors, ...refused]).toEqual([]);
});

test("a scene goes on from its moment without the pictures that were only tried, and a rebuild spares other files", async () => {
  const pictures = ["tried", "kept"].map((id) =>
    paintPicture(id, 16, 16, (x, y) => [16 * x, 16 * y, id.length]),
  );
  const scene = createScene(sketches, { piece: "weave", side: 16, source: "tried" });
  const run = new Run(scene, sketches, new Map(pictures.map((picture) => [picture.id, picture])));
  run.seek(5);
  run.set({ source: "kept" });
  run.seek(100);
  const { root, path } = artistFolder({
    "a.scene": writeSceneFile(saveRun(run)),
    "site/CNAME": "mine",
    "taken/index.html": "mine",
  });
  const build = (...args) => somscape(["build", ...args], { cwd: root });
  expect(await build("weave", "-o", "taken")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("would be lost"),
  });
  expect([...filesUnder(path("taken"))].map(String)).toEqual(["index.html,mine"]);
  expect(await build("weave", "--source", "camera", "-o", "site")).toMatchObject({ code: 0 });
  const bundled = () => [...filesUnder(path("site")).keys()].filter((name) => name.endsWith(".png"));
  expect(bundled()).toEqual([expect.stringContaining("assets/camera-")]);

  expect(await build("a.scene", "--continue", "-o", "site")).toMatchObject({ code: 0 });
  expect(bundled()).toEqual([]);
  expect(readFileSync(path("site/CNAME"), "utf8")).toBe("mine");
  expect(readSceneFile(readFileSync(path("site/files/0")), "it").media.map(({ id }) => id)).toEqual(["kept"]);
  const { page, errors, refused } = await openOffline(studio, root, "site/");
  await drawsOn(page, 1);
  const began = await page.evaluate(
    () => globalThis.somscape.player.run.tick - globalThis.somscape.count.ticks,
  );
  expect(began).toBe(run.tick);
  expect([...errors, ...refused]).toEqual([]);
});

test("a still goes on from its moment in a site, once it is given its photo", async () => {
  const { root } = artistFolder({ "photo.jpg": PHOTO });
  const run = (line) => somscape(line.split(" "), { cwd: root });
  await run("render weave --source photo.jpg --set side=16 --size 64x64 --at 1 -o still.png");
  expect(await run("build still.png --source photo.jpg --continue -o site")).toMatchObject({ code: 0 });
  const { page } = await openOffline(studio, root, "site/");
  await drawsOn(page, 1);
  expect(
    await page.evaluate(() => globalThis.somscape.player.run.tick - globalThis.somscape.count.ticks),
  ).toBe(60);
});

test("a site that cannot draw tells its visitor why", async () => {
  const { root } = artistFolder({});
  await somscape(["build", "weave", "--set", "side=16", "-o", "site"], { cwd: root });
  const { page } = await openOffline(studio, root, "site/");
  await drawsOn(page, 1);
  expect(await page.getByRole("alert").textContent()).toBe("");
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "webgl2" ? null : getContext.call(this, kind, options);
    };
  });
  await page.reload();
  await page.getByText("This piece cannot play here. This browser has no WebGL 2.").waitFor();
});

test("a site holds only the pictures that it can play, and none of their names", async () => {
  const [shown, cued, binned, uncued] = ["media/secret%20a.png", "b", "c", "d"].map((id, i) => ({
    ...paintPicture(id, 16, 16, (x, y) => [16 * x, 16 * y, 60 * i]),
    name: `secret ${i}.png`,
  }));
  const library = new Map([shown, cued, binned, uncued].map((picture) => [picture.id, picture]));
  const sceneOf = ({ id }) => createScene(sketches, { piece: "weave", side: 16, source: id });
  const cueOf = (picture) => writeCue(sketches, sceneOf(picture), { name: picture.name, seconds: 0 });
  const composition = new Composition(new Run(sceneOf(shown), sketches, library), {
    "bin.pictures": "c",
    "cue.1": cueOf(cued),
    "cue.2": cueOf(uncued),
    "timeline.keys": JSON.stringify({ cue: [{ at: 1, value: 1 }] }),
  });
  for (let tick = 0; tick < 30; tick++) composition.step();
  const { root, path } = artistFolder({
    "secret.scene": writeSceneFile(captureScene(composition)),
    "media/secret-e.png": binned.bytes,
    "secret-f.png": binned.bytes,
    "secret.yaml":
      "version: 1\nplay:\n  - scene: secret.scene\n    continue: true\n" +
      "  - piece: weave\n    source: secret-f.png\n    set:\n      background: media/secret-e.png\n",
  });
  const built = await somscape(["build", "secret.yaml", "--folder", ".", "-o", "site"], { cwd: root });
  expect(built).toMatchObject({ code: 0, stderr: "" });

  const own = [...filesUnder(path("site"))].filter(([name]) => !/^(assets\/|LICENSES)/.test(name));
  const saved = readSceneFile(readFileSync(path("site/files/0")), "it");
  const texts = [...own.map(([, bytes]) => String(bytes)), JSON.stringify([saved.scene, saved.globals])];
  expect(
    [...texts, ...saved.media.flatMap(({ id, name }) => [id, name])].filter((text) =>
      text.includes("secret"),
    ),
  ).toEqual([]);
  const pictures = saved.media
    .filter(({ kind }) => kind === "picture")
    .map(({ bytes }) => Buffer.from(bytes));
  expect(pictures).toEqual([shown, cued].map(({ bytes }) => Buffer.from(bytes)));

  const { page, errors } = await openOffline(studio, root, "site/");
  await page.waitForFunction(() => globalThis.somscape?.player?.run.values.source === "b");
  expect(errors).toEqual([]);
});

test("show --check names a picture that is no picture, and a watched folder that is missing", async () => {
  const playlist = "version: 1\nwatch: gone\nplay:\n  - weave\n  - piece: glass\n    source: notes.png\n";
  const both = artistFolder({ "notes.png": "a shopping list", "a.yaml": playlist });
  const checked = await somscape(["show", both.path("a.yaml"), "--check"]);
  expect(checked).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/"notes.png".*\n.*watched folder.*gone/),
  });
});
