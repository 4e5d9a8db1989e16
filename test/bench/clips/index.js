// What a clip costs as it grows: `npm run bench -- clips`. It needs 2 GB of disk.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";
import { ffmpeg } from "../../helpers/clips.js";
import { timeNode } from "../time.js";

const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
process.env.SOMSCAPE_WORK = join(folder, "work");

async function measure(name, flags) {
  const command = `render weave -q --set side=16 --size 64x36 -o out.png ${flags}`.split(" ");
  const { wall, cpu, megabytes } = await timeNode([join(PACKAGE_ROOT, "dist/cli.js"), ...command], folder);
  console.log(`| ${name} | ${wall.toFixed(1)} s | ${cpu.toFixed(1)} s | ${Math.round(megabytes)} MB |`);
}

/** Imports a clip of H.264 with sound that repeats two seconds. A low frame rate keeps a long one of 4K quick. */
async function measureImport(name, size, fps, minutes) {
  const encoding = "-c:v libx264 -preset ultrafast -pix_fmt yuv420p";
  ffmpeg(folder, `-f lavfi -i testsrc2=s=${size}:r=${fps}:d=2 ${encoding} loop.mp4`);
  const sound = `-f lavfi -i sine=r=48000:d=${60 * minutes} -c:a pcm_s16le -ac 2`;
  ffmpeg(folder, `-stream_loop ${30 * minutes - 1} -i loop.mp4 ${sound} -c:v copy clip.mov`);
  await measure(`Import ${minutes} min of ${name} at ${fps} frames/s`, "--source clip.mov --at 0");
}

try {
  console.log("| Work | Time | Processor | Peak memory |\n| --- | --- | --- | --- |");
  await measureImport("1080p", "1920x1080", 30, 1);
  for (const minutes of [1, 10]) await measureImport("4K", "3840x2160", 2, minutes);
  for (const minutes of [1, 10])
    await measure(
      `Play through ${minutes} min of it`,
      `--source clip.mov --set clip.speed=8 --at ${(60 * minutes) / 8}`,
    );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
