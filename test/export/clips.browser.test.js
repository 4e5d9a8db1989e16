import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { clicksIn, ffmpeg } from "../helpers/clips.js";
import { somscape, temporaryFolder } from "../helpers/command.js";
import { workshop } from "../helpers/render.js";
import { decodeFrames, meanColor, probe } from "../helpers/video.js";

/** Makes a dark clip with a white frame and a click every so many frames, from frame `first` on. */
function makeClaps(cwd, name, { rate, seconds, first, every }) {
  const picture = `color=s=32x32:r=${rate}:d=${seconds},geq=lum='if(eq(mod(N,${every}),${first}),235,40+mod(N,20))':cb=128:cr=128`;
  const sound = `aevalsrc='0.8*sin(6000*t)*between(mod(t*${rate},${every}),${first},${first + 1})':s=44100:d=${seconds}`;
  ffmpeg(cwd, `-f lavfi -i ${picture} -f lavfi -i ${sound} -pix_fmt yuv420p ${name}`);
}

const flashesIn = (file, fps) =>
  decodeFrames(file).flatMap((frame, i) => (meanColor(frame)[0] > 200 ? i / fps : []));
/** A small weave on a clip. */
const on = (clip) => `weave --source ${clip} --set side=16 --size 32x32`;
/** Shows the clip itself, from behind the piece. */
const showing = (clip) => `--set background=${clip} --set background.opacity=1 --set background.cover=0`;

test("a render is as long as its clip, and after a minute its picture and its sound are within a frame", async () => {
  const { cwd, path, render } = workshop();
  makeClaps(cwd, "claps.mp4", { rate: "30000/1001", seconds: 61, first: 15, every: 900 });
  await render(`${on("claps.mp4")} ${showing("claps.mp4")} --fps 29.97 --allow-flashes --jobs 1 -o out.mp4`);
  const fps = 30000 / 1001;
  expect(probe(path("out.mp4")).video.nb_read_frames).toBe(probe(path("claps.mp4")).video.nb_read_frames);
  const [flashes, clicks] = [flashesIn(path("out.mp4"), fps), clicksIn(cwd, "out.mp4")];
  expect(flashes).toEqual([15, 915, 1815].map((frame) => frame / fps));
  expect(clicks).toHaveLength(3);
  clicks.forEach((click, i) => expect(Math.abs(click - flashes[i])).toBeLessThan(0.25 / fps));
  expect(readdirSync(cwd).sort()).toEqual(["claps.mp4", "out.mp4", "red.png"]);
});

test("jobs carry their frames to a machine without the clip, and join into the film of one pass, with its sound", async () => {
  const { cwd, path, render } = workshop();
  const env = { SOMSCAPE_WORK: temporaryFolder() };
  makeClaps(cwd, "claps.mp4", { rate: 30, seconds: 6, first: 15, every: 30 });
  // The speed goes from 1 to 3, so only playing tells which frames and which sound belong to a moment.
  const keys = JSON.stringify({
    "clip.speed": [
      { at: 0, value: 1 },
      { at: 1, value: 3 },
    ],
  });
  const film = `${on("claps.mp4")} ${showing("claps.mp4")} --set background.cover=0.1 --set clip.from=1 --set timeline.keys=${keys} --seconds 1.5 --fps 60 --allow-flashes`;
  await render(`${film} -o whole.mov`, [], env);
  await render(`${film} --split 2 -o split.mov`, [], env);
  for (const command of [
    "part split.mov.jobs/1.job",
    "part split.mov.jobs/0.job",
    "join split.mov.jobs/*.part -o split.mov",
  ]) {
    const { code, stderr } = await somscape(command.split(" "), { cwd });
    expect(code, stderr).toBe(0);
  }
  expect(decodeFrames(path("split.mov"))).toEqual(decodeFrames(path("whole.mov")));
  const flashes = flashesIn(path("split.mov"), 60).filter((time, i, all) => !(time - all[i - 1] < 0.1));
  const clicks = clicksIn(cwd, "split.mov");
  expect([flashes.length, clicks.length]).toEqual([3, 3]);
  clicks.forEach((click, i) => expect(Math.abs(click - flashes[i])).toBeLessThan(1 / 60));
});
