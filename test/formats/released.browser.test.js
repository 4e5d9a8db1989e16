// If one of these fails, work that artists saved with version 0.1.0 no longer opens or no longer looks the same.
// Undo the change, or add a migration. Never draw the reference frames again.
import { copyFileSync, mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { encode } from "fast-png";
import { expect, onTestFinished, test } from "vitest";
import { loadBrowserStorage } from "../helpers/browser-storage.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { LAPTOP, showsFile } from "../helpers/controls.js";
import { openPerform } from "../helpers/perform.js";
import { distance, halve, HEIGHT, LOOKS, readFrames } from "../helpers/released.js";
import { referenceFrames, SAMPLES, WIDTH } from "../helpers/released.js";
import { RunningShow } from "../helpers/show.js";
import { useStudio } from "../helpers/studio.js";
import { decodeFrames } from "../helpers/video.js";

/** The takes' lines are thinner than a pixel, where renderers differ most, and the job's part is H.264. */
const toleranceOf = (name) => (/^(take|job)/.test(name) ? 8 : 4);

function expectLook(name, frames) {
  const reference = referenceFrames(name);
  const distances = reference.map((frame, i) => distance(frame, frames[i]));
  if (Math.max(...distances) <= toleranceOf(name)) return;
  const path = join(mkdtempSync(join(tmpdir(), "somscape-look-")), `${name}.png`);
  const data = Buffer.concat(reference.flatMap((frame, i) => [frame, frames[i]]));
  writeFileSync(path, encode({ width: WIDTH, height: 2 * HEIGHT * frames.length, channels: 3, data }));
  const levels = distances.map((each) => each.toFixed(2)).join(", ");
  expect.fail(`The frames differ by ${levels} levels. ${path} has each old frame above the new one.`);
}

test.for(LOOKS.map((look) => [look.name, look]))("%s looks as it did", async ([name, { args, frames }]) => {
  const folder = temporaryFolder();
  const { code, stderr } = await somscape(["render", ...args, "-o", join(folder, "%d.png")], {
    cwd: SAMPLES,
  });
  expect(code, stderr).toBe(0);
  expectLook(name, readFrames(folder, frames));
});

test("a job renders its frames", async () => {
  const cwd = temporaryFolder();
  copyFileSync(join(SAMPLES, "weave-cues.job"), join(cwd, "1.job"));
  const { code, stderr } = await somscape(["part", "1.job"], { cwd });
  expect(code, stderr).toBe(0);
  const frames = decodeFrames(join(cwd, "1.part")).map((data) => halve({ data }));
  expectLook("job", [frames[0], frames[4]]);
});

test("a playlist goes on from the entry that its checkpoint names", async () => {
  const cwd = temporaryFolder();
  const playlist = join(SAMPLES, "playlist/gallery.yaml");
  const { stdout } = await somscape(["show", playlist, "--check"], { cwd });
  expect(stdout).toMatch(
    /glass.scene: 3 s.*\nweave \(silk, bird.png\).*black\nglass \(Welcome\).*\nthread.*\n.*2 mappings/,
  );

  mkdirSync(join(cwd, "state"));
  copyFileSync(join(SAMPLES, "playlist/latest.checkpoint"), join(cwd, "state/latest.checkpoint"));
  const show = await RunningShow.start([playlist, "--patience", "60"], { cwd });
  onTestFinished(() => show.stop());
  await show.playing();
  expect(show.log).toMatch(/Resumed weave/);
  expect(show.log).not.toMatch(/glass\.scene|damaged/);
});

const studio = useStudio();

test("the browser's storage gives back the work, its cues and its takes", async () => {
  const { page, context } = await studio.open("about:blank", LAPTOP);
  await loadBrowserStorage(context, studio.url);
  await page.goto(studio.url);
  await showsFile(page, "bird.png");
  await openPerform(page, "Cues", "Takes");
  expect(await page.getByLabel("Name of cue 2", { exact: true }).inputValue()).toBe("Window");
  await expect.poll(() => page.getByTitle(/^Save the take/).count(), { timeout: 30_000 }).toBe(2);
});
