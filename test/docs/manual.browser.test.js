// The examples in the README and the manual. Those of writing a sketch are in sketch-manual.test.js.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { program } from "../../src/cli/program.ts";
import { FFMPEG, needProgram } from "../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { writeMappings } from "../../src/formats/mappings.ts";
import { pngChunk, SCENE_CHUNK } from "../../src/formats/scene/png-chunks.ts";
import { writeSceneFile } from "../../src/formats/scene/scene-file.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { readGlobals, splitGlobals } from "../../src/composition/globals.ts";
import { readSettings } from "../../src/server/setting-flags.ts";
import { paintPicture } from "../helpers/library.js";
import { somscape, temporaryFolder } from "../helpers/command.js";

const read = (file) => readFileSync(join(PACKAGE_ROOT, file));
const PAGES = ["README.md", ...readdirSync(join(PACKAGE_ROOT, "docs")).map((name) => `docs/${name}`)];
const blocks = (language, pages = PAGES) =>
  pages.flatMap((page) =>
    [...String(read(page)).matchAll(new RegExp(`^\`\`\`(?:${language})\n([^]*?)^\`\`\``, "gm"))].map(
      ([, code]) => code,
    ),
  );
/** Each call of the command, without its comment or redirection. */
const callsIn = (pages) =>
  blocks("sh|bat", pages).flatMap((code) =>
    [...code.matchAll(/^(?:npx )?somscape\b(.*?)(?: +[#>] .*)?$/gm)].map(([, line]) => line.trim()),
  );
const wordsOf = (line) => (line.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', ""));

/** What commander makes of a line, short of doing it. */
function parse(line) {
  let parsed;
  for (const command of program.commands)
    command
      .exitOverride()
      .action(() => (parsed = { name: command.name(), args: command.args, flags: command.opts() }));
  program.parse(wordsOf(line), { from: "user" });
  return parsed;
}

/** A folder with a small stand-in for every file that the manual mentions. */
function furnished() {
  const cwd = temporaryFolder();
  const picture = paintPicture("", 48, 32, (x, y) => [5 * x, 7 * y, 90]).bytes;
  const scene = writeSceneFile({ scene: createScene(sketches, { piece: "weave" }), media: [] });
  // In version 1, kind 5 with a tick and no body says that the take has reached that tick.
  const reached = (tick) => Buffer.from([5, 0, 0, tick >> 8, tick & 255, 0, 0, 0, 0]);
  const quarterHour = Array.from({ length: 15 }, (_, i) => reached(3600 * (i + 1)));
  const sound = execFileSync(
    needProgram(FFMPEG, "Testing"),
    "-v error -f lavfi -i sine=d=0.2 -f wav -".split(" "),
  );
  const clip = execFileSync(
    needProgram(FFMPEG, "Testing"),
    "-v error -f lavfi -i testsrc=d=0.2:s=48x32 -pix_fmt yuv420p -movflags frag_keyframe -f mp4 -".split(" "),
  );
  const files = {
    "photo.jpg portrait.jpg me.jpg photos/portrait.jpg drop/a.png": picture,
    "print.png": Buffer.concat([picture.subarray(0, 33), pngChunk(SCENE_CHUNK, scene), picture.subarray(33)]),
    "my.scene evening.scene my-show/evening.scene media/examples/series.scene": scene,
    "set.take": Buffer.concat([read("test/fixtures/version-1/small.take"), ...quarterHour]),
    "score.wav song.wav room.wav": sound,
    "dancer.mp4": clip,
    "flowers.csv new-flowers.csv": read("test/fixtures/iris.csv"),
    "knobs.json mappings.json": writeMappings([]),
    "gallery.yaml": blocks("yaml")[0],
    "my-show/gallery.yaml": "version: 1\nplay: [swatches]",
    "my-show/sketches/swatches.ts my-show/sketches/reeds.ts": blocks("ts", ["docs/sketches.md"])[0],
  };
  for (const [names, content] of Object.entries(files)) {
    for (const name of names.split(" ")) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    }
  }
  return cwd;
}

test("every command in the manual has flags, a piece and settings that exist", () => {
  expect(callsIn().length).toBeGreaterThan(40);
  for (const line of callsIn()) {
    const { name, args, flags } = parse(line);
    if (name !== "render" || args[0].includes(".")) continue;
    const [globals, settings] = splitGlobals(readSettings(flags));
    expect(createScene(sketches, { ...settings, piece: args[0] }).piece, line).toBe(args[0]);
    readGlobals(sketches, globals);
  }
});

test("every command in the manual runs, or gets as far as wanting a browser", async () => {
  const cwd = furnished();
  const env = { SOMSCAPE_BROWSER: join(cwd, "no-browser") };
  await somscape(["new", "my-show"], { cwd });
  for (const line of new Set(callsIn())) {
    const { name, flags } = parse(line);
    // These serve until they are stopped, need other machines or their videos, or have just been run.
    if (["studio", "join", "new"].includes(name) || flags.farm) continue;
    const checks = name === "show" && !flags.autostart ? ["--check"] : [];
    const { code, stdout, stderr } = await somscape([...wordsOf(line), ...checks], { cwd, env });
    expect(code === 0 || (stdout + stderr).includes("no-browser"), `${line}\n${stderr}`).toBe(true);
  }
});

test("the README's renders make their files, at a smaller size", async () => {
  const cwd = furnished();
  for (const line of callsIn(["README.md"]).filter((each) => each.startsWith("render"))) {
    const { output } = parse(line).flags;
    const smaller = output.endsWith(".png") ? "--dpi 4 --at 0.2" : "--size 96x64 --at 0 --seconds 0.1";
    expect(await somscape(wordsOf(`${line} ${smaller}`), { cwd }), line).toMatchObject({ code: 0 });
    expect(statSync(join(cwd, output)).size).toBeGreaterThan(1000);
  }
});

test("the manual's scripts run, given some rows", () => {
  // backends.test.js runs the one that needs a browser, and a block with no import is part of a sketch.
  const scripts = blocks("js").filter(
    (block) => block.startsWith("import") && !block.includes("somscape/gpu"),
  );
  expect(scripts.length).toBeGreaterThan(1);
  for (const code of scripts) {
    const width = /dimensions: (\d+)/.exec(code)[1];
    const rows = `const rows = [0, 0.5, 1].map((value) => Array(${width}).fill(value));`;
    const nodes = code.includes("new Som") ? "som.map(rows)" : "nodes";
    const script = `${rows}\n${code}\nconsole.log(new Set(${nodes}).size);`;
    const options = { cwd: PACKAGE_ROOT, input: script, encoding: "utf8" };
    expect(execFileSync(process.execPath, ["--input-type=module"], options)).toMatch(/3/);
  }
});

test("the built somscape/gpu and somscape/som share one back end", () => {
  const script = `import { openGpu } from "somscape/gpu"; import { Som } from "somscape/som";
    await openGpu().catch(() => {});
    try { new Som({ width: 1, height: 1, dimensions: 1, backend: "gpu" }); } catch ({ message }) { console.log(message); }`;
  const options = { cwd: PACKAGE_ROOT, input: script, encoding: "utf8" };
  expect(execFileSync(process.execPath, ["--input-type=module"], options)).toMatch("has no WebGPU");
});
