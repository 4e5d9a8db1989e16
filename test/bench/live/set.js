import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { sketches } from "../../../sketches/index.ts";
import { createScene } from "../../../src/sketch/run/scene.ts";
import { writeCue } from "../../../src/composition/cue.ts";
import { ffmpeg } from "../../helpers/clips.js";
import { quantile, withRig } from "./rig.js";

const PIECES = ["weave", "veil", "drape", "glass"];
const LAYERED = { piece: "weave", "layer.2.piece": "thread", "finish.look": "glow" };

/** Drops twenty seconds of 720p on the studio, and gives the clip's id. */
async function importClip(studio) {
  const bytes = ffmpeg(
    ".",
    "-f lavfi -i testsrc2=1280x720:d=20 -preset ultrafast -threads 1 -pix_fmt yuv420p -f matroska -",
  );
  return studio.evaluate(
    (bytes) =>
      new Promise((resolve) => {
        window.onReport = ({ state }) =>
          state?.values.source.startsWith("clip") && resolve(state.values.source);
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.fromBase64(bytes)], "clip.mkv"));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      }),
    bytes.toString("base64"),
  );
}

/** Runs in the studio: the same minute over and over, so that any two can be compared. */
function perform(cues) {
  const set = (values) => window.send({ type: "set", values, live: true });
  let beats = 0;
  setInterval(() => set({ "heat.level": 0.2 + 0.2 * Math.sin(performance.now() / 2000) }), 33);
  setInterval(() => {
    const moves = [{ cue: (Math.floor(beats / 3) % cues) + 1 }, { bin: (beats % 4) + 1 }, { scatter: true }];
    set(moves[beats++ % 3]);
  }, 5000);
  window.problems = [];
  window.onReport = (report) => {
    if (report.type === "progress") window.ticks = report.take?.ticks;
    if (report.type === "problem") window.problems.push(report.text);
  };
}

/** A whole set, recorded as a take: a fader that never rests, and a cue, a picture or a scatter every five seconds. One cue has layers on a clip. */
export const set = (options) =>
  withRig(options, async ({ browser, studio, output, session, send, metrics }) => {
    const looks = [...PIECES.map((piece) => ({ piece })), { ...LAYERED, source: await importClip(studio) }];
    const cues = looks.map((look, i) => [
      `cue.${i + 1}`,
      writeCue(sketches, createScene(sketches, { ...look, ...options.light }), {
        name: look.piece,
        seconds: 3,
      }),
    ]);
    await send({
      type: "set",
      values: { ...Object.fromEntries(cues), "bin.pictures": "panda kingfisher terrace astronaut" },
    });
    await send({ type: "take", action: "record" });
    await studio.evaluate(perform, cues.length);

    const system = await browser.newBrowserCDPSession();
    const controls = await studio.context().newCDPSession(studio);
    async function read() {
      const { processInfo } = await system.send("SystemInfo.getProcessInfo");
      const resident = (type) => {
        const ids = processInfo.filter((each) => each.type === type).map(({ id }) => id);
        const sizes = execFileSync("ps", ["-o", "rss=", "-p", ids.join()], { encoding: "utf8" });
        return sizes.split(/\s+/).reduce((sum, size) => sum + Number(size) / 1024, 0);
      };
      return {
        frames: await output.evaluate(() => window.frameLog.splice(0)),
        ticks: await studio.evaluate(() => window.ticks ?? 0),
        thread: (await metrics()).ThreadTime,
        graphics: processInfo.find(({ type }) => type === "GPU").cpuTime,
        resident: ["renderer", "GPU", "browser"].map(resident),
      };
    }

    console.log(
      "minute, frames, ticks, thread ms/frame, thread ms/tick, graphics ms/frame, wall ms/frame median, 99%, heap MB, buffers MB, controls MB, pages MB, graphics MB, browser MB",
    );
    let last = await read();
    const began = performance.now();
    for (let minute = 1; minute <= options.minutes; minute++) {
      await sleep(began + 60_000 * minute - performance.now());
      for (const page of [session, controls]) await page.send("HeapProfiler.collectGarbage");
      const remote = await controls.send("Runtime.getHeapUsage");
      const { usedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
      const now = await read();
      const took = now.frames.map(({ took }) => took);
      const [ticks, thread] = [now.ticks - last.ticks, 1000 * (now.thread - last.thread)];
      const figures = [
        thread / took.length,
        thread / ticks,
        (1000 * (now.graphics - last.graphics)) / took.length,
        quantile(took, 0.5),
        quantile(took, 0.99),
        usedSize / 2 ** 20,
        backingStorageSize / 2 ** 20,
        (remote.usedSize + remote.backingStorageSize) / 2 ** 20,
        ...now.resident,
      ];
      console.log([minute, took.length, ticks, ...figures.map((figure) => figure.toFixed(1))].join(", "));
      last = now;
    }
    console.log("Problems reported:", await studio.evaluate(() => window.problems));
    await send({ type: "take", action: "stop" });
    await studio.getByRole("button", { name: "Takes", exact: true }).click();
    console.log("The take:", await studio.locator(".takes li span").textContent());
  });
