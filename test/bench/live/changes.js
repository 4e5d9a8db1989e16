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

/** Each row has the commands that lead up to it, and then those that are timed. */
const ROWS = {
  "A fader": [[], each("yarn", [0.3, 0.4, 0.5])],
  "A new picture": [[], each("source", ["kingfisher", "terrace", "astronaut"])],
  "A picture's levels": [[], each("source.gamma", [1.2, 1.4, 1])],
  "New words": [[store(1), set({ source: "text" })], each("text.words", ["Weave", "Self-organizing", "Map"])],
  "Text size": [[], each("text.size", [0.5, 0.6, 0.7])],
  "A fractal's pan": [[store(2), set({ source: "fractal" })], [0.52, 0.46, 0.55].map(pan)],
  "A cue to another source": [[store(3)], each("cue", [1, 2, 3])],
  "A pan in valley": [[set({ piece: "valley" })], [0.52, 0.46, 0.55].map(pan)],
  "A cue to another piece": [[store(4)], each("cue", [1, 4, 2])],
  "Another piece": [[], each("piece", ["thread", "palette", "alphabet", "tidy", "weave"])],
  "A fine form, on the CPU": [[], [160, 170, 180].map((fineness) => set({ fine: true, fineness }))],
};

/** The page's thread time in the worst frame after each kind of change, with one tick a frame and no pixels filled. */
export const changes = (options) =>
  withRig({ ...options, scripts: [allowScriptOnly, countJobs] }, async (rig) => {
    const turn = await holdFrames(rig);
    /** Turns frames at about the screen's pace until the workers have been idle for a while, and gives the longest. */
    async function worstAfter(command) {
      const times = [await turn(() => rig.send(command))];
      for (let idle = 0; idle < QUIET;) {
        times.push(await turn(() => sleep(10)));
        idle = (await rig.output.evaluate(() => window.openJobs.size)) > 0 ? 0 : idle + 1;
      }
      return Math.max(...times);
    }

    const ordinary = [];
    while (ordinary.length < 90) ordinary.push(await turn());
    const summary = (times) => ({
      "median ms": +quantile(times, 0.5).toFixed(1),
      "worst ms": +quantile(times, 1).toFixed(1),
    });
    const rows = { "No change": summary(ordinary.slice(-30)) };
    for (const [name, [before, timed]] of Object.entries(ROWS)) {
      for (const command of before) await worstAfter(command);
      const worst = [];
      for (const command of timed) worst.push(await worstAfter(command));
      rows[name] = summary(worst);
    }
    console.table(rows);
  });
