import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { join as joinParts } from "../../src/export/node/join.ts";
import { writeTag } from "../../src/export/node/part-file.ts";
import { clicksIn, ffmpeg } from "../helpers/clips.js";
import { temporaryFolder } from "../helpers/command.js";

test("ranges of frames that hold a clip's sound join with it in step", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const cwd = temporaryFolder();
  const paths = [0, 15].map((from) => {
    const tag = writeTag({ work: "film", codec: "x264", fps: 30, frames: 30, from, to: from + 15 });
    const inputs =
      "-f lavfi -i color=s=16x16:r=30:d=0.5 -f lavfi -i aevalsrc='0.8*sin(6000*t)*between(t,0.2,0.24)':d=0.5";
    ffmpeg(cwd, `${inputs} -pix_fmt yuv420p -metadata comment=${tag} ${from}.mp4`);
    return join(cwd, `${from}.mp4`);
  });
  await joinParts(paths.toReversed(), { output: join(cwd, "film.mp4") });
  expect(clicksIn(cwd, "film.mp4")).toEqual([expect.closeTo(0.2, 2), expect.closeTo(0.7, 2)]);
});
