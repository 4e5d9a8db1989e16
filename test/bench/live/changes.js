import { setTimeout as sleep } from "node:timers/promises";
import { allowScriptOnly } from "../script-only.js";
import { holdFrames, quantile, withRig } from "./rig.js";

/** Runs in every page. It counts the jobs that workers have not yet answered. */
function countJobs() {
  window.openJobs = new Set();
  const { postMessage, terminate } = Worker.prototype;
  Worker.prototype.postMessage = function (...given) {
    window.openJobs.add(this);
    this.addEventListener("message", () => window.openJobs.delete(this), { once: true });
    postMessage.apply(this, given);
  };
  Worker.prototype.terminate = function () {
    window.openJobs.delete(this);
    terminate.call(this);
  };
}

/** Enough frames for the autosave that follows a change. */
const QUIET = 50;

const set = (values) => ({ type: "set", values, live: true });
const each = (key, values) => values.map((value) => set({ [key]: value }));
const pan = (x) => ({ type: "pan", from: { x: 0.5, y: 0.5 }, to: { x, y: 0.48 }, zoom: 1.1 });
const store = (cue) => ({ type: "store", cue, name: "", seconds: 0 });

const SIZES = each("text.size", [0.3, 0.35, 0.4, 0.45, 0.55]);

/** Each row has the commands that lead up to it, and then those that are timed. */
const ROWS = {
  "A fader": [[], each("yarn", [0.3, 0.4, 0.5])],
  "A new picture": [[], each("source", ["kingfisher", "terrace", "astronaut"])],
  "A picture's levels": [[], each("source.gamma", [1.2, 1.4, 1])],
  "New words": [[store(1), set({ source: "text" })], each("text.words", ["Weave", "Self-organizing", "Map"])],
  "Text size": [[], each("text.size", [0.5, 0.6, 0.7])],
  "An undo of those": [SIZES.map((size) => ({ ...size, live: false })), SIZES.map(() => ({ type: "undo" }))],
  "A fractal's pan": [[store(2), set({ source: "fractal" })], [0.52, 0.46, 0.55].map(pan)],
  "A cue to another source": [[store(3)], each("cue", [1, 2, 3])],
  "A pan in valley": [[set({ piece: "valley" })], [0.52, 0.46, 0.55].map(pan)],
  "A cue to another piece": [[store(4)], each("cue", [1, 4, 2])],
  "Another piece": [[], each("piece", ["thread", "palette", "alphabet", "tidy", "weave"])],
  "A cue that waits for the beat": [[set({ "cue.wait": "beat" })], each("cue", [4, 1, 4, 2])],
  "A layer's piece": [[set({ "cue.wait": "no" })], each("layer.2.piece", ["thread", "veil", "glass"])],
  "A layer's words": [
    [set({ "layer.2.source": "text" })],
    each("layer.2.text.words", ["Over", "Under", "Both"]),
  ],
  "A fine form, on the CPU": [
    [set({ "layer.2.piece": "none" })],
    [160, 170, 180].map((fineness) => set({ fine: true, fineness })),
  ],
};

/**
 * Traces the output's thread. The result ends the trace, and gives the collector's tasks, each with its start in seconds
 * and the milliseconds of it that give way to a frame. The pause that ends a full collection does not.
 */
async function traceCollector({ browser, output }) {
  await browser.startTracing(undefined, { categories: ["toplevel", "devtools.timeline"] });
  await output.evaluate(() => console.timeStamp("output"));
  return async () => {
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    const { pid, tid } = traceEvents.find(({ args }) => args?.data?.message === "output");
    const own = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
    const pauses = own.filter(({ name }) => name === "MajorGC");
    return own
      .filter(({ args }) => /(incremental-marking-job|cppgc\S*(sweeper|marker))\.cc$/.test(args?.src_file))
      .map(({ ts, dur, tdur = 0 }) => {
        const pause = pauses.find((each) => each.ts >= ts && each.ts < ts + dur);
        return { at: ts / 1e6, ms: (tdur - (pause?.tdur ?? 0)) / 1000 };
      });
  };
}

/**
 * The worst frame after each kind of change, with one tick a frame and no pixels filled: all of the thread's time, and
 * its script, which leaves out what the collector does in idle time.
 */
export const changes = (options) =>
  withRig({ ...options, scripts: [allowScriptOnly, countJobs] }, async (rig) => {
    const turn = await holdFrames(rig);
    /** Turns frames at about the screen's pace until the workers have been idle for a while. */
    async function framesAfter(command) {
      const frames = [await turn(() => rig.send(command))];
      for (let idle = 0; idle < QUIET;) {
        frames.push(await turn(() => sleep(10)));
        idle = (await rig.output.evaluate(() => window.openJobs.size)) > 0 ? 0 : idle + 1;
      }
      return frames;
    }

    const endTrace = await traceCollector(rig);
    const ordinary = [];
    while (ordinary.length < 90) ordinary.push([await turn()]);
    const rows = new Map([["No change", ordinary.slice(-30)]]);
    for (const [name, [before, timed]] of Object.entries(ROWS)) {
      for (const command of before) await framesAfter(command);
      rows.set(name, []);
      for (const command of timed) rows.get(name).push(await framesAfter(command));
    }
    const tasks = await endTrace();

    const scriptOf = ({ from, to, ms }) =>
      tasks.reduce((left, task) => left - (task.at >= from && task.at < to ? task.ms : 0), ms);
    const summary = (tries) =>
      Object.entries({ script: scriptOf, thread: ({ ms }) => ms }).flatMap(([name, measure]) => {
        const worst = tries.map((frames) => Math.max(...frames.map(measure)));
        return [
          [`${name}, median ms`, +quantile(worst, 0.5).toFixed(1)],
          [`${name}, worst`, +quantile(worst, 1).toFixed(1)],
        ];
      });
    console.table(
      Object.fromEntries([...rows].map(([name, tries]) => [name, Object.fromEntries(summary(tries))])),
    );
  });
