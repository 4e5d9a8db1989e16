import { readFileSync, writeFileSync } from "node:fs";
import { decode } from "@msgpack/msgpack";
import { expect, test } from "vitest";
import { somscape } from "../helpers/command.js";
import { SMALL, workshop } from "../helpers/render.js";
import { decodeFrames } from "../helpers/video.js";

const FILM = `${SMALL} --fps 6 --seconds 1`;

test("a job and ranges of frames join into the whole film, and nothing else joins", async () => {
  const { cwd, path, render } = workshop();
  const run = (line) => somscape(line.split(" "), { cwd });
  await render(`${FILM} -o whole.mov`);
  await render(`${FILM} -o film.mov --split 3`);
  await render(`${FILM} -o start.mov --frames 0:2`);
  await render(`${FILM} -o end.mov --frames 4:6`);
  await render(`${FILM} -o other.mov --frames 2:4 --seed 2`);
  expect((await run("part film.mov.jobs/1.job")).code).toBe(0);

  // No shell expands this star, as none does on Windows.
  writeFileSync(path("film.mov.jobs/._1.part"), "what macOS leaves on a USB stick");
  expect((await run("join end.mov film.mov.jobs/*.part start.mov -o film.mov")).code).toBe(0);
  expect(decodeFrames(path("film.mov"))).toEqual(decodeFrames(path("whole.mov")));

  const good = readFileSync(path("film.mov"));
  for (const [parts, cause] of [
    ["start.mov end.mov", "frames 2:4 are missing"],
    ["start.mov film.mov.jobs/1.part", "frames 4:6 of the whole are missing"],
    ["whole.mov end.mov", "overlap"],
    ["start.mov other.mov end.mov", "different scenes"],
    ["start.mov film.mov", "is also an input"],
    ["start.mov lost.mov", "no such file"],
  ]) {
    expect(await run(`join ${parts} -o film.mov`)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
  }
  expect(readFileSync(path("film.mov"))).toEqual(good);

  await run("join start.mov film.mov.jobs/1.part --partial -o short.mov");
  expect(decodeFrames(path("short.mov"))).toHaveLength(4);
});

test("a farm's hosts cannot be flags or commands", async () => {
  const { start } = workshop();
  for (const hosts of ["-V", "a;b", ""]) {
    const { stderr } = await start(`${FILM} -o a.mp4`, [`--farm=${hosts}`]);
    expect(stderr).toContain("--farm takes hosts as ssh names them");
  }
});

test("parts from an earlier split or from other graphics do not join, and a damaged job is refused", async () => {
  const { cwd, path, render } = workshop();
  const run = (line) => somscape(line.split(" "), { cwd });
  const refusal = (cause) => ({ code: 1, stderr: expect.stringContaining(cause) });
  const joinAll = () => run("join a.mp4.jobs/0.part a.mp4.jobs/1.part -o a.mp4");
  await render(`${FILM} -o a.mp4 --split 2`);
  const [best] = await Promise.all([
    run("part a.mp4.jobs/0.job"),
    run("part a.mp4.jobs/1.job --browser-flag=--use-angle=swiftshader"),
  ]);
  expect(await joinAll()).toMatchObject(
    best.stderr.includes("SwiftShader") ? { code: 0 } : refusal("and swiftshader"),
  );

  await render(`${FILM} -o a.mp4 --split 2 --seed 2`);
  expect(await joinAll()).toMatchObject(refusal('0.part" is left from an earlier split'));

  const job = readFileSync(path("a.mp4.jobs/1.job"));
  job[job.indexOf(decode(job).checkpoint) + 1000] ^= 1;
  writeFileSync(path("a.mp4.jobs/1.job"), job);
  expect(await run("part a.mp4.jobs/1.job")).toMatchObject(refusal('1.job" is damaged'));
});
