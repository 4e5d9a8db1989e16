// A million ticks and a thousand changes of piece in the real `somscape show`, as fast as they will go:
//
//   npm run bench -- soak            every piece at its defaults, 1280x720, a frame every 10 ticks
//   npm run bench -- soak --light    small lattices, 256x144, a frame every 200 ticks
//   npm run bench -- soak minutes=30 ends after so long, with a row for each round of the playlist
//   npm run bench -- soak ticks=60   a frame every 60 ticks, for a machine with no GPU
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stringify } from "yaml";
import { sketches } from "../../../sketches/index.ts";
import { launchBrowser } from "../../../src/server/browser.ts";
import { graphicsSetups } from "../../../src/server/graphics.ts";
import { ffmpeg } from "../../helpers/clips.js";
import { RunningShow, wavesPng } from "../../helpers/show.js";
import { LIGHT } from "./light.js";

const [TICKS, CHANGES, ROWS] = [1_000_000, 1000, 12];
const light = process.argv.includes("--light");
const option = (name, usual) => Number(new RegExp(`${name}=(\\d+)`).exec(process.argv.join())?.[1] ?? usual);
const size = light ? "256,144" : "1280,720";
const [ticksAFrame, minutes] = [option("ticks", light ? 200 : 10), option("minutes", Infinity)];

/** Runs in the page: steps after each frame in place of the clock, and halts at the end of each row. */
function hurry(batch) {
  const { player } = somscape;
  const soak = (globalThis.soak = { changes: 0, goal: 0 });
  const [onFrame, onMessage] = [player.onFrame, somscape.onMessage];
  player.playing = false;
  somscape.onMessage = (news) => {
    if (news.type === "started") soak.changes++;
    onMessage(news);
  };
  player.onFrame = () => {
    onFrame();
    if (soak.changes < soak.goal && !somscape.changing) for (let i = 0; i < batch; i++) player.step();
  };
  // Enough frames for the watchdog, while it is halted.
  setInterval(() => soak.changes < soak.goal || player.changed(), 500);
}

const megabytes = (bytes) => (bytes / 2 ** 20).toFixed(1);
const resident = (ids) =>
  execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" })
    .split("\n")
    .reduce((sum, kilobytes) => sum + 1024 * kilobytes, 0);

async function measure(show) {
  const work = await show.processes();
  const count = await show.evaluate(() => ({ ...somscape.count, changes: soak.changes }));
  await show.call("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await show.call("Runtime.getHeapUsage");
  const of = (type) => work.filter((each) => each.type === type);
  const time = (type) => 1000 * of(type).reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const memory = (type) => resident(of(type).map(({ id }) => id));
  return {
    ...count,
    page: time("renderer"),
    graphics: time("GPU"),
    memory: [
      usedSize,
      backingStorageSize,
      memory("renderer"),
      memory("GPU"),
      memory("browser"),
      resident([show.child.pid]),
    ],
  };
}

const cwd = mkdtempSync(join(tmpdir(), "somscape-soak-"));
mkdirSync(join(cwd, "drop"));
for (let i = 0; i < 50; i++) writeFileSync(join(cwd, "drop", `${i}.png`), wavesPng(i));
const play = [...sketches].map(([piece, { defaults }]) => ({
  piece,
  ...(defaults?.source === "fractal" && { source: "fractal" }),
  set: (light && LIGHT[piece]) || {},
}));
ffmpeg(cwd, "-f lavfi -i testsrc2=1280x720:d=20 -pix_fmt yuv420p clip.mp4");
const layers = { "layer.2.piece": "thread", "finish.look": "glow" };
play.push({ piece: "weave", source: "clip.mp4", set: { ...(light && LIGHT.weave), ...layers } });
/** Each row is whole rounds of the playlist, so rows can be compared. */
const changesARow = play.length * (minutes < Infinity ? 1 : Math.ceil(CHANGES / ROWS / play.length));
const duration = `${(TICKS / CHANGES / 60 - 0.005).toFixed(3)}s`;
writeFileSync(join(cwd, "soak.yaml"), stringify({ version: 1, duration, fade: "4s", watch: "drop", play }));

// A headless browser would otherwise draw with SwiftShader, the slowest.
const browser = await launchBrowser();
const { args, env } = graphicsSetups([]).find(({ kind }) => kind === browser.graphics.kind);
await browser.close();
const show = await RunningShow.start(["soak.yaml"], { cwd, size, env, browserFlags: args });
try {
  const { graphics } = await show.playing();
  console.log(
    `${play.length} entries at ${light ? "light" : "default"} settings, ${size.replace(",", "x")}, ${ticksAFrame} ticks a frame, on ${graphics}.`,
  );
  console.log(
    "Memory is in MB after a collection. Times are the processor's, in ms for a frame and its ticks.\n",
  );
  console.log(
    "| Ticks | Changes | Page time | Graphics time | Objects | Buffers | Page | Graphics | Browser | Command |",
  );
  console.log(`|${" --- |".repeat(10)}`);
  await show.evaluate(hurry, ticksAFrame);
  for (let last = await measure(show); last.changes < CHANGES || last.ticks < TICKS;) {
    await show.evaluate((more) => ((soak.goal += more), somscape.player.changed()), changesARow);
    while (await show.evaluate(() => soak.changes < soak.goal)) await sleep(1000);
    const now = await measure(show);
    const times = ["page", "graphics"].map((key) =>
      ((now[key] - last[key]) / (now.frames - last.frames)).toFixed(1),
    );
    console.log(
      `| ${[now.ticks.toLocaleString("en"), now.changes, ...times, ...now.memory.map(megabytes)].join(" | ")} |`,
    );
    last = now;
    if (performance.now() > 60_000 * minutes) break;
  }
} finally {
  const { faults } = await show.status();
  console.log(`\nFaults: ${faults.map(({ text }) => text).join("\n") || "none"}`);
  if (faults.length > 0) process.exitCode = 1;
  await show.stop();
  rmSync(cwd, { recursive: true, force: true, maxRetries: 5 });
}
