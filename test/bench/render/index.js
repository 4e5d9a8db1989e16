// A whole `somscape render` beside an older release's, of that release's default scenes:
//
//   SOMSCAPE_RELEASE=../somscape-0.1.0 npm run bench -- render [piece…] [seconds=4] [rounds=1]
//
// The folder holds a built release. The film is 1080p at 30 frames a second, from second 8. The two take turns, and each one's median round counts.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";
import { PACKAGE_ROOT } from "../../../src/server/server.ts";
import { timeNode } from "../time.js";

const PIECES = "weave thread veil drape glass palette valley stain tidy alphabet".split(" ");
const words = process.argv.slice(2);
const named = PIECES.filter((piece) => words.includes(piece));
const { seconds = "4", rounds = "1" } = Object.fromEntries(words.map((word) => word.split("=")));
const judged = Math.floor(15 * seconds);

/** In decibels over red, green and blue, between one frame of a file and a PNG. */
function psnr(file, frame, truth) {
  const graph = `[0]select=eq(n\\,${frame}),scale=flags=accurate_rnd+full_chroma_int,format=rgb24,setpts=0[a];[1]format=rgb24,setpts=0[b];[a][b]psnr`;
  const flags = ["-i", file, "-i", truth, "-lavfi", graph, "-f", "null", "-"];
  const { stderr } = spawnSync(needProgram(FFMPEG, "The benchmark"), flags, { encoding: "utf8" });
  return Number(Number(/average:([\d.]+)/.exec(stderr)?.[1] ?? Infinity).toFixed(1));
}

async function compare(piece, folder) {
  const render = (root, flags) =>
    timeNode([resolve(root, "dist/cli.js"), "render", "-q", ...flags.split(" ")], folder);
  await render(process.env.SOMSCAPE_RELEASE, `${piece} --at 0 --size 64x36 -o ${piece}.png`);
  const film = `${piece}.png --at 8 --seconds ${seconds}`;
  const roots = [process.env.SOMSCAPE_RELEASE, PACKAGE_ROOT];
  const timed = roots.map(() => []);
  for (let round = 0; round < Number(rounds); round++)
    for (const [i, root] of roots.entries())
      timed[i].push(await render(root, `${film} -o ${piece}-${i}.mp4`));
  const passes = [];
  for (const [i, root] of roots.entries()) {
    const name = `${piece}-${i}`;
    const times = timed[i].sort((a, b) => a.wall - b.wall)[timed[i].length >> 1];
    await render(root, `${film} --frames ${judged}:${judged + 1} -o ${name}/%05d.png`);
    const frame = join(folder, name, `${String(judged).padStart(5, "0")}.png`);
    passes.push({ ...times, frame, psnr: psnr(join(folder, `${name}.mp4`), judged, frame) });
  }
  const [then, now] = passes;
  const both = (key) => `${then[key].toFixed(1)} → ${now[key].toFixed(1)}`;
  return {
    seconds: both("wall"),
    "times as fast": +(then.wall / now.wall).toFixed(2),
    "CPU seconds": both("cpu"),
    "by CPU time": +(then.cpu / now.cpu).toFixed(2),
    "PSNR dB": both("psnr"),
    "between drawings, dB": psnr(now.frame, 0, then.frame),
  };
}

if (!process.env.SOMSCAPE_RELEASE)
  console.log("Skipped: set SOMSCAPE_RELEASE to the folder of a built release.");
else {
  const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));
  const rows = {};
  try {
    for (const piece of named.length > 0 ? named : PIECES) rows[piece] = await compare(piece, folder);
  } finally {
    console.table(rows);
    rmSync(folder, { recursive: true });
  }
}
