// Takes every piece and every kind of source through the real studio, command, show, view and site. It runs only with
// `MATRIX=full`, since it takes about ten minutes with no GPU. matrix.test.js has the pairs that state alone decides.

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { sketches } from "../../sketches/index.ts";
import { Composition } from "../../src/composition/composition.ts";
import { writeTracks } from "../../src/composition/modulators/keyframes.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { cameraFrames, ffmpeg } from "../helpers/clips.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { chooseFolder, giveFile, LAPTOP, playsOn, saveScene, showsFile } from "../helpers/controls.js";
import { mostFlashes } from "../helpers/flashes.js";
import { library } from "../helpers/library.js";
import { saveTake } from "../helpers/perform.js";
import { joinSession } from "../helpers/session.js";
import { RunningShow } from "../helpers/show.js";
import { openOffline } from "../helpers/site.js";
import { smallest } from "../helpers/smallest.js";
import { useStudio } from "../helpers/studio.js";
import { recordTake } from "../helpers/takes.js";
import { decodeFrames, difference, probe } from "../helpers/video.js";
import { startServer } from "../helpers/work.js";

const FAKE_CAMERA = "--use-fake-device-for-media-stream";
const studio = useStudio({ args: [FAKE_CAMERA, "--use-fake-ui-for-media-stream"] });
const soon = (read) => expect.poll(read, { timeout: 120_000, interval: 200 });
const TINY = { viewport: { width: 96, height: 54 } };

let cwd, env;
beforeEach(({ skip }) => {
  skip(process.env.MATRIX !== "full", "is slow: set MATRIX=full");
  cwd = temporaryFolder();
  env = { SOMSCAPE_WORK: join(cwd, "work") };
  for (const folder of ["frames", "works"]) mkdirSync(join(cwd, folder));
  const moving = "-f lavfi -i testsrc2=s=96x54:r=30:d=2";
  ffmpeg(cwd, `${moving} -f lavfi -i sine=d=2 -pix_fmt yuv420p dancer.mp4`);
  ffmpeg(cwd, `${moving} -frames:v 30 frames/%04d.png`);
  ffmpeg(cwd, `${moving} -vf negate -frames:v 1 photo.png`);
  for (const [i, name] of [..."abcde"].entries())
    ffmpeg(cwd, `${moving} -vf hue=H=${i} -frames:v 1 works/${name}.png`);
  writeFileSync(join(cwd, "rows.csv"), "a,b\n1,2\n3,1\n2,5\n4,4\n");
});

async function run(line, more = []) {
  const { code, stderr } = await somscape([...line.split(" "), ...more], { cwd, env });
  expect(code, `${line}\n${stderr}`).toBe(0);
  return stderr;
}

const SMALL = { "fractal.detail": 240, "heat.cooling": 0.5 };
const LAYERED = { "layer.2.piece": "thread", "layer.2.blend": "screen", "finish.look": "club" };

/** Each piece, on the next of some sources. Every fourth has a layer and a finish over it. */
const tourOf = (sources, table) =>
  [...sketches].map(([piece, sketch], i) => ({
    piece,
    ...smallest(sketch),
    ...(sketch.usesSource !== false && { source: sources[i % sources.length], ...SMALL }),
    ...("data" in sketch.params && { data: table }),
    ...(i % 4 === 1 ? LAYERED : { "layer.2.piece": "none", "finish.look": "none" }),
  }));

/** Runs in a page. It gives the piece on screen, and how many colors its picture has. */
function onScreen() {
  const { player } = globalThis.somscape ?? {};
  if (!player?.view) return {};
  const context = new OffscreenCanvas(48, 27).getContext("2d");
  context.drawImage(player.screen.canvas, 0, 0, 48, 27);
  const colors = new Set(new Uint32Array(context.getImageData(0, 0, 48, 27).data.buffer)).size;
  return { piece: player.run.piece, hasPicture: colors > 3 && player.run.tick > 5 };
}

const shows = (page, piece) => soon(() => page.evaluate(onScreen)).toEqual({ piece, hasPicture: true });

async function staysInStep(view) {
  const checked = () => view.evaluate(() => globalThis.somscape.checked);
  await soon(checked).toBeGreaterThan(await checked());
}

function writePlaylist() {
  const tour = tourOf(
    ["photo.png", "dancer.mp4", "works", "fractal", "live", "text", "frames/%04d.png"],
    "rows.csv",
  );
  const play = tour.map(({ piece, ...set }) => ({ piece, set }));
  const playlist = {
    version: 1,
    fade: "0.1s",
    inputs: { camera: "default" },
    screen: { size: "96x54" },
    play,
  };
  writeFileSync(join(cwd, "all.yaml"), stringify(playlist));
  return tour;
}

test("a show plays them all, and its view follows", async () => {
  const tour = writePlaylist();
  const show = await RunningShow.start(["all.yaml", `--browser-flag=${FAKE_CAMERA}`], { cwd, env });
  onTestFinished(() => show.stop());
  const { page: view, errors } = await studio.open(`${show.url}view.html`, TINY);
  await show.playing();
  for (const { piece, source } of tour) {
    await shows(show, piece);
    await shows(view, piece);
    if (/\.mp4|%|live/.test(source)) await staysInStep(view);
    await show.evaluate(() => globalThis.somscape.next());
  }
  expect([(await show.status()).faults, errors]).toEqual([[], []]);
});

test("a site plays them all", async () => {
  const tour = writePlaylist();
  await run("build all.yaml -o site");
  rmSync(env.SOMSCAPE_WORK, { recursive: true });
  const { page, errors, refused } = await openOffline(studio, join(cwd, "site"), "");
  for (const { piece } of tour) {
    await shows(page, piece);
    await page.evaluate(() => globalThis.somscape.next());
  }
  expect([errors, refused]).toEqual([[], []]);
});

test("the flash limiter holds on a view", async () => {
  ffmpeg(
    cwd,
    "-f lavfi -i color=s=32x32:r=12:d=2,geq=lum='16+219*mod(N,2)':cb=128:cr=128 -pix_fmt yuv420p strobe.mp4",
  );
  const strobe =
    "weave --set side=16 --set background=strobe.mp4 --set background.opacity=1 --set background.cover=0";
  const show = await RunningShow.start(strobe.split(" "), { cwd, env, size: "96,54" });
  onTestFinished(() => show.stop());
  const { page: view } = await studio.open(`${show.url}view.html`, TINY);
  await staysInStep(view);
  const [drawn, shown] = await view.evaluate(async () => {
    const [{ player }, context] = [globalThis.somscape, new OffscreenCanvas(1, 1).getContext("2d")];
    const [{ screen }, samples] = [player, [[], []]];
    const present = screen.present.bind(screen);
    screen.present = (picture, time) => {
      const admitted = present(picture, time);
      [picture, screen.canvas].forEach((canvas, i) => {
        context.drawImage(canvas, 0, 0, 1, 1);
        samples[i].push([time, context.getImageData(0, 0, 1, 1).data[1] / 255]);
      });
      return admitted;
    };
    while (samples[0].length < 240) await new Promise(requestAnimationFrame);
    return samples;
  });
  expect(mostFlashes(drawn)).toBeGreaterThan(3);
  expect(mostFlashes(shown)).toBeLessThanOrEqual(3);
});

const framesIn = (folder) =>
  Object.fromEntries(
    readdirSync(join(cwd, folder)).map((name) => [name, readFileSync(join(cwd, folder, name), "base64")]),
  );

test("a set of them all, from the bin, renders again as a take and as a timeline, whole or in parts", async () => {
  const { url } = await startServer(env.SOMSCAPE_WORK);
  const { page, errors } = await studio.open(`${url}?piece=weave&side=16&frame.texture=0`, LAPTOP);
  page.setDefaultTimeout(60_000);
  const ids = [];
  for (const name of ["photo.png", "dancer.mp4", "works", "rows.csv"]) {
    if (name === "works") await chooseFolder(page, join(cwd, name));
    else await giveFile(page, name, readFileSync(join(cwd, name)));
    await soon(async () => (await saveScene(page)).media.map((file) => file.name)).toContain(name);
    ids.push((await saveScene(page)).media.find((file) => file.name === name).id);
  }
  await page.setViewportSize(TINY.viewport);
  await page.evaluate(joinSession);
  const send = (...commands) => page.evaluate((all) => all.forEach(window.send), commands);
  const set = (values) => ({ type: "set", values });
  const reaches = (piece) => soon(() => page.evaluate(() => location.search)).toContain(`piece=${piece}`);
  await send(set({ "bin.pictures": ids.slice(0, 3).join(" ") }), { type: "take", action: "record" });
  const tour = tourOf([...ids.slice(0, 3), "fractal", "text"], ids[3]);
  for (const [i, { source, ...values }] of tour.entries()) {
    const chosen = ids.includes(source) ? { bin: ids.indexOf(source) + 1 } : source && { source };
    await send(set({ ...values, ...chosen }), set({ seed: 9 }), { type: "undo" });
    await send({ type: "store", cue: i + 1, name: "", seconds: 0.1 });
    if (i > 0) await reaches(values.piece);
    await playsOn(page, 6);
  }
  await send(set({ ...tour[0], source: "live", "finish.trails": 0.5 }));
  await page.waitForFunction(() => location.search.includes("source=live"));
  await playsOn(page, 90);
  const cue = tour.map((_, i) => ({ at: i / 4, value: i + 1 }));
  await page.setViewportSize(LAPTOP.viewport);
  writeFileSync(join(cwd, "set.take"), await saveTake(page));
  await send(set({ source: ids[1], "timeline.keys": writeTracks({ cue }) }));
  await showsFile(page, "dancer.mp4");
  writeFileSync(join(cwd, "set.scene"), (await saveScene(page)).bytes);
  expect([errors, await page.locator(".message.problem").allTextContents()]).toEqual([[], []]);
  await page.close();

  const take = "render set.take --size 48x32 --fps 4 --allow-flashes --jobs 1";
  await run(`${take} -o take/%04d.png`);
  const { length } = readdirSync(join(cwd, "take"));
  await run(`${take} --frames ${length - 2}: -o range/%04d.png`);
  expect(framesIn("take")).toMatchObject(framesIn("range"));

  const film = "render set.scene --size 48x32 --fps 8 --seconds 4 --jobs 1";
  await run(`${film} -o whole.mov`);
  await run(`${film} --split 2 -o split.mov`);
  rmSync(join(env.SOMSCAPE_WORK, "clips"), { recursive: true });
  for (const job of [1, 0]) await run(`part split.mov.jobs/${job}.job`);
  await run("join split.mov.jobs/*.part -o split.mov");
  const [whole, split] = ["whole.mov", "split.mov"].map((name) => decodeFrames(join(cwd, name)));
  expect(split.map((frame, i) => difference(frame, whole[i]))).toEqual(whole.map(() => 0));

  const { stderr } = await somscape([...take.split(" "), "-o", "lost/%04d.png"], { cwd, env });
  expect(stderr).toContain('The frames of the clip "dancer.mp4" are missing. Copy clips/');
}, 600_000);

const flagsOf = ({ piece, ...values }) =>
  [piece, ...Object.entries(values).map(([key, value]) => `--set ${key}=${value}`)].join(" ");

test.each([
  { piece: "wake", source: "dancer.mp4" },
  { piece: "ridges", source: "works" },
  { piece: "stain", source: "frames/%04d.png" },
  { piece: "sift", source: "photo.png", ...LAYERED },
  { piece: "valley", source: "fractal" },
  { piece: "alphabet", source: "text" },
  { piece: "table", data: "rows.csv" },
])(
  "$piece makes a still that reopens, and a loop that is the same in a range",
  async ({ piece, ...given }) => {
    const work = `render ${flagsOf({ piece, ...smallest(sketches.get(piece)), ...given })} --size 48x32`;
    const [key, file] = Object.entries(given)[0];
    await run(`${work} --at 0.3 -o still.png`);
    await run(`render still.png --set ${key}=${file} --continue --size 48x32 -o again.png`);
    expect(decodeFrames(join(cwd, "again.png"))).toEqual(decodeFrames(join(cwd, "still.png")));
    const loop = `${work} --loop --at 0.2 --seconds 0.6 --fps 10 --jobs 1`;
    await run(`${loop} -o loop/%d.png`);
    await run(`${loop} --frames 2:5 -o range/%d.png`);
    expect(framesIn("loop")).toMatchObject(framesIn("range"));
  },
);

test("a film of a clip carries on after it is stopped, and is cut into slices with its sound", async () => {
  const film =
    "render weave --set side=16 --source dancer.mp4 --set clip.speed=0.1 --size 48x32 --fps 2 --jobs 1 --codec prores4444";
  await run(`${film} -o whole.mov`);
  const running = somscape([...film.split(" "), "-o", "resumed.mov"], { cwd, env });
  const parts = () => readdirSync(cwd).find((name) => name.includes(".parts-"));
  await expect
    .poll(() => parts() && existsSync(join(cwd, parts(), "0-8")), { timeout: 120_000, interval: 5 })
    .toBe(true);
  running.child.kill("SIGINT");
  await running;
  expect(await run(`${film} -o resumed.mov`)).toContain("Resuming");
  expect(decodeFrames(join(cwd, "resumed.mov"))).toEqual(decodeFrames(join(cwd, "whole.mov")));

  await run(`${film.replace("48x32", "24x32")} --slices 2 --overlap 0 -o wall.mov`);
  const slices = readdirSync(cwd).filter((name) => name.startsWith("wall"));
  const half = (frame, side) => frame.filter((_, i) => Math.floor((i % (4 * 48)) / (4 * 24)) === side);
  const whole = decodeFrames(join(cwd, "whole.mov"));
  const misses = slices.flatMap((name, side) =>
    decodeFrames(join(cwd, name)).map((frame, i) => difference(frame, half(whole[i], side))),
  );
  expect(Math.max(...misses)).toBeLessThan(3);
  expect(slices.map((name) => Math.round(probe(join(cwd, name)).audio.duration))).toEqual([20, 20]);
});

test("a wall's scene takes numbered photos for a collection, and a show draws them from their own files", async () => {
  mkdirSync(join(cwd, "shots"));
  ffmpeg(cwd, "-f lavfi -i testsrc2=s=2400x1600:r=30 -frames:v 3 shots/%d.jpg");
  const wall = "--set move=2 --set heat.cooling=0.5 --set frame.zoom=40";
  await run("render wall --set details=24 --at 0 --size 32x32 -o wall.png");
  await run("render wall.png --source shots --at 0 --size 32x32 -o shots.png");
  expect(readdirSync(env.SOMSCAPE_WORK)).toEqual(["collections"]);

  const show = await RunningShow.start(`wall --source shots ${wall}`.split(" "), { cwd, env });
  onTestFinished(() => show.stop());
  await show.playing();
  const originals = () =>
    performance
      .getEntriesByType("resource")
      .filter(({ name }) => name.includes("original?"))
      .map((each) => each.responseStatus);
  await soon(() => show.evaluate(originals)).toContain(200);
});

test("a photo under a mask is drawn from its full-size copy, and only inside the mask", async () => {
  // Stripes two pixels wide, which the working pixels blur to gray.
  ffmpeg(cwd, "-f lavfi -i color=s=6400x64,format=gray,geq='255*mod(trunc(X/2),2)' -frames:v 1 stripes.png");
  ffmpeg(cwd, "-f lavfi -i color=s=100x2,format=gray,geq='255*lt(X,50)' -frames:v 1 mask.png");
  const picture =
    "stain --source stripes.png --set source.mask=mask.png --set picture=1 --set opacity=0.1 --set grain=0";
  await run(
    `render ${picture} --set source.auto=0 --set frame.zoom=40 --set frame.fit=fit --at 0 --size 320x32 -o a.png`,
  );
  const row = decodeFrames(join(cwd, "a.png"))[0].subarray(4 * 320 * 16, 4 * 320 * 17);
  const contrast = (from, to) => {
    const greens = row.subarray(4 * from, 4 * to).filter((_, i) => i % 4 === 1);
    return Math.max(...greens) - Math.min(...greens);
  };
  expect([contrast(20, 100) > 150, contrast(220, 300) < 4]).toEqual([true, true]);
});

test("a take of a plain sketch on the camera is the same in one browser, in two and in a range", async () => {
  const scene = createScene(sketches, { piece: "wake", source: "panda" });
  const [composition, camera] = [new Composition(new Run(scene, sketches, library)), cameraFrames(4)];
  const moves = Object.fromEntries(camera.map((frame, i) => [25 + 15 * i, () => composition.frame(frame)]));
  moves[20] = () => composition.set({ source: "live", seed: 2 });
  writeFileSync(join(cwd, "set.take"), await recordTake(composition, 90, moves));
  const take = "render set.take --size 48x32 --fps 8 --allow-flashes";
  await run(`${take} --jobs 1 -o one/%d.png`);
  await run(`${take} --jobs 2 -o two/%d.png`);
  await run(`${take} --frames 9: -o range/%d.png`);
  expect(framesIn("two")).toEqual(framesIn("one"));
  expect(framesIn("one")).toMatchObject(framesIn("range"));
});
