// Export speed against stock ccapture.js 2 and against the limit: `npm run bench -- export [1080p] [4K] [memory]`.
import { execFileSync } from "node:child_process";
import { constants, mkdtempSync, rmSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { launchBrowser } from "../../../src/server/browser.ts";
import { FFMPEG, needProgram } from "../../../src/server/programs.ts";
import { PACKAGE_ROOT, serve } from "../../../src/server/server.ts";
import { timeNode } from "../time.js";
import { buildPage } from "../../helpers/build-page.js";

const SHOTS = {
  "1080p": { width: 1920, height: 1080, frames: 60 },
  "4K": { width: 3840, height: 2160, frames: 24 },
};
const PIECES = ["weave", "light"];
/** The passes that make a file. */
const FILMED = ["stock", "matched", "somscape"];
/** Every so many frames, one is compared with its lossless self. */
const JUDGE_EVERY = 8;

const named = [...Object.keys(SHOTS), "memory"].filter((name) => process.argv.includes(name));
const wanted = (name) => named.length === 0 || named.includes(name);
const ffmpeg = needProgram(FFMPEG, "The benchmark");
const folder = mkdtempSync(join(tmpdir(), "somscape-bench-"));

const peakMegabytes = async (flags) =>
  Math.round((await timeNode([join(PACKAGE_ROOT, "dist/cli.js"), "render", "-q", ...flags])).megabytes);

function decode(name, filter = "null") {
  const rgb = [
    "-vf",
    filter,
    "-vsync",
    "passthrough",
    "-sws_flags",
    "accurate_rnd+full_chroma_int",
    "-pix_fmt",
    "rgb24",
  ];
  return execFileSync(ffmpeg, ["-v", "error", "-i", join(folder, name), ...rgb, "-f", "rawvideo", "-"], {
    maxBuffer: 2 ** 30,
  });
}

/** In decibels, over red, green and blue. */
function psnr(name, judged) {
  const video = decode(name, `select='${judged.map((frame) => `eq(n,${frame})`).join("+")}'`);
  const truth = Buffer.concat(judged.map((frame) => decode(`${frame}.png`)));
  if (video.length !== truth.length) throw new Error(`${name} lacks frames.`);
  let squares = 0;
  for (let i = 0; i < truth.length; i++) squares += (video[i] - truth[i]) ** 2;
  return 10 * Math.log10((255 ** 2 * truth.length) / squares);
}

async function measure(url, piece, shot) {
  const browser = await launchBrowser();
  try {
    const session = await browser.newBrowserCDPSession();
    const cpu = async () =>
      (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce(
        (sum, { cpuTime }) => sum + cpuTime,
        0,
      );
    const page = await browser.newPage();
    await page.goto(url);
    const judged = Array.from(
      { length: Math.floor(shot.frames / JUDGE_EVERY) },
      (_, i) => (i + 1) * JUDGE_EVERY - 1,
    );
    await page.evaluate((job) => window.bench.prepare(job), { ...shot, piece, judged, fps: 30, at: 6 });

    const passes = {};
    for (const pass of ["draw", "encode", ...FILMED]) {
      const [cpuBefore, before] = [await cpu(), performance.now()];
      await page.evaluate((name) => window.bench[name](), pass);
      passes[pass] = {
        fps: (1000 * shot.frames) / (performance.now() - before),
        cpu: (1000 * ((await cpu()) - cpuBefore)) / shot.frames,
      };
    }
    for (const pass of FILMED) {
      const bits = 8 * statSync(join(folder, `${pass}.mp4`)).size;
      Object.assign(passes[pass], {
        psnr: psnr(`${pass}.mp4`, judged),
        mbits: (bits * 30) / shot.frames / 1e6,
      });
    }
    return passes;
  } finally {
    await browser.close();
    for (const name of FILMED) rmSync(join(folder, `${name}.mp4`), { force: true });
  }
}

function report(title, passes) {
  const { draw, encode, stock, somscape } = passes;
  const limit = 1 / (1 / draw.fps + 1 / encode.fps);
  const round = (value) => value && Number(value.toFixed(1));
  const rows = Object.entries(passes).map(([name, { fps, cpu, psnr, mbits }]) => [
    name,
    {
      "frames/s": round(fps),
      "CPU ms/frame": round(cpu),
      ...(psnr && { "PSNR dB": round(psnr), "Mbit/s": round(mbits) }),
    },
  ]);
  console.log(
    `\n${title}: ${Math.round((100 * somscape.fps) / limit)}% of the limit of ${round(limit)} frames/s, ${(somscape.fps / stock.fps).toFixed(2)}× stock ccapture.js`,
  );
  console.table(Object.fromEntries(rows));
}

async function reportMemory() {
  console.log("\nPeak memory of somscape render at 720p, in MB");
  const rows = {};
  for (const codec of ["h264", "x264"]) {
    const flags = `weave --set side=24 --size 720p --codec ${codec}`.split(" ");
    const peak = (seconds) => peakMegabytes([...flags, "--seconds", seconds, "-o", join(folder, "a.mp4")]);
    const [short, long] = [await peak("1"), await peak("10")];
    rows[codec] = { "1 s": short, "10 s": long, ratio: Number((long / short).toFixed(2)) };
  }
  console.table(rows);
}

async function write(request, response, { searchParams }) {
  const position = Number(searchParams.get("position"));
  const name = searchParams.get("name");
  const file = await open(
    join(folder, name),
    name.endsWith(".png") ? "w" : constants.O_RDWR | constants.O_CREAT,
  );
  await file.write(await buffer(request), { position }).finally(() => file.close());
  response.end();
}

const root = await buildPage("test/bench/export");
const served = await serve({ root, routes: { "POST /write": write } });
try {
  for (const piece of PIECES) {
    for (const [name, shot] of Object.entries(SHOTS).filter(([name]) => wanted(name)))
      report(`${piece}, ${name}`, await measure(served.url, piece, shot));
  }
  if (process.platform === "linux" && wanted("memory")) await reportMemory();
} finally {
  await served.close();
  rmSync(folder, { recursive: true });
}
