import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { clipOf } from "../../src/sources/clip.ts";
import { rasterOfFrame, setSegmentReader } from "../../src/sources/frames.ts";
import { clicksIn, ffmpeg } from "../helpers/clips.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { chooseFolder, giveFile, LAPTOP, playsOn, saveScene, showsFile } from "../helpers/controls.js";
import { drawsOn, openOffline } from "../helpers/site.js";
import { useStudio } from "../helpers/studio.js";
import { probe } from "../helpers/video.js";
import { savedRecording } from "../helpers/work.js";

const studio = useStudio();
const SMALL = "?piece=weave&side=16&frame.texture=0";
const [LEFT, RIGHT] = [
  [180, 60, 70],
  [60, 110, 160],
];
/** Ten frames, with `LEFT` beside `RIGHT`. */
const HALVES = "-f lavfi -i color=0xb43c46:s=48x32:r=25:d=0.4,format=gbrp,pad=96:32:color=0x3c6ea0";
const TO_HLG = "zscale=tin=bt709:pin=bt709:t=arib-std-b67:p=bt2020:m=bt2020nc:npl=203,format=yuv420p10le";
const HEVC = "-c:v libx265 -x265-params log-level=none -preset ultrafast -tag:v hvc1";

let cwd;
beforeEach(() => {
  cwd = temporaryFolder();
  vi.stubEnv("SOMSCAPE_WORK", join(cwd, "work"));
  setSegmentReader((path) => readFileSync(join(cwd, "work", path)));
});
afterEach(() => vi.unstubAllEnvs());

const give = (page, name) => giveFile(page, name, readFileSync(join(cwd, name)));
/** The studio, frozen and paused, so that the processor is free for the clips. */
async function openStill() {
  const opened = await studio.open(SMALL, LAPTOP);
  opened.page.setDefaultTimeout(120_000);
  await playsOn(opened.page, 1);
  for (const key of ["z", "Space"]) await opened.page.keyboard.press(key);
  return opened;
}

const says = (page, text) => page.locator(".message", { hasText: text }).waitFor();

test("clips as phones, cameras and editors write them come in upright, in their own colors and at their own times", async () => {
  ffmpeg(cwd, `${HALVES} -pix_fmt yuv420p -movflags +faststart h264.mp4`);
  ffmpeg(cwd, `${HALVES} -vf ${TO_HLG} ${HEVC} hdr.mov`);
  ffmpeg(cwd, `${HALVES} -vf select='lt(n,2)+eq(n,9)' -fps_mode vfr -pix_fmt yuv420p variable.webm`);
  ffmpeg(cwd, `${HALVES} -vf colorkey=0x3c6ea0 -c:v prores_ks -pix_fmt yuva444p10le keyed.mov`);
  ffmpeg(cwd, `${HALVES} -vf split[a][b];[a]palettegen[p];[b][p]paletteuse moving.gif`);
  // A quarter turn, as a phone that is held upright writes it in the track's matrix.
  const turned = readFileSync(join(cwd, "h264.mp4"));
  [0, 1, 0, -1, 0].forEach((value, i) =>
    turned.writeInt32BE(value << 16, turned.indexOf("tkhd") + 44 + 4 * i),
  );
  writeFileSync(join(cwd, "upright.mp4"), turned);

  const { page, errors } = await openStill();
  const tenFrames = [0, 40, 80, 120, 160, 200, 240, 280, 320, 360];
  const cases = {
    "h264.mp4": {},
    "upright.mp4": { size: [32, 96] },
    "hdr.mov": {},
    "variable.webm": { times: [0, 40, 360] },
    "keyed.mov": { last: [0, 0, 0, 0] },
    "moving.gif": {},
  };
  for (const [name, { size = [96, 32], times = tenFrames, last = [...RIGHT, 255] }] of Object.entries(
    cases,
  )) {
    await give(page, name);
    await showsFile(page, name);
    const [media] = (await saveScene(page)).media;
    const { width, height, rgba } = rasterOfFrame({ media, index: 1 });
    expect([width, height], name).toEqual(size);
    expect(clipOf(media).times, name).toEqual(times);
    // The halves are equally light, and the key leaves only one.
    expect(clipOf(media).colored, name).toBe(name !== "keyed.mov");
    const corners = [...rgba.subarray(0, 4), ...rgba.subarray(-4)];
    [...LEFT, 255, ...last].forEach((level, i) => expect(Math.abs(corners[i] - level), name).toBeLessThan(7));
  }

  for (const name of ["h264.mp4", "hdr.mov", "variable.webm", "moving.gif"]) {
    const bytes = readFileSync(join(cwd, name));
    await giveFile(
      page,
      `cut ${name}`,
      bytes.subarray(0, /mov$|webm$/.test(name) ? 0.8 * bytes.length : -20),
    );
    await says(page, `Cannot use "cut ${name}": it is cut short or damaged`);
  }
  ffmpeg(cwd, "-f lavfi -i color=s=16x16:r=1/600:d=4200 long.mp4");
  await give(page, "long.mp4");
  await says(page, "at 70 minutes it is over the limit of 60 minutes");
  await showsFile(page, "moving.gif");
  expect(errors).toEqual([]);
});

test("a recording carries a clip's sound, a scene asks for a missing clip by name, and a site carries its frames", async () => {
  const click = "aevalsrc='0.8*sin(6000*t)*between(t,0.2,0.24)':d=0.4";
  ffmpeg(cwd, `${HALVES} -f lavfi -i ${click} -pix_fmt yuv420p dancer.mp4`);
  const { page } = await studio.open(SMALL, LAPTOP);
  await give(page, "dancer.mp4");
  await showsFile(page, "dancer.mp4");
  for (const format of ["webm", "prores"]) {
    await page.getByRole("button", { name: "Record" }).press("Enter");
    const dialog = page.getByRole("dialog");
    for (const side of ["width", "height"]) await dialog.locator(`[name=${side}]`).fill("64");
    await dialog.locator("[name=format]").selectOption(format);
    await dialog.getByRole("button", { name: "Record" }).click();
    const { path } = await savedRecording(page);
    expect(probe(path).video.nb_read_frames).toBe("12");
    expect(clicksIn(cwd, path)).toEqual([expect.closeTo(0.2, 1.5)]);
  }
  const saved = await saveScene(page);
  writeFileSync(join(cwd, "dancer.scene"), saved.bytes);

  const env = { SOMSCAPE_WORK: join(cwd, "work") };
  const built = await somscape(["build", "dancer.scene", "-o", "site"], { cwd, env });
  expect(built.code, built.stderr).toBe(0);
  rmSync(join(cwd, "work"), { recursive: true });
  const site = await openOffline(studio, join(cwd, "site"), "");
  await drawsOn(site.page);
  expect([site.errors, site.refused]).toEqual([[], []]);
  await site.page.close();

  await page.close();
  const other = await studio.open(`${SMALL}&seed=7`, LAPTOP);
  await give(other.page, "dancer.scene");
  await says(other.page, 'The frames of the clip "dancer.mp4" are missing. Drop it in');
  await give(other.page, "dancer.mp4");
  await showsFile(other.page, "dancer.mp4");
  await playsOn(other.page);
  expect((await saveScene(other.page)).scene.seed).toBe(saved.scene.seed);
});

test("a folder of numbered frames is a clip, and numbered photos are a collection", async () => {
  const { page } = await openStill();
  const pictures = {
    frames: "testsrc2=s=64x48:r=30:d=0.4",
    photos: "color=red:s=32x32:r=10:d=0.4,hue=H=2*n",
  };
  for (const [name, input] of Object.entries(pictures)) {
    mkdirSync(join(cwd, name));
    ffmpeg(cwd, `-f lavfi -i ${input} ${name}/shot%d.png`);
    await chooseFolder(page, join(cwd, name));
    await showsFile(page, name);
    const [media] = (await saveScene(page)).media;
    expect(clipOf(media)?.times.length).toBe(name === "frames" ? 12 : undefined);
  }
});

test("Cancel ends a clip's import and leaves none of it, and the same file can be given again", async () => {
  const { page, context, errors } = await openStill();
  ffmpeg(cwd, "-f lavfi -i testsrc2=s=64x48:r=30:d=3 long.webm");
  // The import cannot finish while its last request is held.
  await context.route("**/clips/clip?*", () => {});
  const finishing = context.waitForEvent("request", (request) => request.url().includes("/clips/clip?"));
  await give(page, "long.webm");
  await finishing;
  const stored = () => readdirSync(join(cwd, "work/clips"));
  expect(stored()).toHaveLength(1);
  await page.getByRole("button", { name: "Cancel" }).click();
  await says(page, "The import was canceled.");
  expect(stored()).toEqual([]);
  expect(await page.locator(".message.task, .message.problem").count()).toBe(0);

  await context.unroute("**/clips/clip?*");
  await give(page, "long.webm");
  await showsFile(page, "long.webm");
  expect(errors).toEqual([]);
});
