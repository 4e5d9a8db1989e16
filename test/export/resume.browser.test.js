import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { PACKAGE_ROOT } from "../../src/server/server.ts";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { sketchText } from "../helpers/folder.js";
import { paintPicture } from "../helpers/library.js";
import { SMALL, workshop } from "../helpers/render.js";
import { decodeFrames, probe } from "../helpers/video.js";

const soon = (read) => expect.poll(read, { timeout: 200_000, interval: 10 });
const framesIn = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name)).toString("base64")]),
  );

/** The folder of parts under `folder`, and the names of the finished ones. */
function partsIn(folder) {
  const name = existsSync(folder) && readdirSync(folder).find((each) => /\.parts-\w+$/.test(each));
  const names = name ? readdirSync(join(folder, name)).filter((each) => /^\d+-\d+$/.test(each)) : [];
  return { folder: name && join(folder, name), names };
}

async function stopAfterParts(running, folder, count, signal = "SIGINT") {
  await soon(() => partsIn(folder).names.length).toBeGreaterThanOrEqual(count);
  running.child.kill(signal);
  expect((await running).code).not.toBe(0);
  return partsIn(folder);
}

/** The id of the graphics process among a process's descendants. */
function gpuProcessOf(pid) {
  const rows = String(execFileSync("ps", ["-axww", "-o", "pid=,ppid=,args="]))
    .trim()
    .split("\n");
  const parents = new Map(rows.map((row) => row.trim().split(/\s+/, 2).map(Number)));
  const isOurs = (id) => id === pid || (id > 1 && isOurs(parents.get(id)));
  return rows
    .filter((row) => row.includes("--type=gpu-process"))
    .map((row) => parseInt(row))
    .find(isOurs);
}

/** Twelve parts of four frames. */
const FILM = `${SMALL} --fps 1 --seconds 48 --jobs 1`;

describe.skipIf(process.platform === "win32")("a render comes out whole", () => {
  test("after its graphics process dies, and after a power cut empties a frame", async () => {
    const { path, start, render } = workshop();
    await render(`${FILM} -o straight/%02d.png`);
    const running = start(`${FILM} -o hurt/%02d.png`);
    await soon(() => partsIn(path("hurt")).names).not.toEqual([]);
    process.kill(gpuProcessOf(running.child.pid), "SIGKILL");
    const { folder } = await stopAfterParts(running, path("hurt"), partsIn(path("hurt")).names.length + 3);
    expect((await running).stderr).toContain("drawn again");

    truncateSync(join(folder, "0-4/02.png"));
    expect(await render(`${FILM} -o hurt/%02d.png`)).toContain("Resuming");
    expect(framesIn(path("hurt"))).toEqual(framesIn(path("straight")));
  });

  test("after kill -9, whatever was left half written, cut short or made twice", async () => {
    const { cwd, path, start, render } = workshop();
    const flags = `${FILM} --codec hap`;
    const { folder } = await stopAfterParts(start(`${flags} -o a.mov`), cwd, 3, "SIGKILL");
    for (const name of readdirSync(folder))
      if (name.endsWith(".checkpoint")) truncateSync(join(folder, name), 99);
    for (const ending of ["", ".sha256"]) cpSync(join(folder, `0-4${ending}`), join(folder, `2-6${ending}`));
    truncateSync(join(folder, "4-8"), 500);
    const leftOver = join(folder, "whole.1.tmp");
    writeFileSync(leftOver, "half a film");

    const resuming = render(`${flags} -o a.mov`);
    // It must go before the parts do, or a disk with room for the film twice would fill.
    await soon(() => [existsSync(leftOver), existsSync(path("a.mov"))]).toEqual([false, false]);
    expect(await resuming).toContain("Resuming");
    await render(`${flags} -o straight.mov`);
    expect(
      Buffer.concat(decodeFrames(path("a.mov"))).equals(Buffer.concat(decodeFrames(path("straight.mov")))),
    ).toBe(true);
    expect(readdirSync(cwd).sort()).toEqual(["a.mov", "red.png", "straight.mov"]);
  });

  test("when another makes the same film at once, in other parts", async () => {
    const { cwd, path, render } = workshop();
    await Promise.all([1, 2].map((jobs) => render(`${SMALL} --fps 4 --seconds 3 --jobs ${jobs} -o a.mp4`)));
    expect(probe(path("a.mp4")).video.nb_read_frames).toBe("12");
    expect(readdirSync(cwd).sort()).toEqual(["a.mp4", "red.png"]);
  });
});

test("a shorter film replaces all of an older one's frames, but no other picture", async () => {
  const { path, start, render } = workshop();
  await render(`${SMALL} --fps 4 --seconds 2 -o f/%d.png`);
  await render(`${SMALL} --fps 4 --seconds 1 --seed 2 -o f/%d.png`);
  expect(readdirSync(path("f"))).toEqual(["0.png", "1.png", "2.png", "3.png"]);

  cpSync(path("red.png"), path("f/4.png"));
  const before = framesIn(path("f"));
  const { code, stderr } = await start(`${SMALL} --fps 4 --seconds 0.5 -o f/%d.png`);
  expect([code, stderr]).toEqual([1, expect.stringContaining('"4.png" is in that folder')]);
  expect(framesIn(path("f"))).toEqual(before);
});

test("parts are not shared between builds of somscape, nor across a change to a picture", async () => {
  const { cwd, path, render } = workshop();
  mkdirSync(path("art/media"), { recursive: true });
  const paint = (level) =>
    writeFileSync(path("art/media/a.png"), paintPicture("a", 8, 8, () => [level, 0, 0]).bytes);
  const flags = `${SMALL} --folder art --set background=media/a.png --fps 2 --seconds 1`;
  paint(200);
  await render(`${flags} --frames 0:1 -o a.mp4`);

  // The manifest names each built file by its content, so an edit to any piece changes a name in it.
  const copy = temporaryFolder();
  for (const name of ["dist", "package.json"])
    cpSync(join(PACKAGE_ROOT, name), join(copy, name), { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, "node_modules"), join(copy, "node_modules"), "junction");
  const manifest = join(copy, "dist/studio/manifest.json");
  writeFileSync(manifest, readFileSync(manifest, "utf8").replace(/-[\w-]{8}\.js/, "-changed0.js"));
  const args = [join(copy, "dist/cli.js"), "render", ...`${flags} -q --frames 1:2 -o rebuilt.mp4`.split(" ")];
  execFileSync(process.execPath, args, { cwd });
  paint(20);
  await render(`${flags} --frames 1:2 -o repainted.mp4`);

  for (const other of ["rebuilt.mp4", "repainted.mp4"])
    expect((await somscape(["join", "a.mp4", other, "-o", "b.mp4"], { cwd })).stderr).toContain(
      "different scenes",
    );
});

test("every part asks for the browser's software encoder, which cannot change midway", async () => {
  const { path, render } = workshop();
  mkdirSync(path("sketches"));
  const strict = `
    const { configure } = VideoEncoder.prototype;
    VideoEncoder.prototype.configure = function (config) {
      if (config.hardwareAcceleration !== "prefer-software") throw new Error("This may use hardware.");
      configure.call(this, config);
    };`;
  writeFileSync(path("sketches/strict.ts"), sketchText() + strict);
  await render("strict --size 32x32 --fps 1 --seconds 8 -o a.mp4");
  expect(probe(path("a.mp4")).video.nb_read_frames).toBe("8");
});
