import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { RUNTIME } from "../../src/server/folder/modules.ts";
import { findFolder } from "../../src/server/folder/find.ts";
import { Folder, contentsFor } from "../../src/server/folder/folder.ts";
import { watchedRoutes } from "../../src/server/folder/routes.ts";
import { startFolder } from "../../src/server/folder/new.ts";
import { serve } from "../../src/server/server.ts";
import { checkSketch } from "../../src/sketch/check-sketch.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { artistFolder, sketchText } from "../helpers/folder.js";
import { library } from "../helpers/library.js";

beforeEach(() => void vi.spyOn(console, "log").mockImplementation(() => {}));

function open(files) {
  const made = artistFolder(files);
  const folder = new Folder(findFolder(made.root));
  return { ...made, folder, first: async () => (await folder.look()).pieces[0] };
}

function hashAfter(sketch, ticks) {
  const only = new Map([["it", sketch]]);
  const run = new Run(createScene(only, { piece: "it" }), only, library);
  run.seek(ticks);
  return run.hash();
}

test.each([...sketches.keys()])("a copy of %s compiles, and plays as the original does", async (from) => {
  const { root, save, path } = artistFolder();
  await startFolder(root, { from, name: "remix" });
  const [{ bundle }] = (await contentsFor("remix", root)).contents.pieces;
  save("bundle.ts", bundle.code.replace(RUNTIME, "somscape"));
  const copy = checkSketch((await import(path("bundle.ts"))).default);
  expect(copy.title).toBe("Remix");
  expect(hashAfter(copy, 2)).toBe(hashAfter(sketches.get(from), 2));
});

test("new adds to a folder and replaces nothing", async () => {
  const { root, path } = artistFolder({ "sketches/my-piece.ts": "mine", "tsconfig.json": "{}" });
  await expect(startFolder(root, { name: "my-piece" })).rejects.toThrow("already exists");
  await expect(startFolder(root, { name: "../up" })).rejects.toThrow("--name takes");
  await expect(startFolder(root, { name: "b", from: "wave" })).rejects.toThrow('no piece "wave"');
  expect(existsSync(path("media"))).toBe(false);
  await startFolder(root, { name: "second" });
  expect(["sketches/my-piece.ts", "tsconfig.json"].map((name) => readFileSync(path(name), "utf8"))).toEqual([
    "mine",
    "{}",
  ]);
  expect(readFileSync(path("sketches/second.js"), "utf8")).toContain("function draw()");
});

test.each([
  ["type A = 1;\n\nconst b = (;", "sketches/a.ts:3: Unexpected token"],
  [
    'import {\n  parm,\n} from "somscape";\nexport default parm;',
    'sketches/a.ts:2: "parm" is not exported by "somscape"',
  ],
  [
    '\nexport { default } from "./a/gone.ts";',
    'sketches/a.ts:2: Cannot import "./a/gone.ts". There is no such file',
  ],
  ['export { default } from "./a/part.ts";', "sketches/a/part.ts:2: "],
  ['export { default } from "node:fs";', "needs Node"],
])("a sketch that does not compile is named with its line: %#", async (text, fault) => {
  const { first } = open({ "sketches/a.ts": text, "sketches/a/part.ts": "\nexport default ];" });
  expect((await first()).fault).toContain(fault);
});

test("a change in a part is seen, a missing part is awaited, and the last good version is kept", async () => {
  const { save, first } = open({ "sketches/a.ts": 'export { default } from "./parts/deep/b.ts";' });
  expect((await first()).bundle).toBeUndefined();
  save("sketches/parts/deep/b.ts", 'export default "one";');
  const good = await first();
  expect(good.bundle.code).toContain('"one"');
  expect(await first()).toBe(good);
  save("sketches/parts/deep/b.ts", "export default (");
  expect(await first()).toMatchObject({ bundle: good.bundle, fault: expect.stringContaining("b.ts:1") });
});

test("a sketch compiles alike in any folder, and however it was saved", async () => {
  const text = sketchText({ draw: 'p.text("café", 0, 0);' });
  const forms = [
    text,
    text.replaceAll("\n", "\r\n"),
    `\uFEFF${text}`,
    Buffer.from(`\uFEFF${text}`, "utf16le"),
  ];
  const bundles = await Promise.all(
    forms.map(async (form) => (await open({ "sketches/a.ts": form }).first()).bundle),
  );
  for (const { code } of bundles) expect(code).toBe(bundles[0].code);
  expect(bundles[0].code).toContain("café");
  expect(bundles[3].hash).toBe(bundles[0].hash);
});

test("the server offers the folder's sketches and media, and nothing else in it or outside it", async () => {
  const outside = artistFolder({ "secret.png": "secret", "secret.txt": "secret" });
  const { root, path, folder } = open({
    "sketches/a.ts": sketchText(),
    "sketches/b.ts": `export { default } from ${JSON.stringify(`${outside.path("secret.txt")}?raw`)};`,
    "media/A b.JPG": "picture",
    "media/._a.jpg": "secret",
    "media/notes.txt": "secret",
    "notes.png": "secret",
  });
  symlinkSync(outside.path("secret.png"), path("media/link.png"));
  const { url, close } = await serve({ root: artistFolder().root, routes: watchedRoutes(folder) });
  onTestFinished(close);
  const text = await (await fetch(`${url}catalog.json`)).text();
  expect(text).not.toContain(root);
  const { pieces, media } = JSON.parse(text);
  expect(pieces[1]).toEqual({
    id: "b",
    file: "sketches/b.ts",
    fault: expect.stringContaining("outside the folder"),
  });
  expect(await (await fetch(url + pieces[0].version.url)).text()).toContain("defineSketch");
  expect(media).toMatchObject([{ id: "media/A%20b.JPG", kind: "picture" }]);
  expect(await (await fetch(url + media[0].url)).text()).toBe("picture");
  const ids = ["media/link.png", "media/notes.txt", "media/../notes.png", outside.path("secret.png")];
  for (const asked of [
    ...ids.map((id) => `own/media?id=${id}`),
    "sketches/a.ts",
    "notes.png",
    "own/sketch.js",
  ])
    expect((await fetch(url + asked)).status).toBe(404);
});

test("a file brings the sketches beside it only where that is asked for", async () => {
  const { path } = artistFolder({ "sketches/a.ts": sketchText(), "scenes/b.scene": "" });
  expect((await contentsFor(path("scenes/b.scene"))).contents.pieces).toEqual([]);
  expect(
    (await contentsFor(path("scenes/b.scene"), undefined, { beside: true })).contents.pieces,
  ).toMatchObject([{ id: "a" }]);
});
