import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { decode } from "fast-png";
import { expect, test } from "vitest";
import { sketches } from "../../sketches/index.ts";
import { Run } from "../../src/sketch/run/run.ts";
import { createScene } from "../../src/sketch/run/scene.ts";
import { Composition } from "../../src/composition/composition.ts";
import { ffmpeg } from "../helpers/clips.js";
import { somscape } from "../helpers/command.js";
import { mostFlashes } from "../helpers/flashes.js";
import { paintPicture } from "../helpers/library.js";
import { recordTake } from "../helpers/takes.js";
import { FLAT, RED, workshop } from "../helpers/render.js";
import { decodeFrames } from "../helpers/video.js";

const BLUE = [20, 40, 220];
const library = new Map(
  Object.entries({ red: RED, blue: BLUE }).map(([id, color]) => [id, paintPicture(id, 48, 32, () => color)]),
);

/** A take of a piece that is hidden by the picture behind it. */
function record(ticks, moves) {
  const hidden = { source: "red", background: "red", "background.opacity": 1, "background.cover": 0 };
  const scene = createScene(sketches, { piece: "weave", side: 16, ...hidden });
  return recordTake(new Composition(new Run(scene, sketches, library)), ticks, moves, 14);
}

const colorsIn = (folder) =>
  readdirSync(folder)
    .sort()
    .map((name) => [...decode(readFileSync(`${folder}/${name}`)).data.subarray(0, 3)]);
const near = (color) => color.map((level) => expect.closeTo(level, -0.7));

test("a take renders whole, with its crossfades, master and blackout", async () => {
  const { path, render } = workshop();
  const moves = {
    30: (composition) => composition.set({ piece: "drape", side: 24, background: "blue", crossfade: 1 }),
    100: (composition) => composition.set({ master: 0.5 }),
    130: (composition) => composition.set({ blackout: true }),
  };
  writeFileSync(path("set.take"), await record(180, moves));
  await render("set.take --size 64x36 --fps 2 -o frames/%d.png");
  const [mixed, half] = [RED.map((level, i) => (level + BLUE[i]) / 2), BLUE.map((level) => level / 2)];
  expect(colorsIn(path("frames"))).toEqual([RED, RED, mixed, BLUE, half, [0, 0, 0]].map(near));
});

test("with the room's sound, a take is as long as the performance was, and slows down where that did", async () => {
  const { cwd, path, render } = workshop();
  const moves = {
    40: (_, writer) => (writer.delay += 120),
    70: (composition) => composition.set({ background: "blue" }),
  };
  writeFileSync(path("set.take"), await record(150, moves));
  ffmpeg(cwd, "-f lavfi -i sine=d=5 a.wav");
  async function reds(flags, name) {
    await render(`set.take --size 32x16 --fps 2 --codec hap ${flags}-o ${name}`);
    return decodeFrames(path(name)).map(([red]) => Number(red > 100));
  }
  expect(await reds("", "silent.mov")).toEqual([1, 1, 1, 0, 0]);
  expect(await reds("--audio a.wav --jobs 2 ", "room.mov")).toEqual([1, 1, 1, 1, 1, 1, 1, 0, 0]);
  expect(await reds("--audio a.wav --at 3 ", "end.mov")).toEqual([1, 0, 0]);
});

const flashesIn = (folder) => mostFlashes(colorsIn(folder).map(([red], i) => [(i * 1000) / 30, red / 255]));

test("a take's strobe is limited, to the same frames however it is shared out", async () => {
  const { path, render } = workshop();
  const moves = Array.from(
    { length: 100 },
    (_, tick) => (composition) => composition.set({ blackout: tick % 8 < 4 }),
  );
  writeFileSync(path("set.take"), await record(100, moves));
  await render("set.take --size 32x18 --jobs 1 -o one/%03d.png");
  expect(flashesIn(path("one"))).toBeGreaterThanOrEqual(2);
  expect(flashesIn(path("one"))).toBeLessThanOrEqual(3);
  await render("set.take --size 32x18 --jobs 2 --frames 9: -o two/%03d.png");
  expect(colorsIn(path("two"))).toEqual(colorsIn(path("one")).slice(9));
});

test("a music video's flashes are limited, in jobs too, unless they are allowed", async () => {
  const { cwd, path, render } = workshop();
  const bursts = "aevalsrc='(2*random(0)-1)*lt(mod(t,0.2),0.04)':d=2";
  ffmpeg(cwd, `-f lavfi -i ${bursts} a.wav`);
  const route = ["target=master", "from=onset", "depth=-1", "release=0.15"].map(
    (each) => `--set sound.3.${each}`,
  );
  const flags = `${FLAT} --audio a.wav ${route.join(" ")} --codec hap`;
  const flashesOf = (name) =>
    mostFlashes(decodeFrames(path(name)).map(([red], i) => [(i * 1000) / 30, red / 255]));
  await render(`${flags} --allow-flashes -o raw.mov`);
  expect(flashesOf("raw.mov")).toBeGreaterThan(3);
  expect(await render(`${flags} --split 2 -o a.mov`)).toContain("The flash limiter holds back");
  for (const line of [
    "part a.mov.jobs/0.job",
    "part a.mov.jobs/1.job",
    "join a.mov.jobs/0.part a.mov.jobs/1.part -o a.mov",
  ])
    expect(await somscape(line.split(" "), { cwd })).toMatchObject({ code: 0 });
  expect(flashesOf("a.mov")).toBeLessThanOrEqual(3);
});

test("a take that diverges names the tick, and flags that would change it are refused", async () => {
  const { path, start } = workshop();
  const unlogged = (composition) => composition.run.set({ fold: 1 });
  writeFileSync(path("set.take"), await record(150, { 90: unlogged }));
  for (const [flags, message] of [
    ["--size 32x18 --fps 4", '"set.take" diverges at tick 120'],
    ["--set fold=1", "--set does not apply to a take"],
    ["--at 2 --seconds 1", "only 2.50 seconds long"],
  ]) {
    const { code, stderr } = await start(`set.take ${flags} -o set.webm`);
    expect([code, stderr]).toEqual([1, expect.stringContaining(message)]);
  }
  expect(readdirSync(path("."))).not.toContain("set.webm");
});
